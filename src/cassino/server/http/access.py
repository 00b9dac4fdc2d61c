"""From a token to a seat, and all that the seat may see and do."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace

from starlette.requests import HTTPConnection

from cassino import bots
from cassino.api.bodies import level_named
from cassino.core.game.hand import Hand
from cassino.core.game.record import Record
from cassino.core.game.terms import Terms
from cassino.core.hand.view import View
from cassino.server.http.guard import client_of
from cassino.server.live.room import Room
from cassino.server.live.states import state_text
from cassino.server.node import Node
from cassino.tables import documents, playing, seating, tokens
from cassino.tables.names import seat_names
from cassino.tables.refusal import Conflict, Forbidden, Missing, Refusal, TooMany
from cassino.tables.table import FinishedHand, Outcome, Seat, Table

_PRESENCE_FRESH_SECONDS = 2.0


class SeatAccess:
    """One request's hold on a seat. `table` stays as it was read, until this request changes it."""

    def __init__(self, node: Node, room: Room, token_digest: str) -> None:
        self._service = node.service
        self.room = room
        self.token_digest = token_digest
        self.table = room.table
        self.seat = self.table.seat_of(token_digest)

    @property
    def table_id(self) -> str:
        return self.table.id

    @property
    def version(self) -> int:
        return self.table.version

    @property
    def terms(self) -> Terms:
        return self.table.terms

    @property
    def hands_played(self) -> int:
        return self.table.hands_played

    @property
    def levels(self) -> tuple[str | None, ...]:
        return tuple(seat.level for seat in self.table.seats)

    def names(self, lang: str) -> tuple[str, ...]:
        return seat_names(self.table, lang)

    def view(self) -> View:
        return self.table.view(self.seat)

    def require_turn(self) -> None:
        self.table.require_turn(self.seat)

    def require_hints(self) -> None:
        if not self.table.hints_allowed:
            raise Forbidden("hints_off")

    def mark_present(self) -> None:
        self.room.attendance.touch(self.table.seats[self.seat].device)

    async def state(self, lang: str) -> str:
        if not self.table.is_solo and time.time() - self.room.attendance.heard_at > _PRESENCE_FRESH_SECONDS:
            await self._service.try_read_presence(self.room)
        return await state_text(self.room, self.table, self.seat, lang)

    async def change(self, change: Callable[[Table, int], Table | Outcome]) -> None:
        """Apply `change(table, seat)`. The seat is looked up anew, since the host may have moved it."""
        self.table = await self._service.change(
            self.room, lambda table: change(table, table.seat_of(self.token_digest))
        )
        found = self.table.find_seat(self.token_digest)
        self.seat = self.seat if found is None else found

    async def move(self, text: str, version: int) -> None:
        try:
            await self.change(lambda table, seat: playing.move(table, seat, text, version))
        except Refusal as refusal:
            if refusal.code != "stale_version":
                raise
            self.table = self.room.table
            if not await self._was_played(text, version):
                raise

    async def finished_hand(self, index: int) -> FinishedHand:
        if not 0 <= index < self.hands_played:
            raise Missing("no_hand")
        return (await self._finished(range(index, index + 1)))[0]

    async def finished_hands(self) -> list[FinishedHand]:
        return await self._finished(range(self.hands_played))

    async def record(self, lang: str = "en") -> Record:
        if not self.hands_played:
            raise Conflict("no_finished_hands")
        hands = tuple(finished.hand for finished in await self.finished_hands())
        return Record(self.terms, hands, self.names(lang))

    async def _finished(self, indexes: range) -> list[FinishedHand]:
        texts = await self._service.store.hands(self.table_id, indexes)
        replays = (
            documents.read_finished_hand(*pair, self.terms) for pair in zip(texts, indexes, strict=True)
        )
        return await asyncio.to_thread(list, replays)

    async def _was_played(self, text: str, version: int) -> bool:
        receipts = self.table.receipts
        if (
            0 < version < self.version
            and self.hands_played
            and not any(r.version <= version for r in receipts)
        ):
            earlier = await self._service.store.hand_at(self.table_id, version)
            receipts = documents.read_receipts(earlier) if earlier else ()
        return playing.is_resend(receipts, self.seat, text, version)


class TableDesk:
    """Opens tables, and finds seats at them."""

    def __init__(self, node: Node) -> None:
        self._node = node

    async def seated(self, table_id: str, token: str, *, fresh: bool = True) -> SeatAccess:
        room = await self._node.service.room(table_id, fresh=fresh)
        digest = tokens.digest(token)
        if not fresh and room.table.find_seat(digest) is None:
            await self._node.service.refresh(room)
        return SeatAccess(self._node, room, digest)

    async def open(self, request: HTTPConnection, table: Table) -> None:
        if not self._node.table_rate.allows(client_of(request.scope)):
            raise TooMany("too_many_tables", count=self._node.limits.client_tables_per_hour)
        await self._node.service.open(table)

    async def open_practice(
        self, request: HTTPConnection, hand: Hand, seat: int, level: str = bots.DEFAULT_LEVEL, name: str = ""
    ) -> dict[str, object]:
        """A table that plays on from an unfinished `hand`, with computers in the other seats."""
        start = hand.start
        seating.require_seat(start.players, seat)
        if hand.position.is_over:
            raise Conflict("not_playing.scored")
        token = tokens.new_token()
        seats = [Seat(level=level_named(level))] * start.players
        seats[seat] = Seat(token=tokens.digest(token), name=name, host=True)
        terms = Terms(start.rules, start.players, start.partnerships, hands=1)
        table = seating.new_table(terms, seats, invite="", start="full", hints=True)
        unshuffled = Hand.replay(start, hand.log, None)
        await self.open(request, replace(table, phase="playing", practice=True, hand=unshuffled))
        return {"id": table.id, "seat": seat, "token": token}
