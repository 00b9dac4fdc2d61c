"""Opening a table and getting a seat at one: the operations that need no token."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from cassino.api.backend import Backend, Tables, Workers
from cassino.api.bodies import Body, Count, Key, Name, Randomness, RulesBody, Token, level_named
from cassino.api.errors import ErrorAnswer, error_json
from cassino.api.practice import OpenedTable
from cassino.api.registry import operation
from cassino.api.shapes.summary import Summary, summary_json
from cassino.core.game.terms import Terms
from cassino.core.rules.seating import MOST_PLAYERS
from cassino.tables import documents, handover, playing, seating, tokens
from cassino.tables.damage import reading
from cassino.tables.pace import Pace
from cassino.tables.refusal import Missing, Refusal, Unavailable
from cassino.tables.table import Seat, Table


class NewTable(RulesBody):
    seats: list[str]
    target: Count | None = None
    hands: Count | None = None
    partnerships: bool | None = None
    name: Name = ""
    names: list[Name | None] = Field(default=[], max_length=MOST_PLAYERS)
    hints: bool = False
    start: Literal["full", "host"] = "full"
    pace: Literal["live", "slow"] = "live"
    clock: Count | None = None
    days: Count | None = None


class Invited(Body):
    invite: str


class Beside(Body):
    """`beside` are tokens that the asking device holds at the table already."""

    beside: list[str] = Field(default=[], max_length=50)

    def digests_beside(self) -> frozenset[str]:
        return frozenset(map(tokens.digest, self.beside))


class Joining(Invited, Beside):
    name: Name = ""
    randomness: Randomness = None
    key: Key = None
    token: Token = None


class Claim(Beside):
    code: str
    key: Key = None
    token: Token = None


class OldToken(Beside):
    token: str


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


class LostSeat(TypedDict):
    """`seat` and `message` are null for a token that the table does not remember."""

    seat: int | None
    message: str | None
    can_reclaim: bool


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
    return {**summary_json(table, None, lang), "next_commitment": table.next_commitment}


@operation("POST", "/api/tables/{table_id}/join")
def join(table_id: str, body: Joining, backend: Backend) -> Welcome:
    """Take a seat by invitation. 409 when full."""
    token = body.token or tokens.token_for(body.invite, body.key)
    invite, digest, beside = tokens.digest(body.invite), tokens.digest(token), body.digests_beside()
    table = backend.tables.change(
        table_id, lambda t: seating.join(t, invite, digest, body.name, body.randomness, beside)
    )
    return _welcome(backend, table, token)


@operation("POST", "/api/tables/{table_id}/claim")
def claim(table_id: str, body: Claim, backend: Backend) -> Welcome:
    """Take a seat that is being moved."""
    token = body.token or tokens.token_for(body.code, body.key)
    code, digest, beside = tokens.digest(body.code), tokens.digest(token), body.digests_beside()
    table = backend.tables.change(table_id, lambda t: handover.claim(t, code, digest, beside))
    _move_at_other_tables(backend.tables, table, digest, beside)
    return _welcome(backend, table, token)


@operation("POST", "/api/tables/{table_id}/lost-seat")
def lost_seat(table_id: str, body: OldToken, tables: Tables, lang: str) -> LostSeat:
    """What became of a token's seat."""
    table, digest = tables.read(table_id), tokens.digest(body.token)
    lost = table.lost_seat_of(digest)
    return {
        "seat": lost[0] if lost else None,
        "message": table.refusal_of(digest).message(lang) if lost else None,
        "can_reclaim": handover.may_reclaim(table, digest),
    }


@operation("POST", "/api/tables/{table_id}/reclaim")
def reclaim(table_id: str, body: OldToken, backend: Backend) -> Welcome:
    """Take back a seat that the others gave away. Its old token works again."""
    digest, beside = tokens.digest(body.token), body.digests_beside()
    table = backend.tables.change(table_id, lambda t: handover.reclaim(t, digest, beside))
    _move_at_other_tables(backend.tables, table, digest, beside)
    return _welcome(backend, table, body.token)


@operation("POST", "/api/summaries")
def summaries(body: HeldSeats, tables: Tables, workers: Workers, lang: str) -> Summaries:
    """Many of your tables at once, without their cards.

    At most 200 `{id, token}`, answered in order: null if gone, no longer yours, or `unreadable`.
    """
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


def _move_at_other_tables(tables: Tables, table: Table, digest: str, beside: frozenset[str]) -> None:
    """Rematches share tokens, so a seat moves there too. From one not yet begun, also at the game before.

    If storage fails on the way, the client is told so, and its resend finishes the job.
    """
    follow = partial(handover.follow, moved=table.seats[table.seat_of(digest)], beside=beside)
    if table.previous and table.phase == "waiting":
        with suppress(Missing):
            tables.change(table.previous, follow)
    with suppress(Missing):
        while table.rematch:
            table = tables.change(table.rematch, follow)
