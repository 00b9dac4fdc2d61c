"""A club at one version. Nothing here is changed in place: a change makes the next club."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cassino.clubs.game_terms import StoredTerms, TableTerms
from cassino.clubs.results import Result
from cassino.clubs.standings import Season
from cassino.clubs.tournaments.tournament import Tournament
from cassino.tables.refusal import Forbidden, Missing, UnknownToken
from cassino.tables.table import Table


class Credentials(NamedTuple):
    """The digests of a member's token, and of the token that it gives them at the club's tables."""

    token: str
    seat: str


@dataclass(frozen=True)
class Member:
    name: str
    credentials: Credentials | None  # None once they have left.
    active: float  # When they joined, or last began a game.
    games: tuple[str, ...] = ()  # Their latest finished tables, newest first.
    transfer: str | None = None  # The digest of the code that moves this membership.
    transfer_until: float = 0


@dataclass(frozen=True)
class OpenTable:
    """It waits for members, and becomes a table when its last seat is taken."""

    number: int
    terms: TableTerms
    seats: tuple[int | None, ...]
    opened: float
    stays_empty: bool = False  # The organiser opened it for others.


@dataclass(frozen=True)
class Game:
    """A table whose result has yet to be counted."""

    members: tuple[int, ...]  # By seat.
    tournament: int | None = None


@dataclass(frozen=True)
class Club:
    id: str
    title: str
    terms: StoredTerms
    season: Season
    created: float
    members: Mapping[int, Member]
    organiser: int = 1
    last_number: int = 1  # Given to a member or an open table. None is given twice.
    version: int = 1
    is_public: bool = False
    invites: tuple[str, ...] = ()  # Digests.
    screen_links: tuple[str, ...] = ()  # Digests.
    withdrawals: int = 0  # Of both kinds of link.
    open_tables: tuple[OpenTable, ...] = ()
    games: Mapping[str, Game] = field(default_factory=dict)  # By table, oldest first.
    results: int = 0
    tournament: Tournament | None = None
    past_seasons: Mapping[int, str] = field(default_factory=dict)  # Titles, by number.
    past_tournaments: Mapping[int, str] = field(default_factory=dict)

    def find_member(self, token_digest: str) -> int | None:
        held = ((number, member.credentials) for number, member in self.members.items())
        return next((number for number, keys in held if keys and keys.token == token_digest), None)

    def member_of(self, token_digest: str) -> int:
        number = self.find_member(token_digest)
        if number is None:
            raise UnknownToken("not_a_member")
        return number

    def credentials_of(self, number: int) -> Credentials:
        """Refuses anyone who is not a member now."""
        member = self.members.get(number)
        if member is None or member.credentials is None:
            raise Missing("no_member")
        return member.credentials

    def require_organiser(self, number: int) -> None:
        if number != self.organiser:
            raise Forbidden("organiser_only")

    def games_of(self, number: int) -> list[str]:
        """A member's tables, newest first: those in play, then the latest finished."""
        playing = [table for table, game in reversed(list(self.games.items())) if number in game.members]
        return [*playing, *self.members[number].games]

    def changing_member(self, number: int, **changes: Any) -> "Club":
        """This very club if the member is already so."""
        member = replace(self.members[number], **changes)
        return (
            self
            if member == self.members[number]
            else replace(self, members={**self.members, number: member})
        )


class ClubChange(NamedTuple):
    """The next club, and all that must be stored with it or not at all."""

    club: Club
    tables: tuple[Table, ...] = ()  # New ones.
    results: tuple[Result, ...] = ()  # New, or struck.
    shelved: Season | Tournament | None = None  # It has made way for the next.
