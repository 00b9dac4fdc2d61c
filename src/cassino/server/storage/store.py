"""Every query about tables. Documents are opaque text here."""

import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, bindparam, case, delete, false, func, insert, select
from sqlalchemy.dialects import postgresql, sqlite

from cassino.server.storage.database import Database
from cassino.server.storage.listener import CHANNEL
from cassino.server.storage.schema import hands, presence, tables
from cassino.tables.documents import HandRow, TableRow
from cassino.tables.refusal import Missing, Unavailable
from cassino.tables.tokens import new_id

_DAY = 86400
_PROBE_BYTES = 8000


class PresenceRow(NamedTuple):
    table_id: str
    device: int
    node: str
    until: float


# Every move runs this, and SQLAlchemy's work on a statement of its own would cost more than SQLite's.
_SWAP = f"UPDATE tables SET {' = ?, '.join(TableRow._fields[1:])} = ? WHERE id = ? AND version = ?"
# Between people with no clock. SQLite would rewrite the index of a column that is set, even to what it was.
_SWAP_NONE_DUE = (
    "UPDATE tables SET version = ?, phase = ?, updated = ?, document = ?"
    " WHERE id = ? AND version = ? AND computer_due IS NULL"
)
_LOCK_COUNT = select(func.pg_advisory_xact_lock(0xCA551_1))
_COUNT = select(func.count()).select_from(tables)
_NOTIFY = select(func.pg_notify(CHANNEL, bindparam("payload")))
_NEWER = select(
    *(tables.c[name] for name in TableRow._fields if name != "document"),
    case((tables.c.version > bindparam("known"), tables.c.document)),
).where(tables.c.id == bindparam("table"))
_VERSIONS = select(tables.c.id, tables.c.version).where(tables.c.id.in_(bindparam("ids")))
_PRESENCE = select(presence).where(
    presence.c.table_id.in_(bindparam("ids")), presence.c.node != bindparam("but")
)


