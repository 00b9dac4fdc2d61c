"""One running server: its settings and the parts that live as long as it does."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path

from sqlalchemy import Engine

from cassino.api.backend import About
from cassino.server.limits import Limits, RateLimiter
from cassino.server.live.computers import CORES
from cassino.server.live.service import TableService
from cassino.server.live.upkeep import Upkeep
from cassino.server.site import Site
from cassino.server.storage.database import Database
from cassino.server.storage.store import Store
from cassino.server.workers import WorkerPool

_QUEUED_JOBS = 32


@dataclass(frozen=True)
class Settings:
    site: Site = field(default_factory=Site)
    share_url: str | None = None
    other_urls: tuple[str, ...] = ()
    limits: Limits = field(default_factory=Limits)
    static_site: Path | None = None  # What `cassino site` wrote, to serve in place of the plain page.


class Node:
    def __init__(self, engine: Engine, settings: Settings) -> None:
        self.settings = settings
        self.limits = limits = settings.limits
        set_limits = {name: limit for name, limit in asdict(limits).items() if limit}
        self.about = About(version("cassino"), settings.share_url, settings.other_urls, set_limits)
        self._database = Database(engine)
        self.service = TableService(Store(self._database, limits.stored_tables), limits)
        self.workers = WorkerPool(max(2, CORES), _QUEUED_JOBS)
        self.client_rate = RateLimiter(limits.client_requests_per_second)
        self.seat_rate = RateLimiter(limits.seat_requests_per_second)
        self.table_rate = RateLimiter(limits.client_tables_per_hour, 3600)
        self.sockets: Counter[str] = Counter()
        self._probe: asyncio.Task[None] | None = None

    async def check_health(self) -> None:
        """Requests that come together share one write."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self.service.store.try_writing())
        await asyncio.shield(self._probe)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        upkeep = Upkeep(self.service, self._database)
        upkeep.start(self._forget_clients)
        try:
            yield
        finally:
            upkeep.stop()
            self.service.computers.close()
            self.workers.close()
            self._database.close()

    async def _forget_clients(self) -> None:
        for limiter in (self.client_rate, self.seat_rate, self.table_rate):
            limiter.forget_idle()
