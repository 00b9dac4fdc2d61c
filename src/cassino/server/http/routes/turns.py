"""The three routes of every turn. They are plain Starlette routes, which cost a third less than FastAPI's."""

import json
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cassino.api.bodies import Body, Selection, refusal_for
from cassino.api.shapes.views import selection_json
from cassino.server.http.access import SeatAccess
from cassino.server.http.dependencies import authenticate, request_language
from cassino.server.live.states import off_loop_if_crowded
from cassino.tables.refusal import Malformed

B = TypeVar("B", bound=Body)


class MoveSent(Body):
    move: str
    version: int


async def state_answer(seated: SeatAccess, lang: str) -> Response:
    return Response(await seated.state(lang), media_type="application/json")


async def state(request: Request) -> Response:
    return await state_answer(await authenticate(request, fresh=True), request_language(request))


async def move(request: Request) -> Response:
    seated = await authenticate(request, fresh=False)  # The compare-and-swap spares a read.
    sent = await _body(request, MoveSent)
    await seated.move(sent.move, sent.version)
    return await state_answer(seated, request_language(request))


async def options(request: Request) -> Response:
    view = (await authenticate(request, fresh=True)).view()
    selection, lang = await _body(request, Selection), request_language(request)
    answer = await off_loop_if_crowded(view, lambda: selection_json(view, selection, lang))
    return Response(to_json(answer), media_type="application/json")


async def _body(request: Request, model: type[B]) -> B:
    try:
        return model.model_validate(json.loads(await request.body()))
    except ValidationError as error:
        fault = error.errors()[0]
        raise refusal_for(fault, fault["loc"]) from None
    except (ValueError, RecursionError):
        raise Malformed("bad_json") from None


routes = [
    Route("/api/tables/{table_id}/moves", move, methods=["POST"]),
    Route("/api/tables/{table_id}/options", options, methods=["POST"]),
    Route("/api/tables/{table_id}", state, methods=["GET"]),
]
