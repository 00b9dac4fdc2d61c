"""What every request passes first: Host, Origin, rate and size. It also adds the security headers."""

from collections.abc import Callable
from functools import lru_cache

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cassino.api.dispatch import Reply, refusing
from cassino.i18n.phrases import choose_language
from cassino.server.limits import RateLimiter
from cassino.server.site import Site
from cassino.tables.refusal import Refusal, TooLarge, TooMany

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data: blob:; font-src 'self'; media-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_ENGINE_POLICY = _POLICY.replace("script-src 'self'", "script-src 'self' 'wasm-unsafe-eval'")
_SECURITY_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_NO_STORE = (b"cache-control", b"no-store")

language_of = lru_cache(256)(choose_language)


def client_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


def response_for(reply: Reply) -> Response:
    return Response(reply.text, reply.status, reply.headers, reply.media_type)


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        site: Site,
        rate: RateLimiter,
        body_limit: Callable[[str], int],
        serves_engine: bool,
    ) -> None:
        self._app = app
        policy = _ENGINE_POLICY if serves_engine else _POLICY
        self._headers = [(b"content-security-policy", policy.encode()), *_SECURITY_HEADERS]
        self._check_site = lru_cache(64)(site.check)
        self._rate = rate
        self._body_limit = body_limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = dict(scope["headers"])

        async def secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = message["headers"]
                cached = any(name == b"cache-control" for name, _ in own)
                message["headers"] = [*own, *self._headers, *([] if cached else [_NO_STORE])]
            await send(message)

        try:
            host = _text(headers, b"host") or ""
            by_tls = scope.get("scheme") in ("https", "wss")  # Uvicorn's reading of X-Forwarded-Proto.
            proxied_host = (_text(headers, b"x-forwarded-host") or host) if by_tls else None
            self._check_site(host, _text(headers, b"origin"), proxied_host)
            if not self._rate.allows(client_of(scope)):
                raise TooMany("too_many_requests")
            if scope["type"] == "http" and scope["method"] not in ("GET", "HEAD"):
                body = await self._read_body(headers, receive, self._body_limit(scope["path"]))
                if body is None:
                    return None
                receive = _replay(body, receive)
        except Refusal as refusal:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})  # Before the handshake, this answers 403.
            lang = language_of(_text(headers, b"accept-language"))
            return await response_for(refusing(refusal, lang))(scope, receive, secured)
        return await self._app(scope, receive, secured)

    async def _read_body(self, headers: dict[bytes, bytes], receive: Receive, limit: int) -> bytes | None:
        """None if the client left before sending it all.

        A body is JSON whatever it is labelled. The Origin check is what stops foreign forms.
        """
        body = bytearray()
        more = True
        while max(len(body), int(headers.get(b"content-length", 0))) <= limit:
            if not more:
                return bytes(body)
            message = await receive()
            if message["type"] != "http.request":
                return None
            body += message.get("body", b"")
            more = message.get("more_body", False)
        raise TooLarge("body_too_large", size=limit)


def _text(headers: dict[bytes, bytes], name: bytes) -> str | None:
    return headers[name].decode("latin-1").lower() if name in headers else None


def _replay(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replayed() -> Message:
        return unread.pop() if unread else await receive()

    return replayed
