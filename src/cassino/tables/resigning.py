"""Giving a game up."""

from dataclasses import replace

from cassino.tables import playing
from cassino.tables.refusal import Conflict
from cassino.tables.table import Table


def ask(table: Table, seat: int) -> Table:
    """A person's own request. Nobody gives a game up for a holder who may come back to it."""
    if table.is_under_way and table.seats[seat].is_borrowed and not table.seats[seat].resigned:
        raise Conflict("seat_borrowed")
    return resign(table, seat)


def resign(table: Table, seat: int) -> Table:
    """A side resigns once all its people have asked. If two others are left, the computer plays for it."""
    if table.seats[seat].resigned:
        return table
    table.require_game()
    table = table.changing_seat(seat, resigning=True)
    side = table.side_of(seat)
    people = [number for number in table.terms.sides[side] if table.seats[number].token]
    if not all(table.seats[number].resigning for number in people):
        return table
    for number in people:
        table = table.changing_seat(number, resigning=False, resigned=True, reinvite=())
    table = replace(table, scoreboard=table.scoreboard.after_resigning(side))
    if table.scoreboard.is_over:
        return replace(table, phase="over")
    return playing.deal_if_due(playing.between_hands(table)) if table.phase == "scored" else table


def play_on(table: Table, seat: int) -> Table:
    """Takes back the side's request to resign, whichever partner made it."""
    for number in table.terms.sides[table.side_of(seat)]:
        table = table.changing_seat(number, resigning=False)
    return table
