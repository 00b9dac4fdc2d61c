"""A node, as an operation sees it.

An operation is a plain function, run on the event loop by greenback. Where it calls the backend, `await_`
lets the loop go on with other requests until the database or a thread has answered.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import ParamSpec, TypeVar

from greenback import await_

from cassino.api.backend import Change, Presence, Workers
from cassino.api.clubs.keeping import ClubBackend
from cassino.api.shapes.history import HistoryWriter
from cassino.server.http.clubs import NodeClubs
from cassino.server.http.exchange import Exchange
from cassino.server.live.presence import device_of
from cassino.server.live.room import Room, Shown
from cassino.server.node import Node
from cassino.server.work.turns import Abandoned
from cassino.tables.absence import SeatPresence
from cassino.tables.documents import TableRow
from cassino.tables.refusal import TooMany
from cassino.tables.table import Outcome, Table

P = ParamSpec("P")
T = TypeVar("T")
_PRESENCE_FRESH_SECONDS = 2.0


class NodeTables:
    """It keeps the rooms that it has entered."""

    def __init__(self, node: Node, client: str) -> None:
        self._node = node
        self._service = node.service
        self._client = client
        self._rooms: dict[str, Room] = {}

    def open(self, table: Table) -> None:
        self.admit_table()
        if table.hand:
            self._admit_hand()
        await_(self._service.open(table))

    def read(self, table_id: str, fresh: bool = True) -> Table:
        room = None if fresh else self._service.known_room(table_id)
        room = self._rooms[table_id] = room or await_(self._service.room(table_id, fresh=fresh))
        return room.table

    def change(self, table_id: str, change: Change) -> Table:
        def within_limits(before: Table) -> Table | Outcome:
            result = change(before)
            after = result.table if isinstance(result, Outcome) else result
            if isinstance(result, Outcome) and result.rematch:
                self.admit_table()
            if after.phase == "playing" != before.phase:
                self._admit_hand()
            return result

        return await_(self._service.change(self.room(table_id), within_limits))

    def rows(self, table_ids: Sequence[str]) -> list[TableRow]:
        return await_(self._service.store.tables(table_ids))

    def hands(self, table_id: str, indexes: range) -> list[str]:
        return await_(self._service.store.hands(table_id, indexes))

    def hand_at(self, table_id: str, version: int) -> str | None:
        return await_(self._service.store.hand_at(table_id, version))

    def history_writer(self, table: Table) -> HistoryWriter:
        return self.room(table.id).history

    def room(self, table_id: str) -> Room:
        if table_id not in self._rooms:
            self.read(table_id, fresh=False)
        return self._rooms[table_id]

    def admit_table(self) -> None:
        self._node.space.require_room_to_begin()
        if not self._node.table_rate.allows(self._client):
            raise TooMany("too_many_tables", count=self._node.limits.client_tables_per_hour)

    def _admit_hand(self) -> None:
        self._node.space.require_room_to_go_on()
        if not self._node.hand_rate.allows(self._client):
            raise TooMany("too_many_hands", count=self._node.limits.client_hands_per_day)


class NodeWorkers(Workers):
    def __init__(self, node: Node, client: str, exchange: Exchange | None) -> None:
        self._node = node
        self._client = client
        self._gone = exchange.gone if exchange else _never

    def run_unless_busy(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await_(self._node.threads.run(self._client, self._gone, partial(work, *args, **kwargs)))

    def run_for_play(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await_(asyncio.to_thread(work, *args, **kwargs))

    def run_apart(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await_(self._node.processes.run(self._client, self._gone, partial(work, *args, **kwargs)))

    def give_way(self) -> None:
        await_(self._give_way())

    async def _give_way(self) -> None:
        leaving = asyncio.ensure_future(self._gone())
        try:
            await self._node.turnstile.pass_through(self._client)
        finally:
            has_gone = not leaving.cancel()
        if has_gone:
            raise Abandoned


async def _never() -> None:
    await asyncio.Future()


class NodePresence(Presence):
    def __init__(self, node: Node, tables: NodeTables) -> None:
        self._service = node.service
        self._room = tables.room

    def mark(self, table: Table, seat: int | None) -> None:
        self._room(table.id).attendance.touch(device_of(table, seat))

    def refresh(self, table: Table, *, surely: bool = False) -> None:
        room = self._room(table.id)
        if surely:
            await_(self._service.read_presence([room]))
        elif table.shows_presence and time.time() - room.attendance.heard_at > _PRESENCE_FRESH_SECONDS:
            await_(self._service.try_read_presence(room))

    def of_seats(self, table: Table) -> Sequence[SeatPresence]:
        return self._room(table.id).attendance.by_seat(table)

    def is_watched(self, table: Table) -> bool:
        return self._room(table.id).attendance.is_watched(table)


class NodeBackend(ClubBackend):
    """One request's or one socket's."""

    tables: NodeTables

    def __init__(self, node: Node, client: str, exchange: Exchange | None = None) -> None:
        self.node = node
        self.exchange = exchange
        self.tables = NodeTables(node, client)
        self.workers = NodeWorkers(node, client, exchange)
        self.presence = NodePresence(node, self.tables)
        self.clubs = NodeClubs(node.clubs, self.tables.admit_table)
        self.about = node.about

    def admit(self, token_digest: str) -> None:
        if not self.node.seat_rate.allows(token_digest):
            raise TooMany("too_many_requests")

    def note_shown(self, token_digest: str, table: Table, lang: str, state: object) -> None:
        room = self.tables.room(table.id)
        for mailbox in room.mailboxes:
            if mailbox.token_digest == token_digest and mailbox.unsent:
                mailbox.made = Shown(table, lang, room.attendance.at(table), state)

    def check_health(self) -> None:
        await_(self.node.check_health())
