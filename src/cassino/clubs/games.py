"""Seating members at a table."""

import time
from collections.abc import Sequence
from dataclasses import replace

from cassino.clubs.club import Club, Game
from cassino.clubs.game_terms import TableTerms
from cassino.tables import playing, seating, tokens
from cassino.tables.club_game import ClubGame
from cassino.tables.table import Seat, Table


def begin(
    club: Club, members: Sequence[int], terms: TableTerms, game: ClubGame, tournament: int | None = None
) -> tuple[Club, Table]:
    """The table is dealt at once. It has no host, so nobody can change its terms."""
    seats = [
        Seat(token=club.credentials_of(member).seat, name=club.members[member].name, device=seat)
        for seat, member in enumerate(members)
    ]
    nobodys_invite = tokens.digest(tokens.new_token())
    table = seating.new_table(terms.game, seats, nobodys_invite, "full", terms.hints, terms.pace)
    table = playing.deal(replace(table, club=game, next_secret=game.secret_for(0)))
    for member in members:
        club = club.changing_member(member, active=time.time())
    return replace(club, games={**club.games, table.id: Game(tuple(members), tournament)}), table
