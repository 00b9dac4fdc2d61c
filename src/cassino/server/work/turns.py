"""Clients take turns, so that one who asks for much delays the others by little."""

import asyncio
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from typing import Any

from cassino.tables.refusal import Unavailable

Gone = Callable[[], Awaitable[None]]  # Returns when the asker has hung up.


class Abandoned(Unavailable):
    """Nobody is left to read the answer."""

    def __init__(self) -> None:
        super().__init__("abandoned")


async def unless_gone(result: asyncio.Future[Any], gone: Gone) -> None:
    """Waits for `result`, which is left running if the asker goes first."""
    leaving = asyncio.ensure_future(gone())
    try:
        await asyncio.wait([result, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        leaving.cancel()
    if not result.done():
        raise Abandoned


class Turnstile:
    """Lets a client through once in a round of the event loop, in which all else that is ready is done."""

    def __init__(self) -> None:
        self._locks: dict[str, asyncio.Lock] = {}
        self._waiting: Counter[str] = Counter()

    async def pass_through(self, client: str) -> None:
        self._waiting[client] += 1
        try:
            async with self._locks.setdefault(client, asyncio.Lock()):
                await asyncio.sleep(0)
        finally:
            self._waiting[client] -= 1
            if not self._waiting[client]:
                del self._waiting[client], self._locks[client]


class Places:
    """A few places to work in. A free one goes to the waiting client who holds fewest, and then in turn."""

    _MOST_WAITING = 512
    _MOST_WAITING_A_CLIENT = 128

    def __init__(self, count: int, most_a_client: int) -> None:
        self._count = count
        self._most_a_client = most_a_client
        self._held: Counter[str] = Counter()
        self._queues: dict[str, deque[asyncio.Future[None]]] = {}

    @property
    def waiting(self) -> int:
        return sum(map(len, self._queues.values()))

    async def take(self, client: str, gone: Gone) -> None:
        own = len(self._queues.get(client, ()))
        # A few greedy clients cannot keep out one who has nothing waiting.
        if own >= self._MOST_WAITING_A_CLIENT or self.waiting >= self._MOST_WAITING * (1 if own else 2):
            raise Unavailable("busy")
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queues.setdefault(client, deque()).append(turn)
        self._hand_out()
        try:
            if not turn.done():
                await unless_gone(turn, gone)
        except BaseException:
            if turn.done():
                self.give_back(client)
            else:
                self._queues[client].remove(turn)
                if not self._queues[client]:
                    del self._queues[client]
            raise

    def give_back(self, client: str) -> None:
        self._held -= Counter([client])
        if client in self._queues:  # To the back of the line.
            self._queues[client] = self._queues.pop(client)
        self._hand_out()

    def _hand_out(self) -> None:
        while self._queues and self._held.total() < self._count:
            client = min(self._queues, key=self._held.__getitem__)
            if self._held[client] >= self._most_a_client:
                return
            self._held[client] += 1
            self._queues[client].popleft().set_result(None)
            if not self._queues[client]:
                del self._queues[client]
