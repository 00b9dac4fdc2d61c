"""A node's live copies of clubs. As with tables, a change is stored by compare-and-swap."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from cassino.clubs import documents
from cassino.clubs.club import Club
from cassino.clubs.documents import ClubStep
from cassino.server.storage import clubs
from cassino.server.storage.database import Database
from cassino.server.storage.store import PresenceRow, Store
from cassino.tables.pace import DAY
from cassino.tables.refusal import Missing
from cassino.tables.tokens import could_be_id, new_id

P = ParamSpec("P")
T = TypeVar("T")
_NOTED_EVERY_SECONDS = 10
_KEPT_SECONDS = 300


@dataclass
class LiveClub:
    club: Club
    used: float = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)  # Spares retries; the swap is what keeps order.
    noted: dict[int, float] = field(default_factory=dict)  # When each member was last stored as here.


class ClubService:
    def __init__(self, database: Database, store: Store) -> None:
        self._database = database
        self._store = store
        self._node = new_id()
        self._live: dict[str, LiveClub] = {}

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._database.read(lambda connection: query(connection, *args, **kwargs))

    async def write(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._database.write(lambda connection: query(connection, *args, **kwargs))

    async def newest(self, club_id: str) -> LiveClub:
        known = self._live.get(club_id)
        version = known.club.version if known else 0
        found = await self.read(clubs.newer, club_id, version) if could_be_id(club_id) else None
        if found is None or found[0] < version:  # Deleted, or restored from a backup.
            self._live.pop(club_id, None)
        if found is None:
            raise Missing("no_club")
        document = found[1]
        live = known if known and document is None else self._adopt(documents.read(Club, str(document)))
        live.used = time.monotonic()
        return live

    async def swap(self, step: ClubStep) -> bool:
        def work(connection: Connection) -> bool | None:
            if step.tables and not self._store.has_room(connection, len(step.tables)):
                return None
            return clubs.swap(connection, step)

        stored = await self._database.write(work)
        if stored is None:
            raise self._store.full()
        if stored:
            self._adopt(step.club)
        return stored

    async def mark_here(self, club_id: str, member: int) -> None:
        live, now = self._live.get(club_id), time.time()
        if live and now - live.noted.get(member, 0) > _NOTED_EVERY_SECONDS:
            await self._store.mark_present([PresenceRow(club_id, member, self._node, now)])
            live.noted[member] = now

    async def drop_idle(self, days: int) -> None:
        await self.write(clubs.remove_idle, days * DAY)

    def forget_unused(self) -> None:
        horizon = time.monotonic() - _KEPT_SECONDS
        self._live = {key: live for key, live in self._live.items() if live.used > horizon}

    def _adopt(self, club: Club) -> LiveClub:
        live = self._live.setdefault(club.id, LiveClub(club, time.monotonic()))
        if club.version > live.club.version:
            live.club = club
        return live
