"""From one version of a table to the next: what any store must write, all or nothing."""

import time
from dataclasses import replace
from typing import NamedTuple

from cassino.core.errors import CassinoError
from cassino.tables.documents import HandRow, TableRow, hand_row, table_row
from cassino.tables.table import Outcome, Table


class Step(NamedTuple):
    table: Table
    row: TableRow
    hand: HandRow | None
    rematch: TableRow | None
    refusal: CassinoError | None  # To raise once the rest is stored.


def step_to(before: Table, result: Table | Outcome) -> Step:
    outcome = result if isinstance(result, Outcome) else Outcome(result)
    table = replace(outcome.table, version=before.version + 1, updated=time.time())
    hand = hand_row(table) if table.hands_played > before.hands_played else None
    rematch = table_row(outcome.rematch) if outcome.rematch else None
    return Step(table, table_row(table), hand, rematch, outcome.refusal)
