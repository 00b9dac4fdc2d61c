"""The points of a hand."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cassino.core.cards import ACES, BIG_CASSINO, JACK_OF_SPADES, LITTLE_CASSINO, SPADES
from cassino.core.rules import Rules


class Scheme(NamedTuple):
    """The points on which the ways of scoring differ."""

    most_cards: int
    most_spades: int
    shared_spades: int = 0  # to each of exactly two sides that share the lead
    each_spade: int = 0
    jack_of_spades: int = 0
    last_capture: int = 0


ITEMS = (
    *("most_cards", "most_spades", "spades", "jack_of_spades"),
    *("big_cassino", "little_cassino", "aces", "last_capture", "sweeps"),
)
SCHEMES = {
    "standard": Scheme(most_cards=3, most_spades=1),
    "spade": Scheme(most_cards=3, most_spades=0, each_spade=1, jack_of_spades=1),
    "finnish": Scheme(most_cards=1, most_spades=2, shared_spades=1),
    "swedish": Scheme(most_cards=1, most_spades=2, last_capture=1),
}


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


class Score(NamedTuple):
    """A side's `items`, as (name, points) for each that scored, and the `tally` behind them."""

    items: tuple[tuple[str, int], ...]
    tally: Tally

    @property
    def total(self) -> int:
        return sum(points for _, points in self.items)

    def to_json(self) -> dict[str, Any]:
        return {
            "total": self.total,
            "items": [{"name": name, "points": points} for name, points in self.items],
            "tally": self.tally._asdict(),
        }


def tally_of(pile: int, sweeps: int = 0, last_capture: bool = False) -> Tally:
    return Tally(
        cards=pile.bit_count(),
        spades=(pile & SPADES).bit_count(),
        aces=(pile & ACES).bit_count(),
        big_cassino=bool(pile & BIG_CASSINO),
        little_cassino=bool(pile & LITTLE_CASSINO),
        jack_of_spades=bool(pile & JACK_OF_SPADES),
        sweeps=sweeps,
        last_capture=last_capture,
    )


def side_tallies(
    sides: Sequence[Sequence[int]], piles: Sequence[int], sweeps: Sequence[int], last_capturer: int | None
) -> list[Tally]:
    """Each side's tally, from each seat's pile and sweeps."""
    return [
        tally_of(sum(piles[seat] for seat in side), sum(sweeps[seat] for seat in side), last_capturer in side)
        for side in sides
    ]


def score_tallies(rules: Rules, tallies: Sequence[Tally]) -> list[Score]:
    """One score for each side's tally."""
    scheme = SCHEMES[rules.scoring]
    card_leaders = _leaders([tally.cards for tally in tallies])
    spade_leaders = _leaders([tally.spades for tally in tallies])
    spade_prize = {1: scheme.most_spades, 2: scheme.shared_spades}.get(len(spade_leaders), 0)
    cancelled = min(tally.sweeps for tally in tallies) if rules.cancel_sweeps else 0
    scores = []
    for side, tally in enumerate(tallies):
        points = {
            "most_cards": scheme.most_cards * (card_leaders == [side]),
            "most_spades": spade_prize * (side in spade_leaders),
            "spades": scheme.each_spade * tally.spades,
            "jack_of_spades": scheme.jack_of_spades * tally.jack_of_spades,
            "big_cassino": 2 * tally.big_cassino,
            "little_cassino": int(tally.little_cassino),
            "aces": tally.aces,
            "last_capture": scheme.last_capture * tally.last_capture,
            "sweeps": 0 if rules.sweeps == "none" else tally.sweeps - cancelled,
        }
        scores.append(Score(tuple((item, points[item]) for item in ITEMS if points[item]), tally))
    return scores


def totals_after(totals: Sequence[int], scores: Sequence[Score]) -> list[int]:
    """Each side's total with a hand's scores added."""
    return [total + score.total for total, score in zip(totals, scores, strict=True)]


def _leaders(counts: list[int]) -> list[int]:
    return [side for side, count in enumerate(counts) if count == max(counts) and count]
