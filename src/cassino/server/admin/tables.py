"""Tables, for an operator. To find one or erase a name only its seats are read, so any format will do."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Engine, Row, delete, func, select, update

from cassino.server.admin.kinds import Found, folded
from cassino.server.storage.listener import CHANNEL, DELETED
from cassino.server.storage.schema import hands, presence, tables
from cassino.tables import documents
from cassino.tables.refusal import Unavailable
from cassino.tables.steps import step_to
from cassino.tables.table import Table

_ROWS_AT_A_TIME = 500
_PHASES = ("waiting", "playing", "scored", "over")


class StoredTables:
    def counts(self, engine: Engine) -> dict[str, int]:
        with engine.connect() as connection:
            rows = connection.execute(select(tables.c.phase, func.count()).group_by(tables.c.phase))
            found = dict.fromkeys(_PHASES, 0) | dict(rows.all())
            return {
                "tables_waiting": found["waiting"],
                "tables_playing": found["playing"] + found["scored"],
                "tables_over": found["over"],
                "hands": connection.execute(select(func.count()).select_from(hands)).scalar_one(),
            }

    def find(self, engine: Engine, text: str) -> list[Found]:
        wanted = folded(text)
        return [
            Found("table", row.id, "playing" if row.phase == "scored" else row.phase, row.updated, names)
            for row in _every_row(engine)
            for names in [_names(row)]
            if row.id in wanted or not wanted or any(wanted in folded(name) for name in names)
        ]

    def delete(self, engine: Engine, thing_id: str) -> bool:
        with engine.begin() as connection:
            deleted = connection.execute(delete(tables).where(tables.c.id == thing_id)).rowcount
            for part in (hands, presence):
                connection.execute(delete(part).where(part.c.table_id == thing_id))
            _tell_nodes(connection, thing_id, DELETED)
        return bool(deleted)

    def erase(self, engine: Engine, name: str, only: str | None) -> int:
        ids = [only] if only else [found.id for found in self.find(engine, name)]
        return sum(_erase_at(engine, table_id, folded(name)) for table_id in ids)


def _every_row(engine: Engine) -> Iterator[Row[Any]]:
    last = ""
    while True:
        with engine.connect() as connection:
            query = select(tables).where(tables.c.id > last).order_by(tables.c.id).limit(_ROWS_AT_A_TIME)
            rows = connection.execute(query).all()
        if not rows:
            return
        yield from rows
        last = rows[-1].id


def _names(row: Row[Any]) -> list[str]:
    with suppress(ValueError, LookupError, TypeError):  # A damaged table can still be found by its id.
        return [str(seat["name"]) for seat in json.loads(row.document)["seats"] if seat["name"]]
    return []


def _erase_at(engine: Engine, table_id: str, name: str) -> bool:
    """A change like any other: it makes the next version, and tries again if a move came first."""
    while True:
        with engine.begin() as connection:
            row = connection.execute(select(tables).where(tables.c.id == table_id)).first()
            if row is None or name not in map(folded, _names(row)):
                return False
            document = json.loads(row.document)
            for seat in document["seats"]:
                seat["name"] = "" if folded(seat["name"]) == name else seat["name"]
            swap = update(tables).where(tables.c.id == table_id, tables.c.version == row.version)
            text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
            if connection.execute(swap.values(version=row.version + 1, document=text)).rowcount:
                _tell_nodes(connection, table_id, row.version + 1)
                return True


def change_table(engine: Engine, table_id: str, change: Callable[[Table], Table]) -> None:
    """For a change that finishes no hand. A table that is gone or damaged is left so."""
    while True:
        with engine.begin() as connection:
            row = connection.execute(select(tables).where(tables.c.id == table_id)).first()
            try:
                table = row and documents.read_table(documents.TableRow(*row))
            except Unavailable:
                return
            if not table or (changed := change(table)) is table:
                return
            swap = update(tables).where(tables.c.id == table_id, tables.c.version == table.version)
            if connection.execute(swap.values(step_to(table, changed).row._asdict())).rowcount:
                _tell_nodes(connection, table_id, table.version + 1)
                return


def _tell_nodes(connection: Connection, table_id: str, version: int) -> None:
    """Nodes on SQLite notice within a second, and before they answer any request."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_notify(CHANNEL, f"{table_id} {version}")))
