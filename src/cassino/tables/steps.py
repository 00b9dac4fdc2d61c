"""From one version of a table to the next: what any store must write, all or nothing."""

import time
from dataclasses import replace
from typing import NamedTuple

from cassino.core.errors import CassinoError
from cassino.tables.documents import HandRow, TableRow, hand_row, table_row
from cassino.tables.pace import LIVE
from cassino.tables.table import Outcome, Table


class Step(NamedTuple):
    table: Table
    row: TableRow
    hand: HandRow | None
    rematch: TableRow | None
    refusal: CassinoError | None  # To raise once the rest is stored.


def step_to(before: Table, result: Table | Outcome) -> Step:
    outcome = result if isinstance(result, Outcome) else Outcome(result)
    now = time.time()
    waited = now - before.waiting_since if _keeps_waiting(before, outcome.table) else 0
    table = replace(outcome.table, version=before.version + 1, updated=now, waited=waited)
    hand = hand_row(table) if table.hands_played > before.hands_played else None
    rematch = table_row(outcome.rematch) if outcome.rematch else None
    return Step(table, table_row(table), hand, rematch, outcome.refusal)


def _keeps_waiting(before: Table, after: Table) -> bool:
    """Only play resets a clock. A table with no clock, days or talk has no need to store that."""
    if after.pace == LIVE and not after.remarks:
        return False
    played = before.phase != after.phase or _plays(before) != _plays(after)
    return not played and set(after.waiting_for) <= set(before.waiting_for)


def _plays(table: Table) -> int:
    """A build that partner could not back is no move."""
    return sum(not play.refused for play in table.hand.history) if table.hand else 0
