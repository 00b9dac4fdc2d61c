"""Seats whose people are not playing them just now."""

from collections.abc import Sequence

from cassino.tables import playing
from cassino.tables.pace import DAY
from cassino.tables.refusal import Conflict
from cassino.tables.seating import require_seat
from cassino.tables.table import Table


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


def stand_in(table: Table, asker: int, number: int, allowed: Sequence[bool]) -> Table:
    require_seat(len(table.seats), number)
    table.require_game()
    if table.seats[number].stand_in or table.seats[number].resigned:
        return table
    table.require_player(asker)
    if number == asker:
        if all(seat.stand_in or seat.resigned for other, seat in table.people() if other != asker):
            raise Conflict("last_person")
    elif allowed[number]:
        table = table.attended(asker)  # Computers are never left to play on alone.
    else:
        raise Conflict("not_away.slow" if table.pace.slow else "not_away")
    return playing.deal_if_due(table.changing_seat(number, stand_in=True))
