"""A Dask cluster as a pool's workers."""

import contextlib
import functools
import logging
import re
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Any, TypeVar

from cassino.arena.fingerprint import fingerprint
from cassino.core.errors import CassinoError
from cassino.core.extras import needs

Result = TypeVar("Result")

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:]+\]):(\d{1,5})")
CONNECT_SECONDS = 10
WORKER_SECONDS = 30
_RECOUNT_SECONDS = 5
# Whichever of Dask's tasks first meets a closed connection logs a traceback in one of these.
_LOGS = [
    logging.getLogger(name) for name in ("distributed.client", "distributed.batched", "tornado.application")
]


class Cluster:
    """A connection to a running scheduler, which itself reruns the jobs of a worker that dies."""

    def __init__(self, address: str) -> None:
        self._address = address = address.strip()
        # Given no address, or one of another kind, Dask would start a cluster of its own.
        if not (parts := _ADDRESS.fullmatch(address)) or not 0 < int(parts[1]) < 65536:
            raise CassinoError("arena_cluster.address", address=address)
        with needs("cluster"):
            import distributed
        dask: Any = distributed
        self._killed = dask.KilledWorker
        try:
            self._client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, TypeError) as error:  # TypeError: tls:// without certificates
            raise CassinoError("arena_cluster.unreachable", address=address, cause=str(error)) from error
        self._closed = dask.comm.CommClosedError
        for log in _LOGS:
            log.addFilter(self._is_news)
        try:
            self._client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            self.close()
            raise CassinoError("arena_cluster.empty", address=address) from None
        self._threads, self._recount_at = 1, 0.0

    @property
    def size(self) -> int:
        """The cluster's threads, counted again now and then, since workers come and go."""
        if time.monotonic() >= self._recount_at and self._client.status == "running":
            with contextlib.suppress(OSError):
                self._threads = max(1, sum(self._client.nthreads().values()))
            self._recount_at = time.monotonic() + _RECOUNT_SECONDS
        return self._threads

    def submit(self, call: Callable[[], Result]) -> Future[Any]:
        """Resolves to Dask's own future. Dask's executor would leave it pending if a fetch were cut off."""
        if self._client.status != "running":
            raise CassinoError("arena_cluster.lost", address=self._address)
        future: Future[Any] = Future()
        job = self._client.submit(functools.partial(_run, fingerprint(), call), pure=False)
        job.add_done_callback(future.set_result)
        return future

    def result(self, future: Future[Any]) -> Any:
        job = future.result()
        try:
            return job.result()
        except self._killed as error:
            raise CassinoError("arena_workers.dying") from error
        except (CancelledError, OSError) as error:
            if job.status == "error":  # the job's own failure
                raise
            raise CassinoError("arena_cluster.lost", address=self._address) from error

    def close(self) -> None:
        # Closing while it tries to reconnect logs a traceback, though the loss is already being reported.
        log = logging.getLogger("distributed.client")
        before, log.disabled = log.disabled, True
        try:
            self._client.close()
        finally:
            log.disabled = before
            for log in _LOGS:
                log.removeFilter(self._is_news)

    def _is_news(self, record: logging.LogRecord) -> bool:
        """A lost connection is not: `result` reports it."""
        return not (record.exc_info and isinstance(record.exc_info[1], self._closed))


def _run(expected: str, call: Callable[[], Result]) -> Result:
    if fingerprint() != expected:
        raise CassinoError("arena_cluster.version")
    return call()
