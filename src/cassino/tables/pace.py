"""How long a table waits for a person. It is set when the table opens, so everyone sees it before sitting."""

from dataclasses import dataclass

from cassino.tables.refusal import Refusal

DAY = 86400
LONGEST_CLOCK, MOST_DAYS = 3600, 90


@dataclass(frozen=True)
class Pace:
    slow: bool = False
    clock: int | None = None  # Seconds a move, at a live table.
    days: int | None = None  # At a slow table, after which the others may hand a seat to the computer.

    def __post_init__(self) -> None:
        if self.clock is not None and (self.slow or not 1 <= self.clock <= LONGEST_CLOCK):
            raise Refusal("bad_request.clock", most=LONGEST_CLOCK)
        if self.days is not None and not (self.slow and 1 <= self.days <= MOST_DAYS):
            raise Refusal("bad_request.days", most=MOST_DAYS)


LIVE = Pace()
