"""What every request and socket passes first: Host, Origin, rate and size. And the security headers."""

import asyncio
from collections import Counter
from functools import lru_cache

from cassino.api.errors import TimedOut
from cassino.api.registry import Operation
from cassino.server.http.exchange import Exchange
from cassino.server.node import Node
from cassino.tables.refusal import TooMany

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data: blob:; font-src 'self'; media-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_ENGINE_POLICY = _POLICY.replace("script-src 'self'", "script-src 'self' 'wasm-unsafe-eval'")
# A larger body is an upload. A client may send only so many at once, each in so long.
SMALL_BODY_BYTES = 16 * 1024
_UPLOADS_A_CLIENT = 64
_UPLOAD_SECONDS = 120


class Guard:
    def __init__(self, node: Node) -> None:
        policy = _ENGINE_POLICY if node.settings.static_site else _POLICY
        self.headers = [
            (b"content-security-policy", policy.encode()),
            (b"x-content-type-options", b"nosniff"),
            (b"referrer-policy", b"same-origin"),
        ]
        self._node = node
        self._check_site = lru_cache(64)(self._check_site_anew)
        self._uploads: Counter[str] = Counter()

    def admit(self, exchange: Exchange) -> None:
        header = exchange.headers.get
        by_tls = exchange.scope.get("scheme") in ("https", "wss")  # Uvicorn's reading of X-Forwarded-Proto.
        self._check_site(header(b"host", b""), header(b"origin"), header(b"x-forwarded-host"), by_tls)
        if not self._node.client_rate.allows(exchange.client):
            raise TooMany("too_many_requests")

    async def read_body(self, exchange: Exchange, operation: Operation) -> bytes:
        limits, length = self._node.limits, exchange.stated_length
        limit = max(limits.body_bytes, limits.record_body_bytes * _takes_a_record(operation.request))
        if length is not None and length <= SMALL_BODY_BYTES:
            return await exchange.body(limit)
        if self._uploads[exchange.client] >= _UPLOADS_A_CLIENT:
            raise TooMany("too_many_requests")
        self._uploads[exchange.client] += 1
        try:
            async with asyncio.timeout(_UPLOAD_SECONDS):
                return await exchange.body(limit)
        except TimeoutError:
            raise TimedOut("slow_body") from None
        finally:
            self._uploads -= Counter([exchange.client])

    def _check_site_anew(
        self, host: bytes, origin: bytes | None, forwarded: bytes | None, by_tls: bool
    ) -> None:
        proxied_host = _text(forwarded or host) if by_tls else None
        self._node.settings.site.check(_text(host), None if origin is None else _text(origin), proxied_host)


@lru_cache(None)
def _takes_a_record(body: type | None) -> bool:
    return bool({"record", "file"} & getattr(body, "model_fields", {}).keys())


def _text(header: bytes) -> str:
    return header.decode("latin-1").lower()
