"""The waiting room, and seats whose people are away."""

from typing import Any

from fastapi import APIRouter, Response

from cassino.api.bodies import Body, Name, Offer, level_named
from cassino.server.http.dependencies import Language, Seated, ThisNode
from cassino.server.http.routes.turns import state_answer
from cassino.tables import seating, tokens
from cassino.tables.table import Table

router = APIRouter(prefix="/api/tables/{table_id}")


class Assignment(Body):
    player: str


class Swap(Body):
    seats: tuple[int, int]


class Adjustment(Body):
    name: Name | None = None
    hints: bool | None = None
    partnerships: bool | None = None


class OneSeat(Body):
    seat: int


@router.put("/seats/{number}")
async def assign(number: int, body: Assignment, seated: Seated, lang: Language) -> Response:
    level = level_named(body.player, people=("human",))
    await seated.change(lambda table, seat: seating.assign(table, seat, number, level))
    return await state_answer(seated, lang)


@router.post("/swap")
async def swap(body: Swap, seated: Seated, lang: Language) -> Response:
    await seated.change(lambda table, seat: seating.swap(table, seat, *body.seats))
    return await state_answer(seated, lang)


@router.post("/start")
async def start(body: Offer, seated: Seated, lang: Language) -> Response:
    await seated.change(lambda table, seat: seating.start(table, seat, body.randomness))
    return await state_answer(seated, lang)


@router.post("/leave")
async def leave(seated: Seated) -> dict[str, Any]:
    await seated.change(seating.leave)
    return {}


@router.patch("")
async def adjust(body: Adjustment, seated: Seated, lang: Language) -> Response:
    await seated.change(
        lambda table, seat: seating.adjust(table, seat, body.name, body.hints, body.partnerships)
    )
    return await state_answer(seated, lang)


@router.post("/stand-in")
async def stand_in(body: OneSeat, seated: Seated, node: ThisNode, lang: Language) -> Response:
    def if_away(table: Table, seat: int) -> Table:
        long_away = [presence.can_stand_in for presence in seated.room.attendance.by_seat(table)]
        return seating.stand_in(table, seat, body.seat, long_away)

    await node.service.read_presence([seated.room])
    await seated.change(if_away)
    return await state_answer(seated, lang)


@router.post("/take-back")
async def take_back(seated: Seated, lang: Language) -> Response:
    await seated.change(seating.take_back)
    return await state_answer(seated, lang)


@router.post("/transfer")
async def transfer(seated: Seated) -> dict[str, Any]:
    code = tokens.new_token()
    await seated.change(lambda table, seat: seating.offer_transfer(table, seat, tokens.digest(code)))
    return {"code": code, "expires_in": seating.TRANSFER_SECONDS}
