"""Clubs, for an operator. A node looks at a club's version for each request, so it obeys at once."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Engine, func, select

from cassino.clubs import documents
from cassino.clubs.club import Club
from cassino.server.admin.kinds import Found, folded
from cassino.server.admin.tables import change_table
from cassino.server.storage import clubs, schema
from cassino.tables.club_play import call_time, unsealed
from cassino.tables.refusal import Unavailable


class StoredClubs:
    def counts(self, engine: Engine) -> dict[str, int]:
        counted = {"clubs": schema.clubs, "club_results": schema.club_results}
        with engine.connect() as connection:
            return {
                name: connection.execute(select(func.count()).select_from(table)).scalar_one()
                for name, table in counted.items()
            }

    def find(self, engine: Engine, text: str) -> list[Found]:
        wanted = folded(text)
        with engine.connect() as connection:
            return [
                Found("club", row.id, "public" if row.is_public else "private", row.updated, names)
                for row in connection.execute(select(schema.clubs))
                for names in [_names(row.document)]
                if row.id in wanted or not wanted or any(wanted in folded(name) for name in names)
            ]

    def delete(self, engine: Engine, thing_id: str) -> bool:
        """As when its organiser closes it, a tournament's games are stopped, and their deals given out."""
        in_tournament = _tournament_tables(engine, thing_id)
        for change in (call_time, unsealed):
            for table in in_tournament:
                change_table(engine, table, change)
        with engine.begin() as connection:
            return clubs.remove(connection, thing_id)

    def erase(self, engine: Engine, name: str, only: str | None) -> int:
        def erased(club: Club) -> Club:
            for number, member in club.members.items():
                if folded(member.name) == folded(name):
                    club = club.changing_member(number, name="")
            return club

        ids = [only] if only else [found.id for found in self.find(engine, name)]
        return sum(_change(engine, club_id, erased) for club_id in ids)


def make_public(engine: Engine, club_id: str | None) -> bool:
    """Opens this club to all visitors, in place of any other. False if there is no such club."""
    with engine.connect() as connection:
        if club_id and clubs.newer(connection, club_id, 0) is None:
            return False
        before = clubs.public(connection)
    if before:
        _change(engine, before, lambda club: replace(club, is_public=False))
    if club_id:
        _change(engine, club_id, lambda club: replace(club, is_public=True))
    return True


def _tournament_tables(engine: Engine, club_id: str) -> list[str]:
    with engine.connect() as connection, suppress(Unavailable):
        if found := clubs.newer(connection, club_id, 0):
            games = documents.read(Club, str(found[1])).games
            return [table for table, game in games.items() if game.tournament]
    return []


def _names(document: str) -> list[str]:
    """Its title, then its members."""
    with suppress(Unavailable):  # A damaged club can still be found by its id.
        club = documents.read(Club, document)
        return [club.title, *(member.name for member in club.members.values() if member.name)]
    return []


def _change(engine: Engine, club_id: str, change: Callable[[Club], Club]) -> bool:
    """Says whether there was anything to change."""
    while True:
        with engine.begin() as connection:
            found = clubs.newer(connection, club_id, 0)
            if found is None:
                return False
            club = documents.read(Club, str(found[1]))
            changed = change(club)
            if changed is club:
                return False
            if clubs.swap(connection, documents.step_to(club, changed)):
                return True
