"""Who is at a table. Each node promises that a device is there until some time; the latest promise counts."""

import time
from collections import Counter
from collections.abc import Iterable

from cassino.server.limits import Limits
from cassino.tables.absence import SeatPresence, may_be_invited_again, others_may_act_for
from cassino.tables.table import Seat, Table

# A reload closes the socket and opens another: that is not going away.
_RELOAD_SECONDS = 5
_WATCHERS = -1  # They count as one device.
_ALL_IS_WELL = (SeatPresence(),)


def device_of(table: Table, seat: int | None) -> int:
    return _WATCHERS if seat is None else table.seats[seat].device


class Attendance:
    def __init__(self, limits: Limits, node_started: float) -> None:
        self._limits = limits
        self._node_started = node_started
        self._sockets: Counter[int] = Counter()
        self._until: dict[int, float] = {}
        self._stored: dict[int, float] = {}
        self._elsewhere: dict[int, float] = {}
        self.heard_at = 0.0
        self.computer_preparing: float | None = None
        self.computer_failed = False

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

    def at(self, table: Table) -> tuple[tuple[SeatPresence, ...], bool]:
        return self.by_seat(table), self.is_watched(table)

    def is_watched(self, table: Table) -> bool:
        return bool(table.watch_links) and (
            _WATCHERS in self._sockets or time.time() < self._promised(_WATCHERS)
        )

    def by_seat(self, table: Table) -> tuple[SeatPresence, ...]:
        now, limits = time.time(), self._limits
        # Nobody is blamed for the time that the server was down.
        long_wait = now > max(table.waiting_since, self._node_started) + limits.turn_seconds
        is_quiet = (
            not (long_wait or table.pace.slow or self.computer_failed) and self.computer_preparing is None
        )
        if is_quiet and all(self._is_here(seat, now) for seat in table.seats):
            return _ALL_IS_WELL * len(table.seats)
        seats = []
        for number, seat in enumerate(table.seats):
            until = self._here_until(seat)
            away = not self._is_here(seat, now)
            long_away = away and now > max(until, self._node_started) + limits.stand_in_seconds
            allowed = others_may_act_for(table, number, long_away=long_away, long_wait=long_wait, now=now)
            lost = may_be_invited_again(table, number, long_away=long_away, now=now)
            if number == table.turn:
                seats.append(SeatPresence(away, allowed, lost, self.computer_preparing, self.computer_failed))
            else:
                seats.append(SeatPresence(away, allowed, lost))
        return tuple(seats)

    def _is_here(self, seat: Seat, now: float) -> bool:
        return not seat.token or seat.device in self._sockets or now < self._here_until(seat)

    def _here_until(self, seat: Seat) -> float:
        """Another node may not have said yet that a newcomer is there."""
        return self._promised(seat.device) or seat.since + self._limits.away_seconds

    def _promised(self, device: int) -> float:
        return max(self._until.get(device, 0), self._elsewhere.get(device, 0))
