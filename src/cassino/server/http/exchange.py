"""One request and its answer, over plain ASGI: a framework's objects would cost more than the move does."""

import json
from functools import lru_cache
from time import perf_counter

from starlette.types import Receive, Scope, Send

from cassino.api.dispatch import Reply
from cassino.i18n.phrases import choose_language
from cassino.server.limits import client_at
from cassino.server.monitor import Monitor
from cassino.server.work.turns import Abandoned
from cassino.tables.refusal import TooLarge

Headers = list[tuple[bytes, bytes]]

_LIMIT_STATUSES = {413, 429, 503}
_UNAVAILABLE_BY_A_LIMIT = {"busy", "server_full"}

language_of = lru_cache(256)(choose_language)


def client_of(scope: Scope) -> str:
    return client_at(scope["client"][0]) if scope.get("client") else ""


def is_a_limit(status: int, code: str) -> bool:
    return status in _LIMIT_STATUSES and (status != 503 or code in _UNAVAILABLE_BY_A_LIMIT)


class Exchange:
    """`route` is what the log and the metrics call it."""

    def __init__(self, scope: Scope, receive: Receive, send: Send, monitor: Monitor, always: Headers) -> None:
        self.scope = scope
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        self.client = client_of(scope)
        self.route = "other"
        self._receive = receive
        self._send = send
        self._monitor = monitor
        self._always = always
        self._began = perf_counter()

    def header(self, name: bytes) -> str:
        return self.headers.get(name, b"").decode("latin-1")

    @property
    def lang(self) -> str:
        return language_of(self.header(b"accept-language"))

    @property
    def token(self) -> str:
        scheme, _, token = self.header(b"authorization").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    @property
    def stated_length(self) -> int | None:
        """None for a body that comes in chunks."""
        return None if b"transfer-encoding" in self.headers else int(self.headers.get(b"content-length", 0))

    async def body(self, limit: int) -> bytes:
        """A body is JSON whatever it is labelled. The Origin check is what stops foreign forms."""
        if (self.stated_length or 0) > limit:
            raise TooLarge("body_too_large", size=limit)
        body, more = bytearray(), True
        while more:
            message = await self._receive()
            if message["type"] != "http.request":
                raise Abandoned
            body += message.get("body", b"")
            if len(body) > limit:
                raise TooLarge("body_too_large", size=limit)
            more = message.get("more_body", False)
        return bytes(body)

    async def gone(self) -> None:
        """Returns when the client has hung up."""
        while (await self._receive())["type"] != "http.disconnect":
            pass

    async def reply(self, reply: Reply) -> None:
        headers = [(b"content-type", _content_type(reply.media_type)), (b"cache-control", b"no-store")]
        if reply.headers:
            headers += [(name.encode(), value.encode("latin-1")) for name, value in reply.headers.items()]
        if reply.status in _LIMIT_STATUSES and is_a_limit(
            reply.status, code := json.loads(reply.text)["code"]
        ):
            self._monitor.refused(code, self.route, self.client)
        await self.answer(reply.status, headers, reply.text.encode())

    async def answer(self, status: int, headers: Headers, content: bytes) -> None:
        self._monitor.answered(self.route, status, perf_counter() - self._began)
        length = [] if status == 304 else [(b"content-length", b"%d" % len(content))]
        start = {"type": "http.response.start", "status": status, "headers": headers + length + self._always}
        await self._send(start)
        await self._send({"type": "http.response.body", "body": content})


@lru_cache
def _content_type(media_type: str) -> bytes:
    return (f"{media_type}; charset=utf-8" if media_type.startswith("text/") else media_type).encode()
