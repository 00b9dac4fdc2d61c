"""Heavy work for a request, kept off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from cassino.tables.refusal import Unavailable

P = ParamSpec("P")
T = TypeVar("T")


class WorkerPool:
    """A few threads behind a short queue, so that overload is refused and does not pile up."""

    def __init__(self, threads: int, queue: int) -> None:
        self._threads = ThreadPoolExecutor(threads, "worker")
        self._room = threads + queue

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if not self._room:
            raise Unavailable("busy")
        self._room -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._threads, partial(work, *args, **kwargs)
            )
        finally:
            self._room += 1

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
