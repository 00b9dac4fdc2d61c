"""Runs jobs in this process, on local processes or on a Dask cluster, and outlives a killed worker."""

import contextlib
import functools
import itertools
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from multiprocessing import resource_tracker
from typing import TYPE_CHECKING, Any, Self, TypeVar

import psutil

from cassino.core.errors import CassinoError

if TYPE_CHECKING:
    from cassino.arena.cluster import Cluster

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 512
# Jobs handed out for each worker, so that none waits for its next.
_JOBS_AHEAD = 3
_RESTARTS = 3


class Pool:
    """Workers for pure functions: `workers` local processes (by default one a core), or a Dask `scheduler`.

    One worker means this process. A job whose worker dies is run again.
    """

    def __init__(self, workers: int | None = None, scheduler: str | None = None) -> None:
        if workers is not None and scheduler is not None:
            raise CassinoError("arena_workers.both")
        if workers is not None and not 1 <= workers <= MAX_WORKERS:
            raise CassinoError("arena_number.whole", setting="workers", most=MAX_WORKERS, value=str(workers))
        self._workers: _Processes | Cluster | None = None
        if scheduler is not None:
            from cassino.arena import cluster

            self._workers = cluster.Cluster(scheduler)
        elif (size := workers or _cores()) > 1:
            self._workers = _Processes(size)

    @property
    def size(self) -> int:
        """How many jobs run at once."""
        return self._workers.size if self._workers else 1

    def map(self, function: Callable[[Job], Result], jobs: Iterable[Job]) -> list[Result]:
        """The result of each job, in the jobs' order."""
        results = dict(self.completed(function, jobs))
        return [results[index] for index in range(len(results))]

    def completed(
        self, function: Callable[[Job], Result], jobs: Iterable[Job]
    ) -> Iterator[tuple[int, Result]]:
        """Each job's index and result as it finishes. Jobs are drawn only as workers need them."""
        if self._workers is None:
            yield from enumerate(map(function, jobs))
            return
        waiting = enumerate(functools.partial(function, job) for job in jobs)
        running: dict[Future[Result], tuple[int, Callable[[], Result]]] = {}
        restarts = 0
        while True:
            for index, call in itertools.islice(waiting, max(0, _JOBS_AHEAD * self.size - len(running))):
                running[self._workers.submit(call)] = index, call
            if not running:
                return
            finished = wait(running, return_when=FIRST_COMPLETED).done
            for future in finished:
                try:
                    result = self._workers.result(future)
                except BrokenExecutor:
                    continue
                restarts = 0
                yield running.pop(future)[0], result
            if finished & running.keys():
                restarts += 1
                if restarts > _RESTARTS:
                    raise CassinoError("arena_workers.dying")
                self._workers.close()
                running = {self._workers.submit(call): (index, call) for index, call in running.values()}

    def close(self) -> None:
        """End local workers, or leave the cluster running without our jobs."""
        if self._workers:
            self._workers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _cores() -> int:
    import loky

    return int(loky.cpu_count())


class _Processes:
    """Local workers, started on first use. Loky's need no `__main__` guard in the caller's script."""

    def __init__(self, size: int) -> None:
        import loky

        self.size = size
        self._start = functools.partial(loky.ProcessPoolExecutor, self.size, initializer=_prepare_worker)
        self._executor: Any = None

    def submit(self, call: Callable[[], Result]) -> Future[Result]:
        self._executor = self._executor or self._start()
        future: Future[Result] = Future()
        try:
            with _ctrl_c_held():
                future = self._executor.submit(call)
        except BrokenExecutor as broken:
            future.set_exception(broken)
        return future

    def result(self, future: Future[Result]) -> Result:
        return future.result()

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)
            self._executor = None


@contextlib.contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker started meanwhile inherits the hold, so Ctrl-C can't make it print a traceback as it loads."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting this helper later would lift the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    leave_with_parent()


def leave_with_parent() -> None:
    """End this process if the one that started it dies, however busy this one is."""
    parent = psutil.Process(os.getppid())

    def watch() -> None:
        # On Windows a process keeps its parent's id, and elsewhere a dead parent may linger unreaped.
        while os.getppid() == parent.pid and parent.is_running():
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
