"""All that the operations need from where clubs are kept."""

from collections.abc import Callable, Collection, Sequence
from typing import Protocol

from cassino.api.backend import Backend
from cassino.clubs.club import Club, ClubChange
from cassino.clubs.documents import Shelf

Change = Callable[[Club], Club | ClubChange]


class Clubs(Protocol):
    """Results and shelved things come as documents, unread."""

    def found(self, club: Club) -> None: ...

    def admit_addition(self) -> None:
        """Refuse a client that adds members or results too often."""

    def read(self, club_id: str) -> Club:
        """Raises `Missing`."""

    def public(self) -> Club | None:
        """The one that is open to all visitors."""

    def change(self, club_id: str, change: Change) -> Club:
        """Apply `change` to the newest club, and store all that it brings. It may be called several times."""

    def delete(self, club_id: str) -> None: ...

    def finished_tables(self, club_id: str) -> Collection[str]:
        """Those of the club's games in play whose table is over, or gone."""

    def results(self, club_id: str, ids: Sequence[str]) -> list[str]: ...

    def results_before(self, club_id: str, number: int, most: int) -> list[str]:
        """Newest first."""

    def results_in(self, club_id: str, season: int) -> list[str]:
        """Oldest first."""

    def results_of(self, club_id: str, member: int) -> list[str]: ...

    def shelved(self, club_id: str, kind: Shelf, number: int) -> str: ...

    def mark_here(self, club_id: str, member: int) -> None: ...

    def here(self, club_id: str, seconds: float) -> Collection[int]:
        """The members who have been heard from, at any node, within that time."""


class ClubBackend(Backend):
    clubs: Clubs
