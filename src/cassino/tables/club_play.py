"""What a club does to its tables. Each change gives the same table if there is nothing to do."""

from dataclasses import replace

from cassino.tables import resigning
from cassino.tables.table import Table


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
