"""What a hand's points are given for. Whatever scores, shows or plays for points reads these."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from cassino.core.cards.pack import ACES, ALL_CARDS, BIG_CASSINO, BIT, JACK_OF_SPADES, LITTLE_CASSINO, SPADES
from cassino.core.rules.switches import Rules


class Tally(NamedTuple):
    """What a side has won in a hand."""

    cards: int = 0
    spades: int = 0
    aces: int = 0
    big_cassino: bool = False
    little_cassino: bool = False
    jack_of_spades: bool = False
    sweeps: int = 0
    last_capture: bool = False


class Award(NamedTuple):
    """`points` for each thing that a field of the tally counts or, in a `contest`, for the most of them."""

    name: str
    field: str  # of a `Tally`
    points: int
    cards: int = 0  # the cards that it counts; none where it counts deeds
    contest: bool = False
    ties: str = "nobody"  # a tied contest goes to "nobody", or: "two_share", "split", "carry"
    switch: str | None = None  # the one that sets its points
    in_turn: tuple[int, ...] = ()  # where awards are added one at a time, its cards are too, in this order
    counted_with: str | None = None  # the award before it, if the two are then added at once

    @property
    def whole(self) -> int:
        """Its points when one side takes every card, without sweeps."""
        return self.points * (1 if self.contest else getattr(_WHOLE_PACK, self.field))

    @property
    def majority(self) -> int:
        """How many of its cards are sure to be the most."""
        return self.cards.bit_count() // 2 + 1

    def leaders(self, tallies: Sequence[Tally]) -> tuple[int, ...]:
        """The sides with the most of what it counts; none if nobody has any."""
        counts = [int(getattr(tally, self.field)) for tally in tallies]
        return highest(counts) if any(counts) else ()

    def is_cancelled(self, rules: Rules) -> bool:
        """Whether the lowest side's count is taken from every side's."""
        return self.field == "sweeps" and rules.cancel_sweeps

    def can_be_lost(self, rules: Rules) -> bool:
        """Whether later play can take from a side what it has counted so far."""
        return self.field == "last_capture" or self.is_cancelled(rules)


# In the order of the count.
AWARDS = (
    Award("most_cards", "cards", 3, ALL_CARDS, contest=True, switch="cards_points"),
    Award("most_spades", "spades", 1, SPADES, contest=True, switch="spades_points"),
    Award("spades", "spades", 0, SPADES),
    Award("jack_of_spades", "jack_of_spades", 0, JACK_OF_SPADES, counted_with="spades"),
    Award("big_cassino", "big_cassino", 2, BIG_CASSINO, switch="big_points"),
    Award("little_cassino", "little_cassino", 1, LITTLE_CASSINO, switch="little_points"),
    Award("aces", "aces", 1, ACES, switch="ace_points", in_turn=(BIT["AS"], BIT["AC"], BIT["AH"], BIT["AD"])),
    Award("last_capture", "last_capture", 0, switch="last_points"),
    Award("sweeps", "sweeps", 1),
)
# How each value of the `scoring` switch changes them.
_SCHEMES: dict[str, dict[str, dict[str, Any]]] = {
    "standard": {},
    "spade": {"most_spades": {"points": 0}, "spades": {"points": 1}, "jack_of_spades": {"points": 1}},
    "finnish": {"most_cards": {"points": 1}, "most_spades": {"points": 2, "ties": "two_share"}},
    "swedish": {"most_cards": {"points": 1}, "most_spades": {"points": 2}, "last_capture": {"points": 1}},
}
COUNTED_CARDS = {award.field: award.cards for award in AWARDS if award.cards}
CONTESTED = {award.field: award.cards for award in AWARDS if award.contest}
# The cards that score by themselves, by their field of a tally.
PRIZES = {field: cards for field, cards in COUNTED_CARDS.items() if field not in CONTESTED}
_COUNTED_FIELDS = [(name, Tally.__annotations__[name], cards) for name, cards in COUNTED_CARDS.items()]


@lru_cache(maxsize=256)
def awards_of(rules: Rules) -> tuple[Award, ...]:
    """The awards that score under these rules, in the order of the count."""
    awards = (_under(rules, award) for award in AWARDS)
    return tuple(a for a in awards if a.points and not (a.field == "sweeps" and rules.sweeps == "none"))


def _under(rules: Rules, award: Award) -> Award:
    award = award._replace(**_SCHEMES[rules.scoring].get(award.name, {}))
    if award.switch and (points := getattr(rules, award.switch)) != "usual":
        award = award._replace(points=int(points))
    return award._replace(ties=rules.ties) if award.contest and rules.ties != "usual" else award


def highest(numbers: Sequence[int]) -> tuple[int, ...]:
    """The sides with the most: several if they are level."""
    most = max(numbers)
    return tuple(side for side, number in enumerate(numbers) if number == most)


def award_named(rules: Rules, name: str) -> Award:
    """One award under these rules, with no points if it does not score."""
    [unscored] = (award._replace(points=0) for award in AWARDS if award.name == name)
    return next((award for award in awards_of(rules) if award.name == name), unscored)


def points_in_hand(rules: Rules) -> int:
    """All that one hand gives, before sweeps and pots: 11 in the standard game."""
    return sum(award.whole for award in awards_of(rules))


def points_of_cards(rules: Rules, cards: int) -> int:
    """What these cards score by themselves, whoever has the most."""
    return sum(a.points * (cards & a.cards).bit_count() for a in awards_of(rules) if not a.contest)


def prizes_in(tally: Tally) -> int:
    """How many of a side's cards are prizes at the usual points, such as aces and cassinos."""
    return sum(getattr(tally, award.field) for award in AWARDS if award.points and award.field in PRIZES)


def tally_of(pile: int, sweeps: int = 0, last_capture: bool = False) -> Tally:
    counts = {name: kind((pile & cards).bit_count()) for name, kind, cards in _COUNTED_FIELDS}
    return Tally(**counts, sweeps=sweeps, last_capture=last_capture)


def side_tallies(
    sides: Sequence[Sequence[int]], piles: Sequence[int], sweeps: Sequence[int], last_capturer: int | None
) -> list[Tally]:
    """Each side's tally, from each seat's pile and sweeps."""
    return [
        tally_of(sum(piles[seat] for seat in side), sum(sweeps[seat] for seat in side), last_capturer in side)
        for side in sides
    ]


_WHOLE_PACK = tally_of(ALL_CARDS, last_capture=True)
