"""The ASGI application: the routes behind the guard, with every error in one shape."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from cassino.api.bodies import refusal_for
from cassino.api.errors import OwnFault, WrongMethod, error_json, status_of
from cassino.core.errors import CassinoError
from cassino.server.http.dependencies import request_language
from cassino.server.http.guard import Guard, refusal_headers
from cassino.server.http.routes import coach, events, files, general, hands, learn, lobby, seats, turns
from cassino.server.node import Node
from cassino.tables.refusal import Malformed, Missing

ROUTERS = [module.router for module in (events, hands, lobby, seats, general, files, coach, learn)]


def create_app(node: Node) -> ASGIApp:
    app = FastAPI(
        routes=[*turns.routes], lifespan=lambda _: node.running(), openapi_url=None, redirect_slashes=False
    )
    app.state.node = node
    for router in ROUTERS:
        app.include_router(router)
    for kind in (CassinoError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer_error)
    return Guard(app, node.settings.site, node.client_rate, node.limits.body_bytes)


async def _answer_error(request: Request, error: Exception) -> Response:
    refusal = _as_refusal(error)
    headers = refusal_headers(refusal)
    return JSONResponse(error_json(refusal, request_language(request)), status_of(refusal), headers)


def _as_refusal(error: Exception) -> CassinoError:
    if isinstance(error, CassinoError):
        return error
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        return refusal_for(fault, fault["loc"][1:])
    if isinstance(error, HTTPException):
        known = {400: Malformed("bad_json"), 405: WrongMethod("wrong_method")}
        return known.get(error.status_code, Missing("not_found"))
    return OwnFault("server_fault")
