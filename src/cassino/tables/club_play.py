"""What a club does to its tables. Each change gives the same table if there is nothing to do."""

from dataclasses import replace

from cassino.tables import resigning
from cassino.tables.table import Table

MOST_COMPUTER_MOVES = 4  # One deal's cards: a dropped connection, and not yet another player.


def sides_played_for(table: Table) -> set[int]:
    """The sides with a person in whose place the computer played, as a stand-in or by the clock."""
    return {table.side_of(n) for n, seat in table.people() if seat.computer_moves > MOST_COMPUTER_MOVES}


def forfeit(table: Table, seat: int) -> Table:
    return resigning.resign(table, seat) if table.is_under_way else table


def call_time(table: Table) -> Table:
    """The finished hands decide the game."""
    if not table.is_under_way:
        return table
    return replace(table, scoreboard=table.scoreboard.after_calling_off(), phase="over")


def unsealed(table: Table) -> Table:
    if table.club is None or not table.club.is_sealed:
        return table
    return replace(table, club=table.club._replace(is_sealed=False))
