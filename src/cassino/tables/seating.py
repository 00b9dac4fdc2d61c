"""Who sits where. Each change returns the next table, or the same one if there is nothing to do."""

import time
from collections.abc import Sequence, Set
from dataclasses import replace

from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.shuffle import new_secret, sha256
from cassino.i18n.text import quoted
from cassino.tables import playing
from cassino.tables.pace import LIVE, Pace
from cassino.tables.refusal import Conflict, Forbidden, Refusal
from cassino.tables.table import Seat, Start, Table
from cassino.tables.tokens import new_id

_MOST_LINKS = 16


def new_table(
    terms: Terms, seats: Sequence[Seat], invite: str, start: Start, hints: bool, pace: Pace = LIVE
) -> Table:
    now = time.time()
    taken = tuple(replace(seat, since=now) if seat.token else seat for seat in seats)
    board = Scoreboard.blank(terms)
    table = Table(new_id(), board, taken, invite, new_secret(), now, now, waiting_since=now)
    return replace(table, start=start, hints=hints, pace=pace)


def check_invite(table: Table, invite: str) -> None:
    if invite != table.invite and invite not in table.more_invites:
        raise Forbidden("bad_invite")


def add_invite(table: Table, invite: str) -> Table:
    _require_waiting(table)
    if invite in table.more_invites:
        return table
    return replace(table, more_invites=with_link(table.more_invites, invite))


def with_link(links: tuple[str, ...], link: str) -> tuple[str, ...]:
    return (*links, link)[-_MOST_LINKS:]


def join(
    table: Table, invite: str, token: str, name: str, randomness: str | None, beside: Set[str] = frozenset()
) -> Table:
    """`beside` are the tokens of people who sit at the newcomer's device already."""
    check_invite(table, invite)
    if table.find_seat(token) is not None:
        return table
    free = next((number for number, seat in enumerate(table.seats) if seat.kind == "open"), None)
    if free is None:
        raise Conflict("table_full")
    device, now = device_beside(table, beside), time.time()
    seat = Seat(token=token, name=name, device=device, since=now, ready=True, randomness=randomness)
    return playing.deal_if_due(_hosted(table.with_seat(free, seat)))


def leave(table: Table, seat: int) -> Table:
    _require_waiting(table)
    return _hosted(table.with_seat(seat, Seat()))


def occupant(seat: Seat) -> str:
    """A word that changes when someone else has the seat, and tells nothing of a token."""
    return sha256(seat.token)[:12] if seat.token else seat.level or "open"


def assign(
    table: Table, asker: int, number: int, level: str | None, was: str | None, host_away: bool
) -> Table:
    require_seat(len(table.seats), number)
    # Without its host, the others can fill a table, and go on without those who never came to a rematch.
    has_come = table.seats[number].ready or table.start != "ready"
    if (table.seats[number].token and has_come) or not host_away:
        require_host(table, asker)
    if table.seats[number] == Seat(level=level):
        return table
    _require_occupant(table, number, was)
    _require_waiting(table)
    if number == asker:
        raise Conflict("own_seat")
    return playing.deal_if_due(_hosted(table.with_seat(number, Seat(level=level))))


def swap(table: Table, host: int, pair: tuple[int, int], was: tuple[str, str] | None) -> Table:
    require_host(table, host)
    _require_waiting(table)
    for number, seen in zip(pair, was or (None, None), strict=True):
        require_seat(len(table.seats), number)
        _require_occupant(table, number, seen)
    order = list(range(len(table.seats)))
    order[pair[0]], order[pair[1]] = pair[::-1]
    if any(table.seats[n].token and not table.seats[n].name for n in pair):
        # "Player 2" stays Player 2, or the swap could not be seen.
        table = replace(table, numbers=tuple(table.numbers[n] if table.numbers else n + 1 for n in order))
    remarks = tuple(remark._replace(seat=order[remark.seat]) for remark in table.remarks)
    return replace(table, seats=tuple(table.seats[n] for n in order), remarks=remarks)


def start(table: Table, asker: int, randomness: str | None, host_away: bool) -> Table:
    wants_rematch = table.start == "ready" and table.seats[asker].ready
    if not host_away and not wants_rematch:
        require_host(table, asker)
    if table.phase != "waiting":
        return table
    if not table.is_full:
        raise Conflict("seats_open")
    return playing.deal(table.changing_seat(asker, randomness=randomness or table.seats[asker].randomness))


def adjust(table: Table, seat: int, name: str | None, hints: bool | None, partnerships: bool | None) -> Table:
    if name is not None:
        table = table.changing_seat(seat, name=name)
    if hints not in (None, table.hints):
        require_host(table, seat)
        table = replace(table, hints=bool(hints))
    if partnerships not in (None, table.terms.partnerships):
        require_host(table, seat)
        _require_waiting(table)
        terms = replace(table.terms, partnerships=partnerships)
        table = replace(table, scoreboard=Scoreboard.blank(terms))
    return table


def new_device(table: Table) -> int:
    """A number that no device here has now or, since versions only rise, has had. The creator's is 0."""
    return max(table.version, *(seat.device + 1 for seat in table.seats))


def device_beside(table: Table, tokens: Set[str]) -> int:
    """The device that holds a seat with one of these tokens, or else a new one."""
    return next((seat.device for _, seat in table.people() if seat.token in tokens), new_device(table))


def require_host(table: Table, seat: int) -> None:
    if not table.seats[seat].host:
        raise Forbidden("host_only")


def _hosted(table: Table) -> Table:
    """When the host has left, whoever has sat longest is the host."""
    people = sorted(table.people(), key=lambda person: person[1].since)
    if not people or any(seat.host for _, seat in people):
        return table
    return table.changing_seat(people[0][0], host=True)


def _require_occupant(table: Table, number: int, was: str | None) -> None:
    if was not in (None, occupant(table.seats[number])):
        raise Conflict("seat_changed")


def _require_waiting(table: Table) -> None:
    if table.phase != "waiting":
        raise Conflict("already_started")


def require_seat(players: int, number: int) -> None:
    if not 0 <= number < players:
        raise Refusal("no_such_seat", seat=quoted(number), last=players - 1)
