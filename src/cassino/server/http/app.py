"""The ASGI application: the API, the socket and the page's files, behind the guard."""

from asyncio import CancelledError
from functools import partial

from greenback import with_portal_run_sync
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Router, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from cassino.api import dispatch, registry
from cassino.core.errors import CassinoError
from cassino.server.http import events, files
from cassino.server.http.backend import NodeBackend
from cassino.server.http.guard import Guard, client_of, language_of, response_for
from cassino.server.node import Node
from cassino.tables.refusal import Unavailable


def create_app(node: Node) -> ASGIApp:
    record_paths = {each.path for each in registry.operations() if _takes_a_record(each)}
    sockets = Router(
        [WebSocketRoute(events.PATH, partial(events.follow, node))],
        redirect_slashes=False,
        lifespan=lambda _: node.running(),
    )

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        answer = await _answer(node, Request(scope, receive)) if scope["type"] == "http" else sockets
        await answer(scope, receive, send)

    def body_limit(path: str) -> int:
        limits = node.limits
        return max(limits.body_bytes, limits.record_body_bytes * (path in record_paths))

    return Guard(app, node.settings.site, node.client_rate, body_limit, bool(node.settings.static_site))


def _takes_a_record(operation: registry.Operation) -> bool:
    return bool(operation.request and {"record", "file"} & operation.request.model_fields.keys())


async def _answer(node: Node, request: Request) -> Response:
    path, lang = request.scope["path"], language_of(request.headers.get("accept-language", ""))
    method = "GET" if request.method == "HEAD" else request.method
    try:
        if file := files.answer(node.settings, method, path, request.headers):
            return file
    except CassinoError as error:
        return response_for(dispatch.refusing(error, lang))
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    body = None if method == "GET" else await request.body()
    asked = dispatch.Request(method, path, body, token.strip() if scheme.lower() == "bearer" else "", lang)
    try:
        reply = await with_portal_run_sync(
            dispatch.dispatch, NodeBackend(node, client_of(request.scope)), asked
        )
    except CancelledError:  # by uvicorn, which has waited long enough to stop
        reply = dispatch.refusing(Unavailable("stopping"), lang)
    return response_for(reply)
