"""A seat's moves, and the finished hands."""

from typing import Any

from fastapi import APIRouter, Request, Response

from cassino.server import playing, seating
from cassino.server.access import SeatAccess
from cassino.server.bodies import Body, Offer, Selection
from cassino.server.dependencies import Language, Seated, ThisNode, authenticate, request_language
from cassino.server.shapes import off_loop_if_crowded, replay_json, result_json, selection_json

router = APIRouter(prefix="/api/tables/{table_id}")


class AtVersion(Body):
    version: int


class MoveSent(AtVersion):
    move: str


async def state_answer(seated: SeatAccess, lang: str) -> Response:
    return Response(await seated.state(lang), media_type="application/json")


@router.post("/moves")
async def move(body: MoveSent, request: Request) -> Response:
    seated = await authenticate(request, fresh=False)  # The compare-and-swap spares a read.
    await seated.move(body.move, body.version)
    return await state_answer(seated, request_language(request))


@router.get("")
async def state(request: Request) -> Response:
    return await state_answer(await authenticate(request, fresh=True), request_language(request))


@router.post("/options")
async def options(body: Selection, seated: Seated, lang: Language) -> dict[str, Any]:
    view = seated.view()
    return await off_loop_if_crowded(view, lambda: selection_json(view, body, lang))


@router.post("/ready")
async def ready(body: Offer, seated: Seated, lang: Language) -> Response:
    await seated.change(lambda table, seat: playing.ready(table, seat, body.randomness))
    return await state_answer(seated, lang)


@router.post("/undo")
async def undo(body: AtVersion, seated: Seated, lang: Language) -> Response:
    await seated.change(lambda table, seat: playing.undo(table, seat, body.version))
    return await state_answer(seated, lang)


@router.post("/rematch")
async def rematch(body: Offer, seated: Seated, node: ThisNode) -> dict[str, str]:
    await seated.change(seating.ask_rematch)
    again = SeatAccess(node, await node.service.room(str(seated.table.rematch)), seated.token_digest)
    again.mark_present()
    await again.change(
        lambda table, seat: playing.ready(table, seat, body.randomness) if table.phase == "waiting" else table
    )
    return {"id": again.table_id}


@router.get("/hands")
async def hands(seated: Seated) -> dict[str, Any]:
    return {"hands": [result_json(finished) for finished in await seated.finished_hands()]}


@router.get("/hands/{index}")
async def hand(index: int, seated: Seated, lang: Language) -> dict[str, Any]:
    return replay_json(await seated.finished_hand(index), seated.names(lang), lang)


@router.get("/record")
async def record(seated: Seated, lang: Language) -> Response:
    disposition = f'attachment; filename="cassino-{seated.table_id}.txt"'
    return Response(str(await seated.record(lang)), 200, {"content-disposition": disposition}, "text/plain")
