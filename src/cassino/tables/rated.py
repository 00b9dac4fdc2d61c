"""Which games count for a person's rating."""

from cassino.bots import LEVELS
from cassino.tables.table import Table

SHORTEST_RATED = 16  # A shorter game, such as one to 11, says more of the cards than of the player.


def is_rated(table: Table) -> bool:
    """Whether it counts, if it is played with no hint or undo. Giving it up is a loss even with them."""
    one_against_a_level = len(table.seats) == 2 and any(seat.level in LEVELS for seat in table.seats)
    return one_against_a_level and not table.practice and (table.terms.target or 0) >= SHORTEST_RATED
