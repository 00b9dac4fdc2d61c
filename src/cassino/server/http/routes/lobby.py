"""Opening a table and getting a seat at one: the routes that need no token."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request
from pydantic import Field

from cassino.api.bodies import Body, Count, Key, Name, Randomness, RulesBody, level_named
from cassino.api.shapes.state import next_commitment, summary_json
from cassino.core.game.terms import Terms
from cassino.server.http.dependencies import Language, Tables, ThisNode
from cassino.server.live.room import Room
from cassino.tables import documents, playing, seating, tokens
from cassino.tables.refusal import Refusal
from cassino.tables.table import Seat, Table

router = APIRouter(prefix="/api")


class NewTable(RulesBody):
    seats: list[str]
    target: Count | None = None
    hands: Count | None = None
    partnerships: bool | None = None
    name: Name = ""
    names: list[Name | None] = Field(default=[], max_length=4)
    hints: bool = False
    start: Literal["full", "host"] = "full"


class Invited(Body):
    invite: str


class Joining(Invited):
    name: Name = ""
    randomness: Randomness = None
    key: Key = None


class Claim(Body):
    code: str
    key: Key = None


class HeldSeat(Body):
    id: str
    token: str


class HeldSeats(Body):
    tables: Annotated[list[HeldSeat], Field(max_length=200)]


@router.post("/tables", status_code=201)
async def create(body: NewTable, request: Request, tables: Tables) -> dict[str, Any]:
    terms = Terms(body.rules(), len(body.seats), body.partnerships, body.target, body.hands)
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
        seating.new_table(terms, seats, tokens.digest(invite), body.start, body.hints)
    )
    await tables.open(request, table)
    return {
        "id": table.id,
        "seat": host,
        "token": held[host],
        "invite": invite,
        "tokens": [held.get(number) for number in range(len(seats))],
    }


@router.post("/tables/{table_id}/preview")
async def preview(table_id: str, body: Invited, node: ThisNode, lang: Language) -> dict[str, Any]:
    table = (await node.service.room(table_id)).table
    seating.check_invite(table, tokens.digest(body.invite))
    return {**summary_json(table, None, lang), "next_commitment": next_commitment(table)}


@router.post("/tables/{table_id}/join")
async def join(table_id: str, body: Joining, node: ThisNode) -> dict[str, Any]:
    room = await node.service.room(table_id, fresh=False)
    token = tokens.token_for(body.invite, body.key)
    invite, digest = tokens.digest(body.invite), tokens.digest(token)
    table = await node.service.change(
        room, lambda t: seating.join(t, invite, digest, body.name, body.randomness)
    )
    return _welcome(room, table, token)


@router.post("/tables/{table_id}/claim")
async def claim(table_id: str, body: Claim, node: ThisNode) -> dict[str, Any]:
    room = await node.service.room(table_id)
    token = tokens.token_for(body.code, body.key)
    code, digest = tokens.digest(body.code), tokens.digest(token)
    old_digest = seating.token_on_offer(room.table, code)
    table = await node.service.change(room, lambda t: seating.claim(t, code, digest))
    if old_digest:
        await node.service.change_rematches(table, lambda t: seating.hand_over(t, old_digest, digest))
    return _welcome(room, table, token)


@router.post("/summaries")
async def summaries(body: HeldSeats, node: ThisNode, lang: Language) -> dict[str, Any]:
    ids = [held.id for held in body.tables if tokens.could_be_id(held.id)]
    rows = await node.service.store.tables(ids)
    found = await node.workers.run(
        lambda: {row.id: documents.read_table(row, for_summary=True) for row in rows}
    )

    def summary(held: HeldSeat) -> dict[str, Any] | None:
        table = found.get(held.id)
        seat = table.find_seat(tokens.digest(held.token)) if table else None
        return None if table is None or seat is None else summary_json(table, seat, lang)

    return {"tables": [summary(held) for held in body.tables]}


def _welcome(room: Room, table: Table, token: str) -> dict[str, Any]:
    seat = table.seat_of(tokens.digest(token))
    room.attendance.touch(table.seats[seat].device)
    return {"seat": seat, "token": token}
