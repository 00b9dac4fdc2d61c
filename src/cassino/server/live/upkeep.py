"""What a node does unasked: follow the other nodes, resume cut-off turns, and tidy up."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from cassino.server.live.room import Room
from cassino.server.live.service import TableService
from cassino.server.storage.database import Database
from cassino.server.storage.listener import DELETED, Listener
from cassino.tables.refusal import Refusal

_TICK_SECONDS = 1.0
_POOLED_TICK_SECONDS = 0.2  # Where no notifications come.
# A computer's turn that is this old has lost its node.
_ORPHAN_SECONDS = 3.0
_ROOM_SECONDS = 90
_BATCH = 100

log = logging.getLogger("cassino.server")


class Upkeep:
    def __init__(self, service: TableService, database: Database) -> None:
        self._service = service
        self._database = database
        self._listener: Listener | None = None
        self._outside_changes: int | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        if self._database.is_postgres:
            loop = asyncio.get_running_loop()
            self._listener = Listener(
                self._database.engine, lambda *news: loop.call_soon_threadsafe(self._heard, *news)
            )
            self._listener.start()
            self.repeat(_POOLED_TICK_SECONDS, self._poll_behind_pooler)
        self._spawn(self._resume_computers(grace=0))
        self.repeat(_TICK_SECONDS, lambda: self._resume_computers(grace=_ORPHAN_SECONDS))
        self.repeat(_TICK_SECONDS, self._store_presence)
        self.repeat(_TICK_SECONDS, self._catch_up)
        self.repeat(10, self._close_idle_rooms)
        self.repeat(3600, self._drop_idle_tables)

    def stop(self) -> None:
        if self._listener:
            self._listener.stop()
        for task in self._tasks:
            task.cancel()

    def _spawn(self, chore: Awaitable[None]) -> None:
        task = asyncio.create_task(_attempt(chore))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def repeat(self, seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
        async def for_ever() -> None:
            while True:
                await _attempt(chore())
                await asyncio.sleep(seconds)

        self._tasks.add(asyncio.create_task(for_ever()))

    def repeat_often(self, chore: Callable[[], Awaitable[None]]) -> None:
        self.repeat(_TICK_SECONDS, chore)

    def _heard(self, table_id: str, version: int) -> None:
        room = self._service.rooms.get(table_id)
        if room and room.mailboxes:
            self._spawn(self._follow(room, version))

    async def _follow(self, room: Room, version: int) -> None:
        async with room.lock:  # News of this node's own change can outrun the answer to its commit.
            if version == DELETED or version > room.table.version:
                await self._service.refresh(room)

    async def _catch_up(self) -> None:
        """Poll for what no notification brought, unless it is certain that nobody else has written."""
        changes = await self._database.outside_changes()
        is_alone = changes is not None and changes == self._outside_changes
        for rooms in _batches(self._watched()):
            if is_alone:
                await asyncio.sleep(0)
            else:
                await self._poll_versions(rooms)
                await self._service.read_presence(rooms)
            now = time.time()
            for room in rooms:
                room.attendance.heard_at = now
                room.announce_presence()
        self._outside_changes = changes

    async def _store_presence(self) -> None:
        for rooms in _batches(list(self._service.rooms.values())):
            await self._service.store_presence(rooms)
            await asyncio.sleep(0)

    async def _poll_behind_pooler(self) -> None:
        if self._listener and self._listener.is_behind_pooler:
            for rooms in _batches(self._watched()):
                await self._poll_versions(rooms)

    async def _poll_versions(self, rooms: list[Room]) -> None:
        versions = await self._service.store.versions([room.table.id for room in rooms])
        for room in rooms:
            version = versions.get(room.table.id, DELETED)
            if version == DELETED or version > room.table.version:
                self._spawn(self._follow(room, version))

    def _watched(self) -> list[Room]:
        return [room for room in self._service.rooms.values() if room.mailboxes]

    async def _resume_computers(self, grace: float) -> None:
        for table_id in await self._service.store.computers_due(before=time.time() - grace):
            if not self._service.computers.is_playing(table_id):
                await _attempt(self._resume(table_id))

    async def _resume(self, table_id: str) -> None:
        self._service.computers.wake(await self._service.room(table_id))

    async def _close_idle_rooms(self) -> None:
        """Rooms are a cache. One may go once all who were in it have been away for long."""
        rooms, limits = self._service.rooms, self._service.limits
        horizon = time.monotonic() - max(_ROOM_SECONDS, limits.away_seconds + limits.stand_in_seconds)
        for table_id in [key for key, room in rooms.items() if room.used < horizon and not room.mailboxes]:
            del rooms[table_id]

    async def _drop_idle_tables(self) -> None:
        limits = self._service.limits
        while await self._service.store.drop_idle(limits.waiting_days, limits.idle_days, _BATCH) == _BATCH:
            await asyncio.sleep(_TICK_SECONDS)


def _batches(rooms: list[Room]) -> list[list[Room]]:
    """Small ones let moves in between."""
    return [rooms[first : first + _BATCH] for first in range(0, len(rooms), _BATCH)]


async def _attempt(chore: Awaitable[None]) -> None:
    try:
        with suppress(Refusal):  # The database is away, which it has logged; the chore comes round again.
            await chore
    except Exception:
        log.exception("Upkeep failed")
