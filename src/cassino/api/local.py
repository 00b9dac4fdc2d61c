"""The API for one device: no threads, no event loop, and a store that is handed in."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Protocol
from urllib.parse import unquote

from cassino.api.backend import Backend, Change
from cassino.api.computers import choose_move
from cassino.api.dispatch import Reply, Request, dispatch
from cassino.api.shapes.history import HistoryWriter
from cassino.i18n.phrases import choose_language
from cassino.tables import documents, playing
from cassino.tables.documents import HandRow, TableRow
from cassino.tables.refusal import Conflict, Missing
from cassino.tables.steps import step_to
from cassino.tables.table import Table


class Store(Protocol):
    def table(self, table_id: str) -> TableRow | None: ...

    def hands(self, table_id: str) -> list[HandRow]:
        """A table's finished hands, in order."""

    def add(self, row: TableRow) -> None: ...

    def swap(self, row: TableRow, hand: HandRow | None, rematch: TableRow | None) -> bool:
        """Store `row`, and with it the others, only if the stored version is the one before it."""


class MemoryStore:
    def __init__(self) -> None:
        self.table_rows: dict[str, TableRow] = {}
        self.hand_rows: dict[str, list[HandRow]] = {}

    def table(self, table_id: str) -> TableRow | None:
        return self.table_rows.get(table_id)

    def hands(self, table_id: str) -> list[HandRow]:
        return self.hand_rows.get(table_id, [])

    def add(self, row: TableRow) -> None:
        self.table_rows[row.id] = row

    def swap(self, row: TableRow, hand: HandRow | None, rematch: TableRow | None) -> bool:
        stored = self.table(row.id)
        if stored is None or stored.version != row.version - 1:
            return False
        self.add(row)
        if hand is not None:
            self.hand_rows[row.id] = [*self.hands(row.id), hand]
        if rematch is not None:
            self.add(rematch)
        return True


class LocalTables:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._latest: tuple[TableRow, Table] | None = None  # Reading a row replays its hand.
        self._writer = lru_cache(4)(lambda _table_id: HistoryWriter())

    def open(self, table: Table) -> None:
        self._store.add(documents.table_row(table))

    def read(self, table_id: str, fresh: bool = True) -> Table:
        row = self._store.table(table_id)
        if row is None:
            raise Missing("no_table")
        if self._latest is None or self._latest[0] != row:
            self._latest = row, documents.read_table(row)
        return self._latest[1]

    def change(self, table_id: str, change: Change) -> Table:
        before = self.read(table_id)
        result = change(before)
        if result is before:
            return before
        step = step_to(before, result)
        if not self._store.swap(step.row, step.hand, step.rematch):
            raise Conflict("stale_version")
        self._latest = step.row, step.table
        if step.refusal:
            raise step.refusal
        return step.table

    def rows(self, table_ids: Sequence[str]) -> list[TableRow]:
        return list(filter(None, map(self._store.table, table_ids)))

    def hands(self, table_id: str, indexes: range) -> list[str]:
        return [row.document for row in self._store.hands(table_id) if row.hand_index in indexes]

    def hand_at(self, table_id: str, version: int) -> str | None:
        return next((row.document for row in self._store.hands(table_id) if row.last_version > version), None)

    def history_writer(self, table: Table) -> HistoryWriter:
        return self._writer(table.id)


class LocalApi(Backend):
    def __init__(self, store: Store) -> None:
        self.tables = LocalTables(store)

    def request(
        self, method: str, path: str, body: str | None = None, token: str | None = None, lang: str = "en"
    ) -> Reply:
        """What a server would answer."""
        return dispatch(self, Request(method, unquote(path), body, token or "", choose_language(lang)))

    def computer_turn(self, table_id: str) -> bool:
        """Make and store one move for a computer, if one is to move."""
        table = self.tables.read(table_id)
        if table.computer_to_move:
            self.tables.change(
                table_id, partial(playing.computer_move, chosen=choose_move(table), version=table.version)
            )
        return table.computer_to_move
