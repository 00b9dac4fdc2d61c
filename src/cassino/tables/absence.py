"""Seats whose people are not playing them just now."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from cassino.tables import playing
from cassino.tables.pace import DAY
from cassino.tables.refusal import Conflict
from cassino.tables.seating import require_seat
from cassino.tables.table import Table

LOST_AFTER_DAYS = 7  # At a slow table that sets no limit of its own.
_VISITS_APART = 3600  # Seconds. Visits closer together are stored as one.


class SeatPresence(NamedTuple):
    """What is true of a seat just now, and is no part of the stored table."""

    away: bool = False
    can_stand_in: bool = False
    can_reinvite: bool = False
    preparing: float | None = None  # From 0 to 1, while its move waits for the computer to be compiled.
    failed: bool = False  # The computer could not make its move, and will try again.


def others_may_act_for(table: Table, number: int, *, long_away: bool, long_wait: bool, now: float) -> bool:
    """Whether the computer may be asked to play the seat, or in the waiting room a guest may act as host.

    `long_away` and `long_wait` are by a live table's measure, and a slow table has its own.
    """
    seat, pace, waited = table.seats[number], table.pace, now - table.waiting_since
    holds_up = number in table.waiting_for
    if table.phase == "waiting":
        patient = pace.slow and not holds_up and waited < DAY
        return seat.host and not patient and (long_away or (holds_up and long_wait))
    if table.phase == "over" or seat.computer_plays:
        return False
    if pace.slow:
        return holds_up and pace.days is not None and waited > pace.days * DAY
    return long_away or (holds_up and long_wait and table.is_online and table.deadline is None)


def may_be_invited_again(table: Table, number: int, *, long_away: bool, now: float) -> bool:
    """Whether the seat's person has been gone for the table's own limit of absence."""
    if not long_away or not table.is_under_way or table.seats[number].resigned:
        return False
    if not table.pace.slow:
        return True
    since = _missed_since(table, number)
    return since is not None and now - since > (table.pace.days or LOST_AFTER_DAYS) * DAY


def after_visit(table: Table, seat: int) -> Table:
    """A device that shows itself is not lost: invitations to its seats end, and their absence starts anew."""
    if not table.pace.slow and not any(each.reinvite for each in table.seats):
        return table
    now = time.time()
    for number in table.seats_on_device(seat):
        if table.seats[number].reinvite:
            table = table.changing_seat(number, reinvite=())
        since = _missed_since(table, number) if table.pace.slow and table.is_under_way else None
        if since is not None and now - since > _VISITS_APART:
            table = table.changing_seat(number, seen=now)
    return table


def stand_in(table: Table, asker: int, number: int, presence: Sequence[SeatPresence]) -> Table:
    require_seat(len(table.seats), number)
    table.require_game()
    if table.seats[number].stand_in or table.seats[number].resigned:
        return table
    table.require_player(asker)
    if number == asker:
        if table.club:
            raise Conflict("own_stand_in")
        if all(seat.stand_in or seat.resigned for other, seat in table.people() if other != asker):
            raise Conflict("last_person")
        seen = time.time()
    elif presence[number].can_stand_in:
        seen = _missed_since(table, number) or time.time()
        table = table.attended(asker)  # Computers are never left to play on alone.
    else:
        raise Conflict("not_away.slow" if table.pace.slow else "not_away")
    return playing.deal_if_due(table.changing_seat(number, stand_in=True, seen=seen))


def _missed_since(table: Table, number: int) -> float | None:
    """None for a person who has had no reason to come."""
    seat = table.seats[number]
    if seat.stand_in:
        return max(seat.since, seat.seen)
    return max(seat.since, seat.seen, table.waiting_since) if number in table.waiting_for else None
