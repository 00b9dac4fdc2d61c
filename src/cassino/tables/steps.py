"""From one version of a table to the next: what any store must write, all or nothing."""

import time
from typing import NamedTuple

from cassino.core.errors import CassinoError
from cassino.tables.documents import HandRow, TableRow, hand_row, table_row
from cassino.tables.table import Outcome, Table

ACTING_SECONDS = 3  # What a page takes to act out a computer's move.


class Step(NamedTuple):
    table: Table
    row: TableRow
    hand: HandRow | None
    rematch: TableRow | None
    refusal: CassinoError | None  # To raise once the rest is stored.


def step_to(before: Table, result: Table | Outcome) -> Step:
    outcome = result if isinstance(result, Outcome) else Outcome(result)
    after, version, now = outcome.table, before.version + 1, time.time()
    moved_on = after.phase != before.phase or after.hand is not before.hand
    table = after.changed(
        version=version,
        updated=now,
        play_version=version if moved_on else before.play_version,
        waiting_since=_waiting_since(before, after, now),
    )
    hand = hand_row(table) if table.hands_played > before.hands_played else None
    rematch = table_row(outcome.rematch) if outcome.rematch else None
    return Step(table, table_row(table), hand, rematch, outcome.refusal)


def _waiting_since(before: Table, after: Table, now: float) -> float:
    """Only play starts a wait anew, so nothing else that a person does can win them time."""
    if before.phase != after.phase:
        return now
    if after.phase == "waiting":
        return after.waiting_since if set(after.waiting_for) <= set(before.waiting_for) else now
    if not _has_moved(before, after):
        return after.waiting_since
    if not (after.pace.clock and before.computer_to_move):
        return now
    # Computers move at once, and pages then show their moves one by one, with nobody able to play.
    return min(max(now, before.waiting_since) + ACTING_SECONDS, now + ACTING_SECONDS * len(after.seats))


def _has_moved(before: Table, after: Table) -> bool:
    """A build that partner could not back is no move."""
    if after.hand is None or before.hand is None or after.hand is before.hand:
        return False
    return len(after.hand.history) <= len(before.hand.history) or not after.hand.history[-1].refused
