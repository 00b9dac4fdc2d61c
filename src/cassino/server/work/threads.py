"""Work for a seat, such as a hint. It is short, and most of it is done outside the interpreter."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from cassino.server.work.turns import Gone, Places

T = TypeVar("T")


class Threads:
    def __init__(self, count: int) -> None:
        self.places = Places(count, count)
        self._threads = ThreadPoolExecutor(count, "worker")

    async def run(self, client: str, gone: Gone, work: Callable[[], T]) -> T:
        await self.places.take(client, gone)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self.places.give_back(client)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
