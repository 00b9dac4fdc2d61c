"""Where the server listens, and its addresses."""

import errno
import json
import os
import socket
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from ipaddress import IPv4Network, IPv6Network, ip_network

from cassino.core.errors import CassinoError
from cassino.i18n.text import quoted

DEFAULT_PORT = 8421
_WILDCARDS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class PortTaken(CassinoError):
    """Another program listens there."""


def listen(host: str, port: int) -> socket.socket:
    """Never on another port than the one asked for: browsers keep a person's games by address."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise PortTaken("cannot_listen.taken", port=str(port)) from None
        cause = os.strerror(number) if number > 0 else str(error)
        raise CassinoError("cannot_listen", host=quoted(host), port=str(port), cause=cause) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Let go of a peer that takes nothing of what is sent.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
    return listener


def is_cassino_at(host: str, port: int) -> bool:
    """Whether what listens at this machine's own port is a Cassino server."""
    with (
        suppress(OSError, HTTPException, ValueError, TypeError),
        closing(HTTPConnection(host, port, 3)) as asking,
    ):
        asking.request("GET", "/api/server")
        return {"levels", "default_level", "share_url"} <= set(json.loads(asking.getresponse().read(65536)))
    return False


def network_of(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text.strip(), strict=False)
    except ValueError:
        raise CassinoError("bad_network", text=quoted(text)) from None


def loopback_for(host: str) -> str:
    """Where this machine reaches a server that listens on `host`."""
    return _WILDCARDS.get(host, host)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def allow_open_files(count: int) -> None:
    """Each socket is an open file, and the usual allowance of 256 or 1,024 is too few."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
