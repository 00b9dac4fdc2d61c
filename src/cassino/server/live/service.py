"""The table service: every change is stored, by compare-and-swap, before anyone hears of it."""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from copy import copy

from cassino.api.backend import Change
from cassino.core.errors import CassinoError
from cassino.server.limits import Limits
from cassino.server.live.computers import Computers
from cassino.server.live.presence import Attendance
from cassino.server.live.room import Room
from cassino.server.storage.store import PresenceRow, Store
from cassino.tables import documents
from cassino.tables.refusal import Conflict, Missing, Refusal, Unavailable
from cassino.tables.steps import step_to
from cassino.tables.table import Table
from cassino.tables.tokens import could_be_id, new_id


class TableService:
    def __init__(self, store: Store, limits: Limits) -> None:
        self.store = store
        self.limits = limits
        self.rooms: dict[str, Room] = {}
        self.computers = Computers(self.change, lambda: store.failed_at)
        self._node = new_id()
        self._started = time.time()

    async def open(self, table: Table) -> None:
        await self.store.add(documents.table_row(table))
        self._room_for(table)

    def known_room(self, table_id: str) -> Room | None:
        room = self.rooms.get(table_id)
        if room:
            room.used = time.monotonic()
        return room

    async def room(self, table_id: str, *, fresh: bool = True) -> Room:
        """Without `fresh` the room may lag behind another node, which `change` finds out for itself."""
        room = self.known_room(table_id)
        if room is None:
            row = await self.store.table_after(table_id, 0) if could_be_id(table_id) else None
            if row is None:
                raise Missing("no_table")
            return self._room_for(documents.read_table(row))
        if fresh:
            await self.refresh(room)
        return room

    async def refresh(self, room: Room) -> None:
        try:
            row = await self.store.table_after(room.table.id, room.table.version)
        except Missing:
            self.rooms.pop(room.table.id, None)
            for mailbox in room.mailboxes:
                mailbox.end(Missing("no_table"))
            raise
        if row is not None and row.version > room.table.version:
            room.adopt(documents.read_table(row))

    async def change(self, room: Room, change: Change) -> Table:
        """Apply `change` to the newest table. It may be called several times, so it has no effects."""
        known_failure = room.failure
        async with room.lock:
            # Those who queued behind a stuck row share its answer, and do not each wait as long again.
            if room.failure and room.failure is not known_failure:
                raise copy(room.failure)
            try:
                return await self._change(room, change)
            except Unavailable as failure:
                if failure.code == "storage_unavailable":
                    room.failure = copy(failure)
                raise

    async def _change(self, room: Room, change: Change) -> Table:
        while True:
            table = room.table
            try:
                result = change(table)
            except CassinoError:
                if await self._is_newest(room, table):
                    raise
                continue
            if result is table:
                if await self._is_newest(room, table):
                    return table
                continue
            step = step_to(table, result)
            if await self.store.swap(step.row, step.hand, step.rematch):
                room.adopt(step.table)
                self.computers.wake(room)
                if step.refusal:
                    raise step.refusal
                return step.table
            if await self._is_newest(room, table):
                # The row was restored under us. The next request reads it anew.
                self.rooms.pop(table.id, None)
                raise Conflict("stale_version")

    async def store_presence(self, rooms: Sequence[Room]) -> None:
        news = [(room, room.attendance.unstored()) for room in rooms if room.table.shows_presence]
        rows = [
            PresenceRow(room.table.id, device, self._node, until)
            for room, promises in news
            for device, until in promises.items()
        ]
        if rows:
            await self.store.mark_present(rows)
            for room, promises in news:
                room.attendance.mark_stored(promises)

    async def read_presence(self, rooms: Sequence[Room]) -> None:
        promises = defaultdict(list)
        for row in await self.store.presence([room.table.id for room in rooms], but_node=self._node):
            promises[row.table_id].append((row.device, row.until))
        for room in rooms:
            room.attendance.hear(promises[room.table.id])

    async def try_read_presence(self, room: Room) -> None:
        """A stored move must not be answered with an error for want of presence."""
        with suppress(Refusal):
            await self.read_presence([room])

    async def _is_newest(self, room: Room, table: Table) -> bool:
        await self.refresh(room)
        return room.table is table

    def _room_for(self, table: Table) -> Room:
        room = self.rooms.setdefault(table.id, Room(table, Attendance(self.limits, self._started)))
        room.adopt(table)
        self.computers.wake(room)
        return room