class Store:
    def __init__(self, database: Database, most_tables: int | None = None) -> None:
        self._database = database
        self._most_tables = most_tables
        self._swap = _SWAP.replace("?", "%s") if database.is_postgres else _SWAP

    @property
    def failed_at(self) -> float:
        """When the database last refused anything."""
        return self._database.failed_at

    async def add(self, row: TableRow) -> None:
        def work(connection: Connection) -> bool:
            if has_room := self.has_room(connection):
                connection.execute(insert(tables), row._asdict())
            return has_room

        if not await self._database.write(work):
            raise self.full()

    async def try_writing(self) -> None:
        """Stores a table's worth of text and takes it out again, so it fails where a move would."""
        row = TableRow(new_id(), 0, "waiting", time.time(), None, " " * _PROBE_BYTES)

        def work(connection: Connection) -> None:
            connection.execute(insert(tables), row._asdict())
            connection.execute(delete(tables).where(tables.c.id == row.id))

        await self._database.write(work)

    async def swap(self, row: TableRow, hand: HandRow | None = None, rematch: TableRow | None = None) -> bool:
        """Store `row`, and with it the others, only if the stored version is the one before it."""

        def work(connection: Connection) -> bool | None:
            if rematch is not None and not self.has_room(connection):
                return None
            if not self._swapped(connection, row):
                return False
            if hand is not None:
                connection.execute(insert(hands), hand._asdict())
            if rematch is not None:
                connection.execute(insert(tables), rematch._asdict())
            if self._database.is_postgres:  # Delivered only if, and when, this commits.
                connection.execute(_NOTIFY, {"payload": f"{row.id} {row.version}"})
            return True

        stored = await self._database.write(work)
        if stored is None:
            raise self.full()
        return stored

    async def table_after(self, table_id: str, known: int) -> TableRow | None:
        """The table, if it is at a later version than `known`. Raises `Missing`."""
        if self._database.glance("SELECT version FROM tables WHERE id = ?", table_id) == (known,):
            return None
        rows = await self._rows(_NEWER, table=table_id, known=known)
        if not rows:
            raise Missing("no_table")
        return TableRow(*rows[0]) if rows[0].version > known else None

    async def tables(self, ids: Sequence[str]) -> list[TableRow]:
        return [TableRow(*row) for row in await self._rows(select(tables).where(tables.c.id.in_(ids)))]

    async def versions(self, ids: Sequence[str]) -> dict[str, int]:
        return dict(await self._rows(_VERSIONS, ids=ids))

    async def computers_due(self, before: float) -> list[str]:
        """Where a computer has been to move since `before`, or a person's clock has run out."""
        due = tables.c.computer_due
        query = select(tables.c.id).where(due < time.time(), (due < before) | (due > tables.c.updated))
        return [row[0] for row in await self._rows(query)]

    async def hands(self, table_id: str, indexes: range) -> list[str]:
        query = select(hands.c.document).where(
            hands.c.table_id == table_id, hands.c.hand_index.between(indexes.start, indexes.stop - 1)
        )
        return [row[0] for row in await self._rows(query.order_by(hands.c.hand_index))]

    async def hand_at(self, table_id: str, version: int) -> str | None:
        """The first hand to finish after the table was at `version`."""
        query = select(hands.c.document).where(hands.c.table_id == table_id, hands.c.last_version > version)
        rows = await self._rows(query.order_by(hands.c.hand_index).limit(1))
        return rows[0][0] if rows else None

    async def presence(self, ids: Sequence[str], but_node: str) -> list[PresenceRow]:
        return [PresenceRow(*row) for row in await self._rows(_PRESENCE, ids=ids, but=but_node)]

    async def mark_present(self, rows: Iterable[PresenceRow]) -> None:
        adding = (postgresql if self._database.is_postgres else sqlite).insert(presence)
        upsert = adding.on_conflict_do_update(
            index_elements=list(presence.primary_key), set_={"until": adding.excluded.until}
        )
        values = [row._asdict() for row in rows]
        await self._database.write(lambda connection: connection.execute(upsert, values).close())

    async def drop_idle(self, waiting_days: int, idle_days: int, most: int) -> int:
        """Delete up to `most` tables that have been left too long, and say how many."""
        now = time.time()
        idle = (tables.c.updated < now - idle_days * _DAY) | (
            (tables.c.phase == "waiting") & (tables.c.updated < now - waiting_days * _DAY)
        )

        def work(connection: Connection) -> int:
            some = select(tables.c.id).where(idle).limit(most).with_for_update(skip_locked=True)
            dropping = delete(tables).where(tables.c.id.in_(some), idle).returning(tables.c.id)
            ids = connection.execute(dropping).scalars().all()
            connection.execute(delete(hands).where(hands.c.table_id.in_(ids)))
            connection.execute(delete(presence).where(presence.c.until < now - _DAY))
            return len(ids)

        return await self._database.write(work)

    def has_room(self, connection: Connection, count: int = 1) -> bool:
        if self._most_tables is None:
            return True
        # Either takes a lock, so that two nodes do not both fill the last place.
        connection.execute(_LOCK_COUNT if self._database.is_postgres else delete(tables).where(false()))
        return connection.execute(_COUNT).scalar_one() + count <= self._most_tables

    def full(self) -> Unavailable:
        return Unavailable("server_full", count=self._most_tables)

    def _swapped(self, connection: Connection, row: TableRow) -> bool:
        stored = row.id, row.version - 1
        if row.computer_due is None and not self._database.is_postgres:
            values = row.version, row.phase, row.updated, row.document
            if connection.exec_driver_sql(_SWAP_NONE_DUE, (*values, *stored)).rowcount:
                return True
        return connection.exec_driver_sql(self._swap, (*row[1:], *stored)).rowcount == 1

    async def _rows(self, query: Executable, **values: Any) -> Sequence[Any]:
        return await self._database.read(lambda connection: connection.execute(query, values).all())
