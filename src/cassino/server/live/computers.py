"""The computers' turns, and those of people whose clock has run out, thought out on threads."""

import asyncio
import logging
import os
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from cassino.api.computers import choose_move
from cassino.core.cards.move import Move
from cassino.server.live.room import Room
from cassino.tables import playing
from cassino.tables.refusal import Refusal
from cassino.tables.table import Table

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# A turn that has queued this long is thought about only briefly, so that a busy node keeps up.
_LATE_SECONDS = 0.3
_HURRIED_SECONDS = 0.01

log = logging.getLogger("cassino.server")


class Computers:
    def __init__(self, change: Callable[[Room, Callable[[Table], Table]], Awaitable[Table]]) -> None:
        self._change = change
        self._started = time.time()
        self._threads = ThreadPoolExecutor(CORES, "computer")
        self._playing: dict[str, asyncio.Task[None]] = {}

    def is_playing(self, table_id: str) -> bool:
        return table_id in self._playing

    def wake(self, room: Room) -> None:
        """Play on until it is a person's turn."""
        if self._is_due(room.table) and room.table.id not in self._playing:
            self._playing[room.table.id] = asyncio.create_task(self._play(room))

    def close(self) -> None:
        for task in self._playing.values():
            task.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _is_due(self, table: Table) -> bool:
        """Nobody loses a move to the time that the server was down: after a start, a whole clock must run."""
        if table.deadline is None:
            return table.computer_to_move
        return time.time() >= max(table.deadline, self._started + (table.pace.clock or 0))

    async def _play(self, room: Room) -> None:
        try:
            while self._is_due(table := room.table):
                chosen = await self._think(table)
                await self._change(room, partial(playing.computer_move, chosen=chosen, version=table.version))
        except Refusal:
            pass  # The database is away. The turn is stored as due, so upkeep comes back to it.
        except Exception:
            log.exception("A computer's move failed")
        finally:
            del self._playing[room.table.id]

    async def _think(self, table: Table) -> Move:
        threads = max(1, CORES // len(self._playing))
        return await asyncio.get_running_loop().run_in_executor(
            self._threads, _choose, table, threads, time.monotonic()
        )


def _choose(table: Table, threads: int, asked: float) -> Move:
    return choose_move(table, _HURRIED_SECONDS if time.monotonic() - asked > _LATE_SECONDS else None, threads)
