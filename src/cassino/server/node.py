"""One running server: its settings and the parts that live as long as it does."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from sqlalchemy import Engine

from cassino.api.backend import About
from cassino.server.limits import Limits, RateLimiter
from cassino.server.live.clubs import ClubService
from cassino.server.live.computers import CORES
from cassino.server.live.service import TableService
from cassino.server.live.upkeep import Upkeep
from cassino.server.monitor import Monitor
from cassino.server.site import Site
from cassino.server.storage.database import Database
from cassino.server.storage.space import Space
from cassino.server.storage.store import Store
from cassino.server.work.processes import Processes
from cassino.server.work.threads import Threads
from cassino.server.work.turns import Turnstile
from cassino.tables.refusal import Unavailable

_MOST_PROCESSES = 4  # Each may load the kernel, which takes memory.


@dataclass(frozen=True)
class Settings:
    site: Site = field(default_factory=Site)
    share_url: str | None = None
    other_urls: tuple[str, ...] = ()
    limits: Limits = field(default_factory=Limits)
    static_site: Path | None = None  # What `cassino site` wrote, to serve in place of the plain page.
    metrics_from: tuple[IPv4Network | IPv6Network, ...] = ()  # Besides this machine.


class Node:
    def __init__(self, engine: Engine, settings: Settings) -> None:
        self.settings = settings
        self.limits = limits = settings.limits
        set_limits = {name: limit for name, limit in asdict(limits).items() if limit}
        self.about = About(version("cassino"), settings.share_url, settings.other_urls, set_limits)
        self._database = Database(engine)
        self.space = Space(self._database, limits)
        self.service = TableService(Store(self._database, limits.stored_tables), limits)
        self.clubs = ClubService(self._database, self.service.store)
        self.threads = Threads(max(2, CORES))
        self.processes = Processes(max(2, min(CORES, _MOST_PROCESSES)), limits.work_seconds)
        self.turnstile = Turnstile()
        self.client_rate = RateLimiter(limits.client_requests_per_second)
        self.seat_rate = RateLimiter(limits.seat_requests_per_second)
        self.table_rate = RateLimiter(limits.client_tables_per_hour, 3600)
        self.hand_rate = RateLimiter(limits.client_hands_per_day, 86400)
        self.sockets: Counter[str] = Counter()
        self.monitor = self._monitor()
        self._probe: asyncio.Task[None] | None = None

    async def check_health(self) -> None:
        """Requests that come together share one write."""
        self.space.require_room_to_go_on()
        if self.service.computers.are_failing:
            raise Unavailable("computers_failing")
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self.service.store.try_writing())
        await asyncio.shield(self._probe)

    @asynccontextmanager
    async def running(self, settle_clubs: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
        upkeep = Upkeep(self.service, self._database)
        upkeep.start()
        upkeep.repeat_often(settle_clubs)
        upkeep.repeat(3600, lambda: self.clubs.drop_idle(self.limits.idle_days))
        upkeep.repeat(10, self._tidy)
        upkeep.repeat(10, self.space.measure)
        try:
            yield
        finally:
            upkeep.stop()
            self.monitor.log_repeats()
            self.service.computers.close()
            self.threads.close()
            self.processes.close()
            self._database.close()

    async def _tidy(self) -> None:
        self.clubs.forget_unused()
        self.monitor.log_repeats()
        for limiter in vars(self).values():
            if isinstance(limiter, RateLimiter):
                limiter.forget_idle()

    def _monitor(self) -> Monitor:
        monitor = Monitor()
        monitor.gauge("sockets", "Open WebSockets.", self.sockets.total)
        monitor.gauge("live_tables", "Tables in use on this node.", lambda: len(self.service.rooms))
        monitor.gauge("database_bytes", "The database's size.", lambda: self.space.used)
        monitor.gauge(
            "waiting_jobs",
            "Hints, reviews and other slow work in the queue.",
            lambda: self.threads.places.waiting + self.processes.places.waiting,
        )
        return monitor
