"""Whether piles of so many cards and spades have room for the prizes that are claimed for them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations_with_replacement, product

from cassino.core.cards.pack import SPADES
from cassino.core.errors import CassinoError
from cassino.core.rules.awards import COUNTED_CARDS, PRIZES

Pile = Mapping[str, int]  # by the fields of a tally


def _apart() -> Iterator[tuple[str, int]]:
    """The prizes that share no card with an earlier one, and so need room of their own."""
    earlier = 0
    for name, cards in PRIZES.items():
        if not cards & earlier:
            yield name, cards
            earlier |= cards


_SPADES = {name: (cards & SPADES).bit_count() for name, cards in _apart()}
_OTHERS = {name: (cards & ~SPADES).bit_count() for name, cards in _apart()}


def fewest_spades(pile: Pile) -> int:
    return sum(max(0, pile[name] - others) for name, others in _OTHERS.items())


def fewest_others(pile: Pile) -> int:
    """The fewest cards of the other suits that its prizes imply."""
    return sum(max(0, pile[name] - spades) for name, spades in _SPADES.items())


def check_suits(
    piles: Sequence[Pile], known: Sequence[int], sides: Sequence[str], asked: Collection[str]
) -> None:
    """Each pile needs room for its prizes, wherever the spades among them went. `known` are named cards."""
    for pile, side in zip(piles, sides, strict=True):
        cards, spades = pile["cards"], pile["spades"]
        if spades > cards:
            raise CassinoError("impossible_count.spades", side=side, spades=spades, cards=cards)
        prizes = sum(pile[name] for name in _SPADES)
        if fewest_spades(pile) > spades or fewest_others(pile) > cards - spades or prizes > cards:
            raise CassinoError("impossible_count.prizes", side=side, spades=spades, cards=cards)
    left = {
        name: (cards.bit_count() - sum(pile[name] for pile in piles)) * (name in asked)
        for name, cards in COUNTED_CARDS.items()
    }
    places = [*piles, left]
    scored = [name for name in _SPADES if name in asked]
    ways = product(*(_spreads(name, places, [*known, 0]) for name in scored))
    if not any(_has_room(places, scored, way) for way in ways):
        raise CassinoError("impossible_count.pack")


def _spreads(name: str, places: Sequence[Pile], known: Sequence[int]) -> Iterator[list[int]]:
    """Each way in which the places could hold one prize's spades: how many each has."""
    for holders in combinations_with_replacement(range(len(places)), _SPADES[name]):
        spades = [holders.count(at) for at in range(len(places))]
        if all(
            (named & PRIZES[name] & SPADES).bit_count() <= held <= place[name]
            for place, named, held in zip(places, known, spades, strict=True)
        ):
            yield spades


def _has_room(places: Sequence[Pile], prizes: Sequence[str], spreads: Sequence[Sequence[int]]) -> bool:
    for at, place in enumerate(places):
        spades = sum(spread[at] for spread in spreads)
        others = sum(place[name] for name in prizes) - spades
        if spades > place["spades"] or others > place["cards"] - place["spades"]:
            return False
    return True
