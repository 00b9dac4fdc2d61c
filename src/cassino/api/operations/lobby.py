"""Opening a table and getting a seat at one: the operations that need no token."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from cassino.api.backend import Backend, Change, Tables, Workers
from cassino.api.bodies import Body, Count, Key, Name, Randomness, RulesBody, Token, level_named
from cassino.api.errors import ErrorAnswer, error_json
from cassino.api.practice import OpenedTable
from cassino.api.registry import operation
from cassino.api.shapes.summary import Summary, next_commitment, summary_json
from cassino.core.game.terms import Terms
from cassino.tables import documents, handover, playing, seating, tokens
from cassino.tables.damage import reading
from cassino.tables.pace import Pace
from cassino.tables.refusal import Refusal, Unavailable
from cassino.tables.table import Seat, Table


class NewTable(RulesBody):
    seats: list[str]
    target: Count | None = None
    hands: Count | None = None
    partnerships: bool | None = None
    name: Name = ""
    names: list[Name | None] = Field(default=[], max_length=4)
    hints: bool = False
    start: Literal["full", "host"] = "full"
    pace: Literal["live", "slow"] = "live"
    clock: Count | None = None
    days: Count | None = None


class Invited(Body):
    invite: str


class Joining(Invited):
    name: Name = ""
    randomness: Randomness = None
    key: Key = None
    token: Token = None


class Claim(Body):
    code: str
    key: Key = None
    token: Token = None
    beside: list[str] = Field(default=[], max_length=50)


class HeldSeat(Body):
    id: str
    token: str


class HeldSeats(Body):
    tables: Annotated[list[HeldSeat], Field(max_length=200)]


class CreatedTable(OpenedTable):
    """`tokens` are those of the creator's device, by seat."""

    invite: str
    tokens: Sequence[str | None]


class Preview(Summary):
    next_commitment: str


class Welcome(TypedDict):
    seat: int
    token: str


class Summaries(TypedDict):
    """In the order asked; null for a table that is gone, no longer yours, or `unreadable` just now."""

    tables: Sequence[Summary | None]
    unreadable: Mapping[str, ErrorAnswer]


@operation("POST", "/api/tables", status=201)
def create(body: NewTable, tables: Tables) -> CreatedTable:
    """Open a table."""
    terms = Terms(body.rules(), len(body.seats), body.partnerships, body.target, body.hands)
    pace = Pace(body.pace == "slow", body.clock, body.days)
    levels = [level_named(player, people=("human", "local")) for player in body.seats]
    people = [number for number, level in enumerate(levels) if level is None]
    if not people:
        raise Refusal("bad_request.nobody")
    host = body.seats.index("human") if "human" in body.seats else people[0]
    held = {
        number: tokens.new_token() for number in people if number == host or body.seats[number] == "local"
    }
    names = dict(enumerate(body.names)) | ({host: body.name} if body.name else {})
    seats = [Seat(level=level) for level in levels]
    for number, token in held.items():
        seats[number] = Seat(token=tokens.digest(token), name=names.get(number) or "", host=number == host)
    invite = tokens.new_token()
    table = playing.deal_if_due(
        seating.new_table(terms, seats, tokens.digest(invite), body.start, body.hints, pace)
    )
    tables.open(table)
    return {
        "id": table.id,
        "seat": host,
        "token": held[host],
        "invite": invite,
        "tokens": [held.get(number) for number in range(len(seats))],
    }


@operation("POST", "/api/tables/{table_id}/preview")
def preview(table_id: str, body: Invited, tables: Tables, lang: str) -> Preview:
    """Look at a table before joining it."""
    table = tables.read(table_id)
    seating.check_invite(table, tokens.digest(body.invite))
    return {**summary_json(table, None, lang), "next_commitment": next_commitment(table)}


@operation("POST", "/api/tables/{table_id}/join")
def join(table_id: str, body: Joining, backend: Backend) -> Welcome:
    """Take a seat by invitation."""
    token = body.token or tokens.token_for(body.invite, body.key)
    invite, digest = tokens.digest(body.invite), tokens.digest(token)
    table = backend.tables.change(
        table_id, lambda t: seating.join(t, invite, digest, body.name, body.randomness)
    )
    return _welcome(backend, table, token)


@operation("POST", "/api/tables/{table_id}/claim")
def claim(table_id: str, body: Claim, backend: Backend) -> Welcome:
    """Take a seat that is being moved to this device."""
    token = body.token or tokens.token_for(body.code, body.key)
    code, digest = tokens.digest(body.code), tokens.digest(token)
    beside, before = frozenset(map(tokens.digest, body.beside)), backend.tables.read(table_id)
    number = handover.seat_on_offer(before, code)
    table = backend.tables.change(table_id, lambda t: handover.claim(t, code, digest, beside))
    if number is not None and table.find_seat(digest) == number:
        old = before.seats[number].token
        _change_rematches(backend.tables, table, lambda t: handover.hand_over(t, old, digest, beside))
    return _welcome(backend, table, token)


@operation("POST", "/api/summaries")
def summaries(body: HeldSeats, tables: Tables, workers: Workers, lang: str) -> Summaries:
    """Many of your tables at once, without their cards."""
    ids = [held.id for held in body.tables if tokens.could_be_id(held.id)]
    rows = {row.id: row for row in tables.rows(ids)}
    unreadable: dict[str, ErrorAnswer] = {}

    def summary(held: HeldSeat) -> Summary | None:
        if held.id not in rows:
            return None
        workers.give_way()
        try:
            with reading(held.id):
                table = read(held.id)
                seat = table.find_seat(tokens.digest(held.token))
                return None if seat is None else summary_json(table, seat, lang)
        except Unavailable as refusal:
            unreadable[held.id] = error_json(refusal, lang)
            return None

    read = cache(lambda table_id: documents.read_table(rows[table_id], for_summary=True))
    return {
        "tables": list(map(summary, body.tables)),
        "unreadable": unreadable,
    }


def _welcome(backend: Backend, table: Table, token: str) -> Welcome:
    seat = table.seat_of(tokens.digest(token))
    backend.presence.mark(table, seat)
    return {"seat": seat, "token": token}


def _change_rematches(tables: Tables, table: Table, change: Change) -> None:
    """Apply `change` to the table's rematch, then to that one's, as far as they can be reached."""
    with suppress(Refusal):
        while table.rematch:
            table = tables.change(table.rematch, change)
