"""Where the server listens, and its addresses."""

import errno
import os
import socket
from contextlib import suppress

from cassino.core.errors import CassinoError
from cassino.i18n.text import quoted

DEFAULT_PORT = 8421
# Browsers keep a person's games by port, so after the default come the same few ports, then any.
_FALLBACK_PORTS = (*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0)
_WILDCARDS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. With no port named, the default or else another that is free."""
    for candidate in _FALLBACK_PORTS if port is None else (port,):
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listener = socket.create_server((host, candidate), family=family, backlog=2048)
        except (OSError, UnicodeError, TypeError) as error:
            number = getattr(error, "errno", None) or 0
            if number != errno.EADDRINUSE:
                cause = os.strerror(number) if number > 0 else str(error)
                raise CassinoError("cannot_listen", host=quoted(host), port=candidate, cause=cause) from None
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if hasattr(socket, "TCP_USER_TIMEOUT"):  # Let go of a peer that takes nothing of what is sent.
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
            return listener
    raise CassinoError("cannot_listen.taken", port=str(port))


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
