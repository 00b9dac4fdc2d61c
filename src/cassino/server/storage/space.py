"""Whether there is room for more games. New tables stop first, so that those in play can be finished."""

import shutil
from pathlib import Path

from sqlalchemy import Connection

from cassino.server.limits import Limits
from cassino.server.storage.database import Database
from cassino.tables.refusal import Unavailable

_MEGABYTE = 1_000_000
_SQLITE_USED = (
    "SELECT (page_count - freelist_count) * page_size"
    " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)


def used_bytes(connection: Connection) -> int:
    is_sqlite = connection.dialect.name == "sqlite"
    query = _SQLITE_USED if is_sqlite else "SELECT pg_database_size(current_database())"
    return int(connection.exec_driver_sql(query).scalar_one())


class Space:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._database = database
        self._most = limits.database_megabytes * _MEGABYTE
        self._least_free = limits.free_megabytes * _MEGABYTE
        self._free = float("inf")  # Only SQLite's disk can be seen from here.
        self.used = 0

    async def measure(self) -> None:
        self.used = await self._database.read(used_bytes)
        if self._database.file:
            self._free = shutil.disk_usage(Path(self._database.file).parent).free

    def require_room_to_begin(self) -> None:
        """For a table, or anything else that is new."""
        if self.used >= self._most or self._free < self._least_free:
            raise Unavailable("server_full.space")

    def require_room_to_go_on(self) -> None:
        """For a game's next hand."""
        if self.used >= 1.1 * self._most or self._free < self._least_free / 2:
            raise Unavailable("server_full.space")
