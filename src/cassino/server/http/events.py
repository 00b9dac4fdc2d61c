"""The WebSocket: a seat's or a watcher's state at once, and after each change."""

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from greenback import with_portal_run_sync
from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from cassino.api.bodies import Body
from cassino.api.dispatch import encode
from cassino.api.errors import TimedOut, error_json, status_of
from cassino.api.shapes.state import state_json
from cassino.api.shapes.views import CROWDED
from cassino.api.viewer import Viewer
from cassino.core.errors import CassinoError
from cassino.server.http.backend import NodeBackend
from cassino.server.http.exchange import client_of, is_a_limit, language_of
from cassino.server.live.presence import device_of
from cassino.server.live.room import Mailbox, Shown
from cassino.server.node import Node
from cassino.tables.refusal import Conflict, TooMany, UnknownToken
from cassino.tables.table import Table

_HELLO_SECONDS = 10
_SEND_SECONDS = 30

PATH = "/api/tables/{table_id}/events"
ROUTE = "socket"  # As the log and the metrics call any.


class Hello(Body):
    token: str
    lang: str | None = None
    presence: bool = False


async def follow(node: Node, socket: WebSocket) -> None:
    table_id, backend = socket.path_params["table_id"], NodeBackend(node, client_of(socket.scope))
    lang = language_of(socket.headers.get("accept-language", ""))
    with suppress(WebSocketDisconnect, TimeoutError):
        await socket.accept()
        try:
            with _counted(node, client_of(socket.scope)):
                hello = await _hello(socket)
                lang = language_of(hello.lang) if hello.lang else lang
                viewer = await with_portal_run_sync(Viewer.by_token, backend, table_id, hello.token)
                await node.service.try_read_presence(backend.tables.room(table_id))
                await _Stream(socket, node, backend, viewer, lang, hello.presence).run()
        except CassinoError as error:
            if is_a_limit(status_of(error), error.code):
                node.monitor.refused(error.code, ROUTE, client_of(socket.scope))
            await _send(socket, json.dumps({"type": "error", **error_json(error, lang)}))
            await socket.close(4000 + status_of(error))


class _Stream:
    def __init__(
        self, socket: WebSocket, node: Node, backend: NodeBackend, viewer: Viewer, lang: str, presence: bool
    ) -> None:
        self._socket = socket
        self._node = node
        self._backend = backend
        self._room = backend.tables.room(viewer.table.id)
        self._mailbox = Mailbox(viewer.token_digest, self._room.table)
        self._device = device_of(viewer.table, viewer.seat)
        self._is_watcher = viewer.seat is None
        self._lang = lang
        self._wants_presence = presence

    async def run(self) -> None:
        room = self._room
        self._make_room()
        room.mailboxes.append(self._mailbox)
        room.attendance.connect(self._device)
        room.announce_presence()
        tasks = [asyncio.create_task(self._write()), asyncio.create_task(self._read())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            room.mailboxes.remove(self._mailbox)
            room.attendance.disconnect(self._device)
            room.used = time.monotonic()
        raise next(filter(None, [task.exception() for task in done]))

    def _make_room(self) -> None:
        room, limits = self._room, self._node.limits
        own = [m for m in room.mailboxes if m.token_digest == self._mailbox.token_digest and not m.ending]
        if self._is_watcher:
            if sum(m.token_digest in room.table.watch_links for m in room.mailboxes) >= limits.table_watchers:
                raise TooMany("too_many_sockets.watchers", count=limits.table_watchers)
        elif len(own) >= limits.seat_sockets:
            # The oldest is likely dead since a tunnel, and must not keep its owner out.
            own[0].end(Conflict("too_many_sockets"))

    async def _write(self) -> None:
        room, mailbox = self._room, self._mailbox
        shown = room.attendance.at(room.table)
        while not mailbox.ending:
            mailbox.stirred.clear()
            if mailbox.unsent:
                _, _, shown, state = await self._shown(mailbox.unsent.popleft())
                await _send(self._socket, encode(state))
            elif self._wants_presence and (presence := room.attendance.at(room.table)) != shown:
                seats, watched = shown = presence
                news = {"type": "presence", "seats": [seat._asdict() for seat in seats], "watched": watched}
                await _send(self._socket, json.dumps(news))
            else:
                await mailbox.stirred.wait()
        raise mailbox.ending

    async def _shown(self, table: Table) -> Shown:
        made, self._mailbox.made = self._mailbox.made, None
        seat = table.viewpoint_of(self._mailbox.token_digest)
        if made and made.table is table and made.lang == self._lang:
            return made
        presence = self._room.attendance.at(table)
        if table.hand and len(table.hand.position.table) > CROWDED:  # Only then does it wait for a thread.
            state = await with_portal_run_sync(state_json, self._backend, table, seat, self._lang)
        else:
            state = state_json(self._backend, table, seat, self._lang)
        return Shown(table, self._lang, presence, state)

    async def _read(self) -> None:
        while True:
            message = await _receive(self._socket)
            if not self._node.seat_rate.allows(self._mailbox.token_digest):
                raise TooMany("too_many_requests")
            with suppress(ValueError, RecursionError):
                if json.loads(message) == {"type": "ping"}:
                    await _send(self._socket, '{"type":"pong"}')


@contextmanager
def _counted(node: Node, client: str) -> Iterator[None]:
    if node.sockets[client] >= node.limits.client_sockets or node.sockets.total() >= node.limits.node_sockets:
        raise TooMany("too_many_sockets")
    node.sockets[client] += 1
    try:
        yield
    finally:
        node.sockets[client] -= 1
        if not node.sockets[client]:
            del node.sockets[client]


async def _hello(socket: WebSocket) -> Hello:
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            return Hello.model_validate_json(await _receive(socket))
    except TimeoutError:
        raise TimedOut("bad_token.hello") from None
    except ValidationError:
        raise UnknownToken("bad_token.hello") from None


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


async def _send(socket: WebSocket, text: str) -> None:
    """Sending waits only when the client has stopped reading, and then it is dropped."""
    if WebSocketState.DISCONNECTED in (socket.application_state, socket.client_state):
        raise WebSocketDisconnect
    async with asyncio.timeout(_SEND_SECONDS):
        await socket.send_text(text)
