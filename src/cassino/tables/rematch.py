"""A finished table's next game, at a table of its own with the same seats and tokens."""

from dataclasses import replace

from cassino.core.hand.shuffle import new_secret
from cassino.tables import playing, seating
from cassino.tables.refusal import Conflict
from cassino.tables.table import Outcome, Seat, Table


def ask(table: Table) -> Table | Outcome:
    if table.phase != "over" or table.practice:
        raise Conflict("no_rematch")
    if table.club:
        raise Conflict("no_rematch.club")
    if table.rematch:
        return table
    seats = [_afresh(seat) for seat in table.seats]
    rematch = replace(
        seating.new_table(table.terms, seats, table.invite, "ready", table.hints, table.pace),
        # The players have seen the commitment to this secret, so they can send randomness with the request.
        next_secret=table.next_secret,
        more_invites=table.more_invites,
        numbers=table.numbers,
        previous=table.id,
    )
    return Outcome(replace(table, rematch=rematch.id), rematch=rematch)


def accept(rematch: Table, seat: Seat, randomness: str | None) -> Table:
    """`seat` is the person's at the finished table. One who had left the rematch may come back to it."""
    number = rematch.find_seat(str(seat.token))
    if number is None:
        free = [n for n, each in enumerate(rematch.seats) if each.kind == "open"]
        if not free or is_withdrawn(rematch) or seat.token not in rematch.leavers:
            raise Conflict("no_rematch.gone")
        number = free[0]
        rematch = rematch.with_seat(number, replace(_afresh(seat), host=False))
    return playing.ready(rematch, number, randomness) if rematch.phase == "waiting" else rematch


def leave(table: Table, seat: int) -> Table:
    """Leaves a waiting room. A rematch that nobody then wants is withdrawn, and nobody keeps a seat there."""
    left = seating.leave(table, seat)
    if table.previous is None:
        return left
    if any(person.ready for _, person in left.people()):
        return replace(left, leavers=seating.with_link(table.leavers, str(table.seats[seat].token)))
    return replace(left, seats=(Seat(),) * len(table.seats), invite="", more_invites=(), watch_links=())


def is_withdrawn(rematch: Table) -> bool:
    return rematch.previous is not None and not any(rematch.people())


def forget(table: Table, rematch: Table) -> Table:
    """The finished table, with its withdrawn rematch no longer on offer, so that another can be asked for."""
    return replace(table, rematch=None, next_secret=new_secret()) if table.rematch == rematch.id else table


def _afresh(seat: Seat) -> Seat:
    """Only who sits where carries over: each game asks afresh whether the computer may play for someone."""
    return Seat(seat.level, seat.token, seat.name, seat.device, host=seat.host)
