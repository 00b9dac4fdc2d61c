"""Who is at a table. Each node promises that a device is there until some time; the latest promise counts."""

import time
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from cassino.server.limits import Limits
from cassino.tables.table import Table

# A reload closes the socket and opens another: that is not going away.
_RELOAD_SECONDS = 5


class Presence(NamedTuple):
    away: bool = False
    can_stand_in: bool = False


class Attendance:
    def __init__(self, limits: Limits, node_started: float) -> None:
        self._limits = limits
        self._node_started = node_started
        self._sockets: Counter[int] = Counter()
        self._until: dict[int, float] = {}
        self._stored: dict[int, float] = {}
        self._elsewhere: dict[int, float] = {}
        self.heard_at = 0.0

    def touch(self, device: int) -> None:
        self._until[device] = time.time() + self._limits.away_seconds

    def connect(self, device: int) -> None:
        self._sockets[device] += 1
        self.touch(device)

    def disconnect(self, device: int) -> None:
        self._sockets[device] -= 1
        if not self._sockets[device]:
            del self._sockets[device]
            self._until[device] = time.time() + min(_RELOAD_SECONDS, self._limits.away_seconds)

    def unstored(self) -> dict[int, float]:
        """Promises that other nodes should hear of: those cut short, or extended by a third."""
        for device in self._sockets:
            self.touch(device)
        slack = self._limits.away_seconds / 3
        return {
            device: until
            for device, until in self._until.items()
            if not 0 <= until - self._stored.get(device, 0) < slack
        }

    def mark_stored(self, promises: dict[int, float]) -> None:
        self._stored.update(promises)

    def hear(self, promises: Iterable[tuple[int, float]]) -> None:
        """Take in what the other nodes have stored."""
        self._elsewhere = dict(sorted(promises))
        self.heard_at = time.time()

    def by_seat(self, table: Table) -> tuple[Presence, ...]:
        now = time.time()
        in_game = table.phase in ("playing", "scored")
        seats = []
        for seat in table.seats:
            until = max(self._until.get(seat.device, 0), self._elsewhere.get(seat.device, 0))
            until = until or seat.since + self._limits.away_seconds  # Another node may not have said so yet.
            if not seat.token or seat.device in self._sockets or now < until:
                seats.append(Presence())
                continue
            # Nobody is blamed for the time that the server was down.
            long_away = now > max(until, self._node_started) + self._limits.stand_in_seconds
            seats.append(Presence(True, long_away and in_game and not seat.stand_in))
        return tuple(seats)
