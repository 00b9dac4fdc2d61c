"""Run database work off the event loop, and turn its failures into one clear refusal."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from cassino.server.storage.engines import POSTGRES_CONNECTIONS, cause_of, file_of
from cassino.tables.refusal import Unavailable

T = TypeVar("T")
_Work = Callable[[Connection], Any]
_PATIENCE_SECONDS = 10

# By SQLite's name for an error, or PostgreSQL's code.
_REASONS = {
    "SQLITE_FULL": "storage_unavailable.full",
    "53100": "storage_unavailable.full",
    "55P03": "storage_unavailable.locked",
}

log = logging.getLogger("cassino.server")


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.is_postgres = engine.name == "postgresql"
        self._threads = ThreadPoolExecutor(POSTGRES_CONNECTIONS if self.is_postgres else 1, "database")
        self._queued: list[tuple[_Work, asyncio.Future[Any]]] = []
        self._committer: asyncio.Task[None] | None = None
        self._last_failure = ""
        self.failed_at = 0.0
        self.file = "" if self.is_postgres else file_of(engine)
        self._only_connection = None if self.is_postgres else engine.connect()
        # This connection never waits: in WAL mode writers don't block readers.
        self._side_door = sqlite3.connect(self.file, 0, check_same_thread=False) if self.file else None

    def glance(self, query: str, *values: object) -> tuple[Any, ...] | None:
        """One row, if it can be had at once. A look-up in SQLite costs far less than waking a thread."""
        with suppress(sqlite3.Error):
            if self._side_door and (rows := self._side_door.execute(query, values).fetchall()):
                return tuple(rows[0])
        return None

    async def outside_changes(self) -> int | None:
        """A number that stays the same until another process writes, or None where there is no telling."""
        if self.is_postgres:
            return None
        return await self.read(lambda connection: connection.exec_driver_sql("PRAGMA data_version").scalar())

    async def read(self, work: Callable[[Connection], T]) -> T:
        results = await self._transact([work])
        return results[0]  # type: ignore[no-any-return]

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Return once `work` is committed. After a refusal it has happened either wholly or not at all."""
        if self.is_postgres:
            return await self.read(work)
        # SQLite has one writer, so writes that arrive during one sync of the disk share the next.
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queued.append((work, done))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_queued())
        return await done

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        if self._side_door:
            self._side_door.close()
        if self._only_connection:
            self._only_connection.close()
        self.engine.dispose()

    async def _commit_queued(self) -> None:
        while self._queued:
            batch, self._queued = self._queued, []
            try:
                results = await self._transact([work for work, _ in batch])
            except Exception as error:
                for _, done in batch:
                    if not done.cancelled():
                        done.set_exception(error)
            else:
                for (_, done), result in zip(batch, results, strict=True):
                    if not done.cancelled():
                        done.set_result(result)
        self._committer = None

    async def _transact(self, works: list[_Work]) -> list[Any]:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._threads, self._run, works)
        except (SQLAlchemyError, TimeoutError) as error:
            self.failed_at, cause = time.time(), cause_of(error)
            if cause != self._last_failure:
                log.error("The database failed: %s", cause)
                self._last_failure = cause
            raise Unavailable(_reason(error)) from None

    def _run(self, works: list[_Work]) -> list[Any]:
        if self._only_connection:
            with self._only_connection.begin():
                return [work(self._only_connection) for work in works]
        with self.engine.begin() as connection:
            return [work(connection) for work in works]


def _reason(error: Exception) -> str:
    cause = getattr(error, "orig", None)
    return _REASONS.get(
        getattr(cause, "sqlite_errorname", getattr(cause, "sqlstate", "")), "storage_unavailable"
    )
