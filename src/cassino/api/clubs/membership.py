"""From a token to a member of a club."""

from collections.abc import Callable
from functools import partial

from cassino.api.clubs.keeping import ClubBackend
from cassino.api.clubs.settling import change_table, settle
from cassino.api.clubs.shapes import ClubPage, page_json
from cassino.clubs import documents, members
from cassino.clubs.club import Club, ClubChange
from cassino.clubs.results import Result
from cassino.tables import tokens
from cassino.tables.table import Table

LATEST_RESULTS = 10
HERE_SECONDS = 30


class Membership:
    """One request's hold on a club, which is settled first. `club` follows this request's own changes."""

    def __init__(self, backend: ClubBackend, club_id: str, token: str) -> None:
        self._backend = backend
        self._token = token
        self._digest = tokens.digest(token)
        club = backend.clubs.read(club_id)
        self.number = club.member_of(self._digest)
        backend.admit(self._digest)
        backend.clubs.mark_here(club_id, self.number)
        self.club = settle(backend, club)

    def secret_for(self, purpose: str) -> str:
        """A secret to pass on. It is the same each time, so only its digest need be kept."""
        return link_secret(self.club, self._token, purpose)

    def change(self, change: Callable[[Club, int], Club | ClubChange]) -> None:
        """Apply `change(club, member)`, if they are a member still."""
        self.club = self._backend.clubs.change(
            self.club.id, lambda club: change(club, club.member_of(self._digest))
        )

    def organise(self, change: Callable[[Club], Club | ClubChange]) -> None:
        """Apply a change that only the organiser may make."""

        def checked(club: Club, member: int) -> Club | ClubChange:
            club.require_organiser(member)
            return change(club)

        self.change(checked)

    def require_self_or_organiser(self, number: int) -> None:
        if number != self.number:
            self.club.require_organiser(self.number)

    def settle(self) -> None:
        self.club = settle(self._backend, self.club)

    def page(self, lang: str) -> ClubPage:
        club, clubs = self.club, self._backend.clubs
        club.member_of(self._digest)  # They may have been removed meanwhile.
        own = clubs.results(club.id, club.members[self.number].games)
        latest = clubs.results_before(club.id, club.results + 1, LATEST_RESULTS)
        return page_json(
            club,
            self.number,
            members.seat_token(self._token),
            here=clubs.here(club.id, HERE_SECONDS),
            finished=clubs.finished_tables(club.id) if club.games else (),
            own=[documents.read(Result, text) for text in own],
            latest=[documents.read(Result, text) for text in latest],
            lang=lang,
        )


def link_secret(club: Club, token: str, purpose: str) -> str:
    return tokens.token_for(token, f"{club.id} {purpose} {club.withdrawals}")


def erase_at_tables(backend: ClubBackend, club: Club, number: int) -> None:
    """Takes a member's name off every table that they sat at."""
    seats = {
        table: game.members.index(number) for table, game in club.games.items() if number in game.members
    }
    for text in backend.clubs.results_of(club.id, number):
        result = documents.read(Result, text)
        if result.sender is None:
            seats[result.id] = result.by_seat.index(number)
    for table, seat in seats.items():
        change_table(backend, table, partial(Table.changing_seat, number=seat, name=""))


def move_seats(backend: ClubBackend, club: Club, number: int, token_digest: str) -> None:
    """A member's seats go where they go. They are the same person's, so the games still count."""
    old = club.credentials_of(number).seat

    def moved(table: Table) -> Table:
        for place, seat in table.people():
            # The right to take back a seat that the others gave away goes with them too.
            former = tuple(it._replace(token=token_digest) if it.token == old else it for it in seat.former)
            token = token_digest if seat.token == old else seat.token
            table = table.changing_seat(place, token=token, former=former)
        return table

    for table in club.games_of(number):
        change_table(backend, table, moved)
