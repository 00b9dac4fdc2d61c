"""The ASGI application: the API, the socket and the page's files, behind the guard."""

from functools import partial

from greenback import with_portal_run_sync
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Router, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from cassino.api import dispatch, registry
from cassino.core.errors import CassinoError
from cassino.server.http import events, files
from cassino.server.http.desk import NodeDesk
from cassino.server.http.guard import Guard, client_of, language_of, response_for
from cassino.server.node import Node


def create_app(node: Node) -> ASGIApp:
    list(registry.operations())  # Imported now, so that no request waits for it.
    sockets = Router(
        [WebSocketRoute(events.PATH, partial(events.follow, node))],
        redirect_slashes=False,
        lifespan=lambda _: node.running(),
    )

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        answer = await _answer(node, Request(scope, receive)) if scope["type"] == "http" else sockets
        await answer(scope, receive, send)

    return Guard(app, node.settings.site, node.client_rate, node.limits.body_bytes)


async def _answer(node: Node, request: Request) -> Response:
    path, lang = request.scope["path"], language_of(request.headers.get("accept-language", ""))
    method = "GET" if request.method == "HEAD" else request.method
    try:
        if file := files.answer(method, path, request.headers):
            return file
    except CassinoError as error:
        return response_for(dispatch.refusing(error, lang))
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    body = None if method == "GET" else await request.body()
    asked = dispatch.Request(method, path, body, token.strip() if scheme.lower() == "bearer" else "", lang)
    return response_for(
        await with_portal_run_sync(dispatch.dispatch, NodeDesk(node, client_of(request.scope)), asked)
    )
