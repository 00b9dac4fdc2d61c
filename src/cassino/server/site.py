"""The Host and Origin check, which keeps other sites' pages from using this server through a browser."""

import ipaddress
import socket
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from cassino.core.errors import CassinoError
from cassino.i18n.text import quoted
from cassino.tables.refusal import Forbidden, Malformed

# Nobody can register these, so no foreign page can point one at this machine.
_PRIVATE_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal")


@dataclass(frozen=True)
class Site:
    listens_on: str = "127.0.0.1"
    public_origins: tuple[str, ...] = ()

    def check(self, host: str, origin: str | None, proxied_host: str | None) -> None:
        """`proxied_host` is the name that was asked for, if a trusted TLS proxy forwards this."""
        own_name = self._answers_to(_name_in(host))
        # A page that rebinds its own name to this machine reaches it only by http, as its Origin shows.
        # So behind TLS any name will do, until the owner names some.
        any_name = proxied_host is not None and not self.public_origins
        if not (own_name or any_name):
            raise Malformed("unknown_host")
        allowed = [None, *self.public_origins]
        allowed += [f"http://{host}", f"https://{host}"] if own_name else []
        allowed += [f"https://{proxied_host}"] if any_name else []
        if origin not in allowed:
            raise Forbidden("foreign_origin")

    def is_public_name(self, host: str) -> bool:
        return any(_name_in(host) == urlsplit(origin).hostname for origin in self.public_origins)

    def _answers_to(self, name: str) -> bool:
        if _address(name) or f".{name}".endswith(".localhost") or name == self.listens_on.lower():
            return True
        if self.is_public_name(name):
            return True
        listening = _address(self.listens_on)
        if not name or self.listens_on == "localhost" or (listening and listening.is_loopback):
            return False
        return "." not in name or name.endswith(_PRIVATE_ENDINGS) or name == socket.gethostname().lower()


def origin_of(url: str) -> str:
    """A public URL as a browser would send it in `Origin`."""
    with suppress(ValueError):
        parts = urlsplit(url.strip() if "://" in url else f"https://{url.strip()}")
        if parts.scheme in ("http", "https") and parts.hostname and not parts.path.strip("/"):
            name = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
            usual = parts.port in (None, 443 if parts.scheme == "https" else 80)
            return f"{parts.scheme}://{name}" + ("" if usual else f":{parts.port}")
    raise CassinoError("bad_public_url", url=quoted(url))


def _name_in(host: str) -> str:
    with suppress(ValueError):
        return (urlsplit(f"//{host}").hostname or "").removesuffix(".")
    return ""


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with suppress(ValueError):
        return ipaddress.ip_address(name)
    return None
