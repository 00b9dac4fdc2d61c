"""What one client may ask of a node."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, fields
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network
from time import monotonic

from cassino.core.errors import CassinoError
from cassino.i18n.text import quoted

SOCKET_MESSAGE_BYTES = 4096


@dataclass(frozen=True)
class Limits:
    """Each can be set with `cassino serve --limit name=value`. `client_at` says what a client is."""

    body_bytes: int = 256 * 1024
    record_body_bytes: int = 2 * 1024 * 1024  # The largest record, as it grows in JSON or base64.
    stored_tables: int | None = None
    database_megabytes: int = 5000
    free_megabytes: int = 200
    seat_requests_per_second: int = 1000
    client_requests_per_second: int = 5000
    client_tables_per_hour: int = 2000
    client_hands_per_day: int = 10_000
    work_seconds: int = 60
    seat_sockets: int = 8
    table_watchers: int = 100
    client_sockets: int = 2000
    node_sockets: int = 5000
    waiting_days: int = 14
    idle_days: int = 365
    away_seconds: int = 30
    stand_in_seconds: int = 60
    turn_seconds: int = 180

    @classmethod
    def parse(cls, settings: Iterable[str]) -> "Limits":
        known = tuple(field.name for field in fields(cls))
        chosen = {}
        for setting in settings:
            name, _, value = (part.strip() for part in setting.partition("="))
            name = name.replace("-", "_")
            if name not in known:
                raise CassinoError("bad_limit.name", name=quoted(name), known=", ".join(known))
            if not (value.isdecimal() and len(value) < 10 and int(value) > 0):
                raise CassinoError("bad_limit.value", name=name)
            chosen[name] = int(value)
        return cls(**chosen)


@lru_cache(4096)
def client_at(address: str) -> str:
    """An IPv4 address, or an IPv6 address's /64, all of which one subscriber is given."""
    try:
        full = IPv6Address(address)
    except ValueError:
        return address
    return str(full.ipv4_mapped or IPv6Network((int(full), 64), strict=False))


class RateLimiter:
    """A token bucket for each key: `count` at once, refilled over `seconds`."""

    def __init__(self, count: int, seconds: float = 1.0) -> None:
        self._cost = seconds / count
        self._seconds = seconds
        self._full_at: dict[Hashable, float] = {}

    def allows(self, key: Hashable) -> bool:
        now = monotonic()
        owed = max(self._full_at.get(key, now) - now, 0.0) + self._cost
        if owed > self._seconds + self._cost / 2:
            return False
        self._full_at[key] = now + owed
        return True

    def forget_idle(self) -> None:
        now = monotonic()
        self._full_at = {key: full_at for key, full_at in self._full_at.items() if full_at > now}
