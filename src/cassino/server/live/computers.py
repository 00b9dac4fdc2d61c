"""The computers' turns, and those of people whose clock has run out, thought out on threads."""

import asyncio
import logging
import os
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from anyio import CapacityLimiter, to_thread

from cassino import bots
from cassino.api.computers import choose_move, must_warm_up
from cassino.core.cards.move import Move
from cassino.server.live.room import Room
from cassino.tables import playing
from cassino.tables.refusal import Refusal
from cassino.tables.table import Table

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 2.0, 60.0
_PROGRESS_SECONDS = 0.5
_FAILURES_OF_A_BREAKDOWN = 3

log = logging.getLogger("cassino.server")


class Computers:
    def __init__(
        self,
        change: Callable[[Room, Callable[[Table], Table]], Awaitable[Table]],
        storage_failed_at: Callable[[], float],
    ) -> None:
        self._change = change
        self._storage_failed_at = storage_failed_at
        self._started = time.time()
        self._threads = ThreadPoolExecutor(CORES, "computer")
        self._one_waiter = CapacityLimiter(1)
        self._playing: dict[str, asyncio.Task[None]] = {}
        self._failures_running = 0

    @property
    def are_failing(self) -> bool:
        """Whether turns are waiting, and the computers have failed again and again with no move between."""
        return bool(self._playing) and self._failures_running >= _FAILURES_OF_A_BREAKDOWN

    def is_playing(self, table_id: str) -> bool:
        return table_id in self._playing

    def wake(self, room: Room) -> None:
        """Play on until it is a person's turn, with time on their clock."""
        if self._has_work(room.table) and room.table.id not in self._playing:
            self._playing[room.table.id] = asyncio.create_task(self._play(room))

    def close(self) -> None:
        for task in self._playing.values():
            task.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _has_work(self, table: Table) -> bool:
        return playing.is_computers_move(table) or self._fair_clock(table) is not table

    def _fair_clock(self, table: Table) -> Table:
        """Nobody loses time to a restart, or to an outage of the database."""
        return playing.after_interruption(table, max(self._started, self._storage_failed_at()))

    def _moved(self, table: Table, chosen: Move, version: int) -> Table:
        return playing.computer_move(self._fair_clock(table), chosen, version)

    async def _play(self, room: Room) -> None:
        pause = RETRY_SECONDS
        try:
            while self._has_work(table := room.table):
                if self._fair_clock(table) is not table:
                    await self._change(room, self._fair_clock)
                elif chosen := await self._think(room, table):
                    await self._change(room, partial(self._moved, chosen=chosen, version=table.version))
                else:
                    await asyncio.sleep(pause)
                    pause = min(2 * pause, _LONGEST_RETRY_SECONDS)
        except Refusal:
            pass  # The database is away. The turn is stored as due, so upkeep comes back to it.
        except Exception:
            log.exception("A computer's move failed")
        finally:
            room.attendance.computer_failed = False
            del self._playing[room.table.id]

    async def _think(self, room: Room, table: Table) -> Move | None:
        """None if the computer failed, which the room is told."""
        threads = max(1, CORES // len(self._playing))
        chosen = None
        try:
            if must_warm_up(table):
                await self._warm_up(room)
            chosen = await asyncio.get_running_loop().run_in_executor(
                self._threads, choose_move, table, threads
            )
        except Refusal:
            pass  # It has logged why.
        except Exception:
            log.exception("The computer could not be compiled")
        self._failures_running = 0 if chosen else self._failures_running + 1
        if room.attendance.computer_failed != (chosen is None):
            room.attendance.computer_failed = chosen is None
            room.announce_presence()
        return chosen

    async def _warm_up(self, room: Room) -> None:
        """Waits on a thread that holds up neither the other computers nor the server's stopping."""
        warming = asyncio.create_task(
            to_thread.run_sync(bots.warm_up, abandon_on_cancel=True, limiter=self._one_waiter)
        )
        try:
            while not (await asyncio.wait([warming], timeout=_PROGRESS_SECONDS))[0]:
                room.attendance.computer_preparing = round(bots.warm_up_progress(), 2)
                room.announce_presence()
            warming.result()
        finally:
            warming.cancel()
            room.attendance.computer_preparing = None
