"""Tables that play on from a given hand."""

from dataclasses import replace

from typing_extensions import TypedDict

from cassino import bots
from cassino.api.backend import Tables
from cassino.api.bodies import level_named
from cassino.bots.set_deals import one_hand
from cassino.core.game.hand import Hand
from cassino.tables import seating, tokens
from cassino.tables.refusal import Conflict
from cassino.tables.table import Seat


class OpenedTable(TypedDict):
    id: str
    seat: int
    token: str


def open_practice(
    tables: Tables, hand: Hand, seat: int, level: str = bots.DEFAULT_LEVEL, name: str = ""
) -> OpenedTable:
    """A table that plays on from an unfinished `hand`, with computers in the other seats."""
    start = hand.start
    seating.require_seat(start.players, seat)
    if hand.position.is_over:
        raise Conflict("not_playing.scored")
    token = tokens.new_token()
    seats = [Seat(level=level_named(level))] * start.players
    seats[seat] = Seat(token=tokens.digest(token), name=name, host=True)
    table = seating.new_table(one_hand(start), seats, invite="", start="full", hints=True)
    unshuffled = Hand.replay(start, hand.log, None)
    tables.open(replace(table, phase="playing", practice=True, hand=unshuffled))
    return {"id": table.id, "seat": seat, "token": token}
