"""What a route can ask for in its signature. All are coroutines, which FastAPI runs without a thread."""

from typing import Annotated

from fastapi import Depends, Request

from cassino.server.http.access import SeatAccess, TableDesk
from cassino.server.http.guard import language_of
from cassino.server.node import Node
from cassino.server.workers import WorkerPool
from cassino.tables.refusal import TooMany


def request_language(request: Request) -> str:
    return language_of(request.headers.get("accept-language", ""))


async def authenticate(request: Request, *, fresh: bool) -> SeatAccess:
    node: Node = request.app.state.node
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    token = token.strip() if scheme.lower() == "bearer" else ""
    seated = await TableDesk(node).seated(request.path_params["table_id"], token, fresh=fresh)
    if not node.seat_rate.allows(seated.token_digest):
        raise TooMany("too_many_requests")
    seated.mark_present()
    return seated


async def _node(request: Request) -> Node:
    node: Node = request.app.state.node
    return node


async def _language(request: Request) -> str:
    return request_language(request)


async def _seated(request: Request) -> SeatAccess:
    return await authenticate(request, fresh=True)


async def _tables(request: Request) -> TableDesk:
    return TableDesk(await _node(request))


async def _workers(request: Request) -> WorkerPool:
    return (await _node(request)).workers


ThisNode = Annotated[Node, Depends(_node)]
Language = Annotated[str, Depends(_language)]
Seated = Annotated[SeatAccess, Depends(_seated)]
Tables = Annotated[TableDesk, Depends(_tables)]
Workers = Annotated[WorkerPool, Depends(_workers)]
