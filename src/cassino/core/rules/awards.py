"""What a hand's points are given for. Whatever scores, shows or plays for points reads these."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from cassino.core.cards.pack import ACES, ALL_CARDS, BIG_CASSINO, JACK_OF_SPADES, LITTLE_CASSINO, SPADES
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
    ties: str = "nobody"  # who scores a tied contest: "nobody", or "two_share" it

    @property
    def whole(self) -> int:
        """Its points when one side takes every card, without sweeps."""
        return self.points * (1 if self.contest else getattr(_WHOLE_PACK, self.field))


# In the order of the count.
AWARDS = (
    Award("most_cards", "cards", 3, ALL_CARDS, contest=True),
    Award("most_spades", "spades", 1, SPADES, contest=True),
    Award("spades", "spades", 0, SPADES),
    Award("jack_of_spades", "jack_of_spades", 0, JACK_OF_SPADES),
    Award("big_cassino", "big_cassino", 2, BIG_CASSINO),
    Award("little_cassino", "little_cassino", 1, LITTLE_CASSINO),
    Award("aces", "aces", 1, ACES),
    Award("last_capture", "last_capture", 0),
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
_FIELD_TYPES = Tally.__annotations__


@lru_cache(maxsize=256)
def awards_of(rules: Rules) -> tuple[Award, ...]:
    """The awards that score under these rules, in the order of the count."""
    awards = (award._replace(**_SCHEMES[rules.scoring].get(award.name, {})) for award in AWARDS)
    return tuple(a for a in awards if a.points and not (a.field == "sweeps" and rules.sweeps == "none"))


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


def tally_of(pile: int, sweeps: int = 0, last_capture: bool = False) -> Tally:
    counts = {name: _FIELD_TYPES[name]((pile & cards).bit_count()) for name, cards in COUNTED_CARDS.items()}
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
