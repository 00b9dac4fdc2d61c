"""The count of a hand."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cassino.core.rules.awards import Award, Tally, awards_of
from cassino.core.rules.switches import Rules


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


class Count(NamedTuple):
    """A hand's result: each side's score, and the sides that won the hand."""

    scores: tuple[Score, ...]
    winners: tuple[int, ...]

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(score.total for score in self.scores)


def count_hand(rules: Rules, tallies: Sequence[Tally]) -> Count:
    """The count for one tally a side."""
    shares = {award.name: _shares(rules, award, tallies) for award in awards_of(rules)}
    scores = tuple(
        Score(tuple((name, points[side]) for name, points in shares.items() if points[side]), tally)
        for side, tally in enumerate(tallies)
    )
    return Count(scores, highest([score.total for score in scores]))


def highest(numbers: Sequence[int]) -> tuple[int, ...]:
    """The sides with the most: several if they are level."""
    return tuple(side for side, number in enumerate(numbers) if number == max(numbers))


def _shares(rules: Rules, award: Award, tallies: Sequence[Tally]) -> list[int]:
    counts = [int(getattr(tally, award.field)) for tally in tallies]
    if not award.contest:
        cancelled = min(counts) if award.field == "sweeps" and rules.cancel_sweeps else 0
        return [award.points * (count - cancelled) for count in counts]
    leaders = highest(counts) if any(counts) else ()
    shared = len(leaders) == 1 or (award.ties == "two_share" and len(leaders) == 2)
    return [award.points // len(leaders) if shared and side in leaders else 0 for side in range(len(counts))]
