"""A finished game, as a club keeps it. People are members' numbers, so a name is erased in one place."""

from dataclasses import dataclass
from typing import Literal

# Each is a reason why a result does not count.
Mark = Literal["hints", "changed_hands", "computer", "unplayed", "struck"]


@dataclass(frozen=True)
class Result:
    id: str  # The table's, or a score sheet's.
    sides: tuple[tuple[int | None, ...], ...]  # None is a guest at a real table.
    totals: tuple[int, ...]
    winners: tuple[int, ...]  # Sides.
    time: float
    marks: tuple[Mark, ...] = ()
    sender: int | None = None  # Of a score sheet.
    tournament: int | None = None
    number: int = 0  # Its place in the club's results, from 1.
    season: int = 0

    @property
    def counts(self) -> bool:
        return not self.marks

    @property
    def members(self) -> list[int]:
        return [member for side in self.sides for member in side if member is not None]

    @property
    def by_seat(self) -> tuple[int | None, ...]:
        return tuple(member for row in zip(*self.sides, strict=True) for member in row)
