"""Who sits where. Each change returns the next table, or the same one if there is nothing to do."""

import time
from collections.abc import Sequence
from dataclasses import replace

from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.shuffle import new_secret
from cassino.i18n.text import quoted
from cassino.tables import playing
from cassino.tables.refusal import Conflict, Forbidden, Refusal
from cassino.tables.table import NOT_PLAYING, Outcome, Seat, Start, Table
from cassino.tables.tokens import new_id

TRANSFER_SECONDS = 600


def new_table(terms: Terms, seats: Sequence[Seat], invite: str, start: Start, hints: bool) -> Table:
    now = time.time()
    seats = [replace(seat, since=now) if seat.token else seat for seat in seats]
    return Table(
        new_id(),
        Scoreboard.blank(terms),
        tuple(seats),
        invite,
        new_secret(),
        now,
        now,
        start=start,
        hints=hints,
    )


def check_invite(table: Table, invite: str) -> None:
    if invite != table.invite:
        raise Forbidden("bad_invite")


def join(table: Table, invite: str, token: str, name: str, randomness: str | None) -> Table:
    check_invite(table, invite)
    if table.find_seat(token) is not None:
        return table
    free = next((number for number, seat in enumerate(table.seats) if seat.kind == "open"), None)
    if free is None:
        raise Conflict("table_full")
    device, now = _new_device(table), time.time()
    seat = Seat(token=token, name=name, device=device, since=now, ready=True, randomness=randomness)
    return playing.deal_if_due(table.with_seat(free, seat))


def leave(table: Table, seat: int) -> Table:
    _require_waiting(table)
    if table.seats[seat].host:
        raise Conflict("own_seat")
    return table.with_seat(seat, Seat())


def assign(table: Table, host: int, number: int, level: str | None) -> Table:
    _require_host(table, host)
    require_seat(len(table.seats), number)
    if table.seats[number] == Seat(level=level):
        return table
    _require_waiting(table)
    if number == host:
        raise Conflict("own_seat")
    return playing.deal_if_due(table.with_seat(number, Seat(level=level)))


def swap(table: Table, host: int, first: int, second: int) -> Table:
    _require_host(table, host)
    _require_waiting(table)
    require_seat(len(table.seats), first)
    require_seat(len(table.seats), second)
    return table.with_seat(first, table.seats[second]).with_seat(second, table.seats[first])


def start(table: Table, host: int, randomness: str | None) -> Table:
    _require_host(table, host)
    if table.phase != "waiting":
        return table
    if any(seat.kind == "open" for seat in table.seats):
        raise Conflict("seats_open")
    return playing.deal(table.changing_seat(host, randomness=randomness or table.seats[host].randomness))


def adjust(table: Table, seat: int, name: str | None, hints: bool | None, partnerships: bool | None) -> Table:
    if name is not None:
        table = table.changing_seat(seat, name=name)
    if hints not in (None, table.hints):
        _require_host(table, seat)
        table = replace(table, hints=bool(hints))
    if partnerships not in (None, table.terms.partnerships):
        _require_host(table, seat)
        _require_waiting(table)
        terms = replace(table.terms, partnerships=partnerships)
        table = replace(table, scoreboard=Scoreboard.blank(terms))
    return table


def stand_in(table: Table, asker: int, number: int, long_away: Sequence[bool]) -> Table:
    require_seat(len(table.seats), number)
    if table.phase not in ("playing", "scored"):
        raise Conflict(NOT_PLAYING[table.phase])
    if table.seats[number].stand_in:
        return table
    if number == asker:
        if all(seat.stand_in for other, seat in table.people() if other != asker):
            raise Conflict("last_person")
    elif long_away[number]:
        table = take_back(table, asker)  # Computers are never left to play on alone.
    else:
        raise Conflict("not_away")
    return playing.deal_if_due(table.changing_seat(number, stand_in=True))


def take_back(table: Table, seat: int) -> Table:
    return table.changing_seat(seat, stand_in=False)


def offer_transfer(table: Table, seat: int, code: str) -> Table:
    return table.changing_seat(seat, transfer=code, transfer_until=time.time() + TRANSFER_SECONDS)


def token_on_offer(table: Table, code: str) -> str | None:
    """The token of the seat that this code would move."""
    offers = (seat for _, seat in table.people() if time.time() < seat.transfer_until)
    return next((seat.token for seat in offers if seat.transfer == code), None)


def claim(table: Table, code: str, token: str) -> Table:
    if table.find_seat(token) is not None:
        return table
    if old_token := token_on_offer(table, code):
        return hand_over(table, old_token, token)
    raise Forbidden("bad_code")


def hand_over(table: Table, old_token: str, token: str) -> Table:
    """Gives the old token's seat, if it has one here, to a new device."""
    number = table.find_seat(old_token)
    if number is None:
        return table
    moved = table.changing_seat(
        number, token=token, device=_new_device(table), since=time.time(), transfer=None
    )
    return take_back(moved, number)


def ask_rematch(table: Table, asker: int) -> Table | Outcome:
    if table.phase != "over" or table.practice:
        raise Conflict("no_rematch")
    if table.rematch:
        return table
    seats = [replace(seat, host=n == asker, ready=False, transfer=None) for n, seat in enumerate(table.seats)]
    # The players have seen the commitment to this secret, so they can send randomness with the request.
    rematch = replace(
        new_table(table.terms, seats, table.invite, "ready", table.hints), next_secret=table.next_secret
    )
    return Outcome(replace(table, rematch=rematch.id), rematch=rematch)


def _new_device(table: Table) -> int:
    """A number that no device here has now or, since versions only rise, has had. The creator's is 0."""
    return max(table.version, *(seat.device + 1 for seat in table.seats))


def _require_host(table: Table, seat: int) -> None:
    if not table.seats[seat].host:
        raise Forbidden("host_only")


def _require_waiting(table: Table) -> None:
    if table.phase != "waiting":
        raise Conflict("already_started")


def require_seat(players: int, number: int) -> None:
    if not 0 <= number < players:
        raise Refusal("no_such_seat", seat=quoted(number), last=players - 1)
