"""The operations that only a server has, and that are no part of the game's API."""

from contextlib import suppress
from ipaddress import ip_address

from cassino.api.dispatch import Reply
from cassino.api.operations.general import server
from cassino.api.registry import operation
from cassino.server.http.backend import NodeBackend
from cassino.server.http.exchange import Exchange
from cassino.server.node import Settings
from cassino.tables.refusal import Forbidden, Missing

_PROXY_HEADERS = {
    b"forwarded",
    b"via",
    b"x-forwarded-for",
    b"x-forwarded-host",
    b"x-forwarded-proto",
    b"x-real-ip",
}


@operation("GET", "/host.json")
def host(backend: NodeBackend) -> dict[str, object]:
    """In place of the static site's own file: tells the page that a server is behind it."""
    settings = backend.node.settings
    if not settings.static_site:
        raise Missing("not_found")
    return {
        "friends": True,
        "share_url": settings.share_url,
        "other_urls": settings.other_urls,
        "limits": server(backend.about)["limits"],
    }


@operation("GET", "/metrics")
def metrics(backend: NodeBackend) -> Reply:
    """For Prometheus."""
    if not (backend.exchange and _may_read_metrics(backend.exchange, backend.node.settings)):
        raise Forbidden("metrics_private")
    return Reply(200, "text/plain; version=0.0.4", backend.node.monitor.metrics())


def _may_read_metrics(exchange: Exchange, settings: Settings) -> bool:
    scope = exchange.scope
    # nginx, unless told otherwise, adds no header, but it speaks HTTP/1.0.
    if _PROXY_HEADERS & exchange.headers.keys() or scope["http_version"] == "1.0":
        return False
    with suppress(ValueError):
        asker = ip_address(scope["client"][0])
        is_here = asker.is_loopback or asker == ip_address(scope["server"][0])
        by_public_name = settings.site.is_public_name(exchange.header(b"host").lower())
        return (is_here and not by_public_name) or any(asker in network for network in settings.metrics_from)
    return False
