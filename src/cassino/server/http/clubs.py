"""A node's clubs, as an operation sees them."""

import time
from collections.abc import Callable, Collection, Sequence

from greenback import async_context, await_

from cassino.api.clubs.keeping import Change
from cassino.clubs import documents
from cassino.clubs.club import Club
from cassino.clubs.documents import Shelf
from cassino.server.live.clubs import ClubService
from cassino.server.storage import clubs


class NodeClubs:
    def __init__(self, service: ClubService, admit_addition: Callable[[], None]) -> None:
        self._service = service
        self._admit = admit_addition

    def admit_addition(self) -> None:
        self._admit()

    def found(self, club: Club) -> None:
        self._admit()
        await_(self._service.write(clubs.add, documents.club_row(club)))

    def read(self, club_id: str) -> Club:
        return await_(self._service.newest(club_id)).club

    def public(self) -> Club | None:
        club_id = await_(self._service.read(clubs.public))
        return self.read(club_id) if club_id else None

    def change(self, club_id: str, change: Change) -> Club:
        with async_context(await_(self._service.newest(club_id)).lock):
            while True:
                club = self.read(club_id)
                result = change(club)
                if result is club:
                    return club
                step = documents.step_to(club, result)
                for _ in step.tables:
                    self._admit()
                if await_(self._service.swap(step)):
                    return step.club

    def delete(self, club_id: str) -> None:
        await_(self._service.write(clubs.remove, club_id))

    def finished_tables(self, club_id: str) -> Collection[str]:
        return await_(self._service.read(clubs.finished_tables, club_id))

    def results(self, club_id: str, ids: Sequence[str]) -> list[str]:
        return await_(self._service.read(clubs.results, club_id, ids)) if ids else []

    def results_before(self, club_id: str, number: int, most: int) -> list[str]:
        return await_(self._service.read(clubs.results_before, club_id, number, most))

    def results_in(self, club_id: str, season: int) -> list[str]:
        return await_(self._service.read(clubs.results_in, club_id, season))

    def results_of(self, club_id: str, member: int) -> list[str]:
        return await_(self._service.read(clubs.results_of, club_id, member))

    def shelved(self, club_id: str, kind: Shelf, number: int) -> str:
        return await_(self._service.read(clubs.shelved, club_id, kind, number))

    def mark_here(self, club_id: str, member: int) -> None:
        await_(self._service.mark_here(club_id, member))

    def here(self, club_id: str, seconds: float) -> Collection[int]:
        return set(await_(self._service.read(clubs.heard_since, club_id, time.time() - seconds)))
