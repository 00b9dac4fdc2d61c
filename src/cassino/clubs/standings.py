"""A season's standings. They are kept up to date result by result, so showing them reads no result."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from cassino.clubs.results import Result
from cassino.coach.skill import DRIFT, ELO_SCALE

# Weng and Lin's method on the Elo scale, as for a person's own rating.
_MODEL = BradleyTerryFull(beta=ELO_SCALE / math.sqrt(2), tau=DRIFT)


class PairRecord(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0


@dataclass(frozen=True)
class Line:
    """One member's season."""

    played: int = 0
    won: int = 0
    drawn: int = 0
    rating: float = 1000
    deviation: float = 200
    against: Mapping[int, PairRecord] = field(default_factory=dict)


@dataclass(frozen=True)
class Season:
    number: int
    began: float
    title: str = ""
    lines: Mapping[int, Line] = field(default_factory=dict)

    def ranked(self) -> list[tuple[int, Line]]:
        return sorted(self.lines.items(), key=lambda each: (-each[1].rating, -each[1].won, each[0]))

    def after(self, results: Iterable[Result]) -> "Season":
        lines = dict(self.lines)
        for result in results:
            if result.counts:
                lines.update(_lines_after(lines, result))
        return replace(self, lines=lines)

    def recounted(self, results: Iterable[Result]) -> "Season":
        """From all of its results, in order. A rating cannot be taken back by subtraction."""
        return replace(self, lines={}).after(results)


def _lines_after(lines: Mapping[int, Line], result: Result) -> dict[int, Line]:
    before = [[Line() if who is None else lines.get(who, Line()) for who in side] for side in result.sides]
    ratings = _MODEL.rate(
        [[_MODEL.rating(line.rating, line.deviation) for line in side] for side in before],
        ranks=[side not in result.winners for side in range(len(before))],
    )
    is_shared = len(result.winners) > 1
    return {
        member: Line(
            played=line.played + 1,
            won=line.won + (side in result.winners and not is_shared),
            drawn=line.drawn + (side in result.winners and is_shared),
            rating=rating.mu,
            deviation=rating.sigma,
            against=_records_after(line.against, result, side),
        )
        for side, members in enumerate(result.sides)
        for member, line, rating in zip(members, before[side], ratings[side], strict=True)
        if member is not None
    }


def _records_after(records: Mapping[int, PairRecord], result: Result, side: int) -> dict[int, PairRecord]:
    """Two who both lost to a third have settled nothing between them."""
    after, ours = dict(records), side in result.winners
    for other, members in enumerate(result.sides):
        theirs = other in result.winners
        for member in members:
            if member is not None and other != side and (ours or theirs):
                won, drawn, lost = after.get(member, PairRecord())
                after[member] = PairRecord(won + (not theirs), drawn + (ours and theirs), lost + (not ours))
    return after
