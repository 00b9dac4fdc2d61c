"""The ASGI application: the operations, the sockets and the page's files, behind the guard."""

from asyncio import CancelledError
from contextlib import suppress
from functools import lru_cache, partial

from greenback import with_portal_run_sync
from starlette.routing import Router, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from cassino.api.backend import Backend
from cassino.api.clubs.operations import club_operations
from cassino.api.clubs.settling import settle
from cassino.api.dispatch import Reply, Request, dispatch, encode, perform, refusing
from cassino.api.registry import Operation, find, operations, operations_of
from cassino.core.errors import CassinoError
from cassino.server.http import events, files, openapi, own_routes
from cassino.server.http.backend import NodeBackend
from cassino.server.http.exchange import Exchange
from cassino.server.http.guard import SMALL_BODY_BYTES, Guard
from cassino.server.node import Node
from cassino.server.storage import clubs
from cassino.tables.refusal import Missing, Refusal, TooMany, Unavailable


def create_app(node: Node) -> ASGIApp:
    return _App(node)


class _App:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._guard = Guard(node)
        self._operations = [
            *operations(),
            *club_operations(),
            *operations_of(openapi.__name__),
            *operations_of(own_routes.__name__),
        ]
        self._sockets = Router(
            [WebSocketRoute(events.PATH, partial(events.follow, node))],
            redirect_slashes=False,
            lifespan=lambda _: node.running(partial(_settle_clubs, node)),
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._sockets(scope, receive, send)
            return
        exchange = Exchange(scope, receive, send, self._node.monitor, self._guard.headers)
        if scope["type"] == "http":
            await self._serve(exchange)
        elif self._admits_socket(exchange):
            await self._sockets(scope, receive, send)
        else:
            await send({"type": "websocket.close"})  # Before the handshake, this answers 403.

    def _admits_socket(self, exchange: Exchange) -> bool:
        try:
            self._guard.admit(exchange)
        except CassinoError as error:
            if isinstance(error, TooMany):
                self._node.monitor.refused(error.code, events.ROUTE, exchange.client)
            return False
        return True

    async def _serve(self, exchange: Exchange) -> None:
        try:
            self._guard.admit(exchange)
            answer = await self._answer(exchange)
        except CassinoError as error:
            answer = refusing(error, exchange.lang)
        except CancelledError:  # by uvicorn, which has waited long enough to stop
            answer = refusing(Unavailable("stopping"), exchange.lang)
        await (exchange.reply(answer) if isinstance(answer, Reply) else answer.send(exchange))

    async def _answer(self, exchange: Exchange) -> Reply | files.Asset:
        node, method, path = self._node, exchange.scope["method"], exchange.scope["path"]
        method = "GET" if method == "HEAD" else method
        try:
            operation, in_path = find(method, path, self._operations)
        except Missing:
            if path.startswith("/api/"):
                raise
            exchange.route = "files"
            return files.page_file(node.settings.static_site, method, path)
        exchange.route = f"{method} {operation.path}"
        if operation.constant:
            return _constant(operation, **in_path)
        body = None if method == "GET" else await self._guard.read_body(exchange, operation)
        request = Request(method, path, body, exchange.token, exchange.lang)
        if operation.stands_alone and (operation.heavy or len(body or b"") > SMALL_BODY_BYTES):
            return await node.processes.run(
                exchange.client, exchange.gone, partial(dispatch, Backend(), request)
            )
        if not operation.needs_token:
            await node.turnstile.pass_through(exchange.client)
        backend = NodeBackend(node, exchange.client, exchange)
        return await with_portal_run_sync(perform, operation, in_path, backend, request)


async def _settle_clubs(node: Node) -> None:
    """Counts results and ends rounds, though no member is looking."""
    for club_id in await node.clubs.read(clubs.due):
        with suppress(Refusal):  # One club's trouble does not hold up the next.
            live = await node.clubs.newest(club_id)
            await with_portal_run_sync(settle, NodeBackend(node, client=""), live.club)


@lru_cache
def _constant(operation: Operation, **in_path: str) -> files.Asset:
    return files.Asset.of(encode(operation.function(**in_path)).encode(), ".json")
