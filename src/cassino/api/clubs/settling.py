"""Bringing a club up to date with its tables and the time. Any step may be cut off, repeated or raced."""

import time
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from itertools import pairwise

from cassino.api.backend import Change
from cassino.api.clubs.keeping import ClubBackend
from cassino.clubs import counting, open_tables
from cassino.clubs.club import Club
from cassino.clubs.tournaments import rounds
from cassino.clubs.tournaments.tournament import Round, Tournament
from cassino.tables import documents
from cassino.tables.club_play import forfeit, unsealed
from cassino.tables.refusal import Missing, Unavailable
from cassino.tables.table import Table

GONE_SECONDS = 120  # A page in the background may ask only once a minute.


def settle(backend: ClubBackend, club: Club) -> Club:
    clubs = backend.clubs
    finished: set[str] = set()
    if club.games:
        finished = set(clubs.finished_tables(club.id))
        club = clubs.read(club.id)  # A game that another request has just counted is no longer among those.
    tournament = club.tournament
    if tournament and (current := tournament.round_in_play):
        finished |= _end_overdue(backend, club, tournament, current, finished)
        if tournament.is_duplicate:
            finished -= _withheld(backend, current, finished)
    if finished:
        tables = {table_id: _read(backend, table_id) for table_id in finished & club.games.keys()}
        margins = {
            table.id: _margins(backend, table)
            for table in tables.values()
            if table and club.games[table.id].tournament
        }
        club = clubs.change(club.id, lambda newest: counting.count(newest, tables, margins))

    def tidied(newest: Club) -> Club:
        return open_tables.tidy(newest, clubs.here(club.id, GONE_SECONDS)) if newest.open_tables else newest

    return club if tidied(club) is club else clubs.change(club.id, tidied)


def change_table(backend: ClubBackend, table_id: str, change: Change) -> None:
    """One table that is gone or damaged does not stop its club."""
    if _read(backend, table_id):
        backend.tables.change(table_id, change)


def _end_overdue(
    backend: ClubBackend, club: Club, tournament: Tournament, current: Round, finished: Collection[str]
) -> set[str]:
    """Ends the games of those who have withdrawn, and all of them once the round's time is up."""
    is_late = current.deadline is not None and time.time() >= current.deadline
    here = backend.clubs.here(club.id, GONE_SECONDS) if is_late else ()
    ended = set()
    for pairing in current.pairings:
        if pairing.table is None or pairing.points is not None or pairing.table in finished:
            continue
        gone = [seat for seat, member in enumerate(pairing.players) if member in tournament.withdrawn]
        if gone:
            change_table(backend, pairing.table, partial(forfeit, seat=gone[0]))
        elif is_late:
            present = [member in here for member in pairing.players]
            change_table(
                backend, pairing.table, partial(rounds.out_of_time, minutes=tournament.minutes, here=present)
            )
        else:
            continue
        ended.add(pairing.table)
    return ended


def _withheld(backend: ClubBackend, current: Round, finished: Collection[str]) -> set[str]:
    """A duplicate round's tables, until all are over. Then their deals are given out."""
    tables = {pairing.table for pairing in current.pairings if pairing.table}
    if not tables.issubset(finished):
        return tables
    for table_id in tables:
        change_table(backend, table_id, unsealed)
    return set()


def _read(backend: ClubBackend, table_id: str) -> Table | None:
    with suppress(Missing):
        try:
            return backend.tables.read(table_id)
        except Unavailable as refusal:
            if refusal.code != "table_damaged":
                raise
    return None


def _margins(backend: ClubBackend, table: Table) -> list[int]:
    totals = map(documents.read_totals, backend.tables.hands(table.id, range(table.hands_played)))
    leads = [0, *(first - second for first, second in totals)]
    return [after - before for before, after in pairwise(leads)]
