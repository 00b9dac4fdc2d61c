"""Finding a game. A member waits at one open table at a time, and to seek is to sit at one that fits."""

import time
from collections.abc import Collection
from dataclasses import replace

from cassino.clubs import games
from cassino.clubs.club import Club, ClubChange, OpenTable
from cassino.clubs.game_terms import TableTerms
from cassino.tables.club_game import ClubGame
from cassino.tables.pace import DAY
from cassino.tables.refusal import Conflict, Missing

MOST_GAMES_EACH = 20  # In play at once.
MOST_EMPTY = 32
_LIVE_SECONDS, _SLOW_SECONDS = DAY / 2, 7 * DAY  # How long a table stays open.


def seek(club: Club, member: int, terms: TableTerms) -> Club | ClubChange:
    fitting = [table for table in club.open_tables if table.terms == terms]
    if any(member in table.seats for table in fitting):
        return club
    if not fitting:
        club = _opened(club, terms, stays_empty=False)
        fitting = [club.open_tables[-1]]
    return sit(club, member, min(fitting, key=lambda table: table.seats.count(None)).number)


def open_for_others(club: Club, terms: TableTerms) -> Club:
    if sum(table.stays_empty for table in club.open_tables) >= MOST_EMPTY:
        raise Conflict("many_open_tables", count=MOST_EMPTY)
    return _opened(club, terms, stays_empty=True)


def sit(club: Club, member: int, number: int, seat: int | None = None) -> Club | ClubChange:
    """At the first free seat, unless they choose one, as partners do."""
    table = _find(club, number)
    if member in table.seats and seat in (None, table.seats.index(member)):
        return club
    if sum(member in game.members for game in club.games.values()) >= MOST_GAMES_EACH:
        raise Conflict("many_games", count=MOST_GAMES_EACH)
    free = [index for index, sitter in enumerate(table.seats) if sitter is None]
    if seat is not None and seat not in free:
        raise Conflict("seat_changed")
    seats = [None if sitter == member else sitter for sitter in table.seats]
    seats[free[0] if seat is None else seat] = member
    table, club = replace(table, seats=tuple(seats)), _without(stand_up(club, member), number)
    seated = [sitter for sitter in seats if sitter is not None]
    if len(seated) < len(seats):
        return replace(club, open_tables=tuple(sorted((*club.open_tables, table), key=lambda it: it.number)))
    club, begun = games.begin(club, seated, table.terms, ClubGame(club.id))
    return ClubChange(club, (begun,))


def stand_up(club: Club, member: int) -> Club:
    return _keeping(club, [_vacated(table, {member}) for table in club.open_tables])


def close(club: Club, number: int) -> Club:
    _find(club, number)
    return _without(club, number)


def tidy(club: Club, here: Collection[int]) -> Club:
    """Nobody is seated at a live table with someone who has gone."""
    now, gone = time.time(), {member for member in club.members if member not in here}
    tables = [
        table if table.terms.pace.slow else _vacated(table, gone)
        for table in club.open_tables
        if now - table.opened < (_SLOW_SECONDS if table.terms.pace.slow else _LIVE_SECONDS)
    ]
    return _keeping(club, tables)


def _opened(club: Club, terms: TableTerms, stays_empty: bool) -> Club:
    table = OpenTable(club.last_number + 1, terms, (None,) * terms.game.players, time.time(), stays_empty)
    return replace(club, open_tables=(*club.open_tables, table), last_number=table.number)


def _find(club: Club, number: int) -> OpenTable:
    for table in club.open_tables:
        if table.number == number:
            return table
    raise Missing("no_open_table")


def _without(club: Club, number: int) -> Club:
    return replace(club, open_tables=tuple(table for table in club.open_tables if table.number != number))


def _vacated(table: OpenTable, members: Collection[int]) -> OpenTable:
    return replace(table, seats=tuple(None if sitter in members else sitter for sitter in table.seats))


def _keeping(club: Club, tables: list[OpenTable]) -> Club:
    kept = tuple(table for table in tables if table.stays_empty or set(table.seats) != {None})
    return club if kept == club.open_tables else replace(club, open_tables=kept)
