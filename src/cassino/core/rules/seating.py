"""Who sits at a table, and on which side."""

from functools import cache
from typing import NamedTuple

from cassino.core.errors import InvalidRules
from cassino.i18n.text import quoted

Sides = tuple[tuple[int, ...], ...]

FEWEST_PLAYERS, MOST_PLAYERS = 2, 6
PLAYER_COUNTS = tuple(range(FEWEST_PLAYERS, MOST_PLAYERS + 1))
PARTNERSHIP_PLAYERS = 4  # the one number that can play as two sides, and usually does


class Seating(NamedTuple):
    """Each seat for itself or, in `partnerships`, with the seat opposite."""

    players: int
    partnerships: bool

    @property
    def sides(self) -> Sides:
        """The seats of each side, seat 0's side first."""
        return sides_of(*self)

    @property
    def allows_partnerships(self) -> bool:
        return self.players == PARTNERSHIP_PLAYERS


def seating_of(players: int, partnerships: bool | None = None) -> Seating:
    """The seating asked for, or the usual one for so many. Raises `InvalidRules` if there is none."""
    if type(players) is not int or players not in PLAYER_COUNTS:
        raise InvalidRules("player_count", players=quoted(players), fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
    if partnerships and players != PARTNERSHIP_PLAYERS:
        raise InvalidRules("partnerships_need_four", players=players)
    return Seating(players, players == PARTNERSHIP_PLAYERS if partnerships is None else bool(partnerships))


@cache
def sides_of(players: int, partnerships: bool) -> Sides:
    sides = players // 2 if partnerships else players
    return tuple(tuple(range(side, players, sides)) for side in range(sides))


def partner_of(seat: int, partnerships: bool) -> int | None:
    return (seat + PARTNERSHIP_PLAYERS // 2) % PARTNERSHIP_PLAYERS if partnerships else None


SEATINGS = (*(Seating(players, False) for players in PLAYER_COUNTS), Seating(PARTNERSHIP_PLAYERS, True))
