"""The count of a hand."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cassino.core.rules.awards import Award, Tally, awards_of, highest
from cassino.core.rules.endings import Pots, ScoreSoFar, Shares, Verdict, ending_of, sweeps_are_closed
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
    pots: Pots = ()  # carried to the next hand
    verdict: Verdict | None = None

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(score.total for score in self.scores)


def count_hand(
    rules: Rules,
    tallies: Sequence[Tally],
    began: ScoreSoFar | None = None,
    piles: Sequence[int] | None = None,
) -> Count:
    """The count of a whole hand, from one tally a side.

    `piles` are cards that each side is known to hold. Where the winner depends on who has which ace, and
    they do not say, this raises `CassinoError` with the code `aces_needed`.
    """
    ending, awards = ending_of(rules), awards_of(rules)
    if sweeps_are_closed(rules, began.totals if began else ()):
        tallies = [tally._replace(sweeps=0) for tally in tallies]
    carried = dict(began.pots) if began else {}
    worth = {award.name: award.points + carried.get(award.name, 0) for award in awards}
    shares = {award.name: _shares(rules, award, worth[award.name], tallies) for award in awards}
    pots = tuple(
        (a.name, worth[a.name]) for a in awards if a.ties == "carry" and len(a.leaders(tallies)) != 1
    )
    if began is None or began.target is None:
        return _count(rules, tallies, shares, pots)
    for side, needed in ending.held_to(began).items():
        for award in awards:
            if award.name != needed or award.leaders(tallies) != (side,):
                shares[award.name][side] = 0
    return _count(rules, tallies, shares, pots, ending.verdict(rules, tallies, began, shares, piles))


def count_early(rules: Rules, tallies: Sequence[Tally], began: ScoreSoFar | None) -> Count | None:
    """The count of a hand that the ending stops at these tallies, in mid-hand. None if play goes on."""
    shares = ending_of(rules).early_shares(rules, tallies, began) if began else None
    if began is None or shares is None:
        return None
    count = _count(rules, tallies, shares)
    [side] = highest(list(map(sum, zip(began.totals, count.points, strict=True))))
    return count._replace(verdict=Verdict(side))


def _count(
    rules: Rules, tallies: Sequence[Tally], shares: Shares, pots: Pots = (), verdict: Verdict | None = None
) -> Count:
    scores = tuple(
        Score(tuple((name, points[side]) for name, points in shares.items() if points[side]), tally)
        for side, tally in enumerate(tallies)
    )
    return Count(scores, ending_of(rules).best([score.total for score in scores]), pots, verdict)


def _shares(rules: Rules, award: Award, points: int, tallies: Sequence[Tally]) -> list[int]:
    if not award.contest:
        counts = [int(getattr(tally, award.field)) for tally in tallies]
        cancelled = min(counts) if award.is_cancelled(rules) else 0
        return [points * (count - cancelled) for count in counts]
    leaders = award.leaders(tallies)
    shared = len(leaders) == 1 or award.ties == "split" or (award.ties == "two_share" and len(leaders) == 2)
    return [points // len(leaders) if shared and side in leaders else 0 for side in range(len(tallies))]
