"""Giving a game up."""

from dataclasses import replace

from cassino.tables import playing
from cassino.tables.table import Table


def resign(table: Table, seat: int) -> Table:
    if table.seats[seat].resigned:
        return table
    table.require_game()
    sides = table.terms.sides
    if len(sides) > 2:
        return _leave_to_computer(table, seat)
    table = table.changing_seat(seat, resigning=True)
    side = seat % len(sides)
    people = [number for number in sides[side] if table.seats[number].token]
    if not all(table.seats[number].resigning for number in people):
        return table
    for number in people:
        table = table.changing_seat(number, resigning=False, resigned=True)
    return replace(table, scoreboard=table.scoreboard.after_resigning(side), phase="over")


def play_on(table: Table, seat: int) -> Table:
    """Takes back the side's request to resign, whichever partner made it."""
    sides = table.terms.sides
    for number in sides[seat % len(sides)]:
        table = table.changing_seat(number, resigning=False)
    return table


def _leave_to_computer(table: Table, seat: int) -> Table:
    table = table.changing_seat(seat, resigned=True, reinvite=())
    if table.phase == "scored" and table.is_deserted:
        return replace(table, phase="over")
    return playing.deal_if_due(table)
