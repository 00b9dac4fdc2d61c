"""What a node tells its operator: metrics and lines of the log. Neither holds a token, a card or a name."""

import logging
from collections import Counter as Tally
from collections.abc import Callable
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

SLOW_SECONDS = 1.0
_BUCKETS = (0.005, 0.025, 0.1, 0.5, SLOW_SECONDS, 5, 30)
_LINES_AT_A_TIME = 100

log = logging.getLogger("cassino.server")


class Monitor:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(namespace="cassino", registry=registry)
        seconds = Histogram(
            "cassino_request_duration_seconds",
            "The time to answer a request.",
            ["route", "status"],
            buckets=_BUCKETS,
            registry=registry,
        )
        self._seconds = cache(seconds.labels)
        self._refusals = Counter(
            "cassino_refusals", "Requests and sockets refused by a limit.", ["code"], registry=registry
        )
        self._repeats: Tally[str] = Tally()

    def gauge(self, name: str, about: str, read: Callable[[], float]) -> None:
        Gauge(f"cassino_{name}", about, registry=self._registry).set_function(read)

    def metrics(self) -> str:
        return generate_latest(self._registry).decode()

    def answered(self, route: str, status: int, seconds: float) -> None:
        """`route` is a pattern, never what the client typed."""
        self._seconds(route, status).observe(seconds)
        if seconds >= SLOW_SECONDS:
            self._note(f"Slow request: {route} answered {status}", f" after {seconds:.1f} s")

    def refused(self, code: str, route: str, client: str) -> None:
        self._refusals.labels(code).inc()
        self._note(f"Refused by a limit: {code} at {route} for {client!r}")

    def log_repeats(self) -> None:
        repeats, self._repeats = self._repeats, Tally()
        for line, count in repeats.items():
            if count:
                log.warning("%s (%d more)", line, count)

    def _note(self, line: str, detail: str = "") -> None:
        """A flood must not fill the disk with its log, so repeats are only counted until `log_repeats`."""
        if line in self._repeats:
            self._repeats[line] += 1
        elif len(self._repeats) >= _LINES_AT_A_TIME:
            self._repeats["Other refusals and slow requests"] += 1
        else:
            self._repeats[line] = 0
            log.warning("%s%s", line, detail)
