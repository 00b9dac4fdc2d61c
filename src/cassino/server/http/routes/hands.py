"""From one hand to the next, and the hands that are finished."""

from typing import Any

from fastapi import APIRouter, Response

from cassino.api.bodies import Body, Offer
from cassino.api.shapes.results import replay_json, result_json
from cassino.server.http.access import SeatAccess
from cassino.server.http.dependencies import Language, Seated, ThisNode
from cassino.server.http.routes.turns import state_answer
from cassino.tables import playing, seating
from cassino.tables.refusal import Conflict, Missing, Refusal, UnknownToken

router = APIRouter(prefix="/api/tables/{table_id}")


class AtVersion(Body):
    version: int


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
    try:
        again = SeatAccess(node, await node.service.room(str(seated.table.rematch)), seated.token_digest)
    except Refusal as refusal:
        # These would tell the client that it has lost this table, when it has lost only the next.
        raise (
            Conflict("no_rematch.gone") if isinstance(refusal, UnknownToken | Missing) else refusal
        ) from None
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
