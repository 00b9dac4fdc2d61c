"""Work on what anyone may send, such as a record.

A thread would share the interpreter with play, and could not be stopped. A process yields the processor to
play, and is ended when its work overruns or nobody waits for it.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from cassino import bots
from cassino.server.work import worker
from cassino.server.work.turns import Abandoned, Gone, Places, unless_gone
from cassino.tables.refusal import TooLarge, Unavailable

T = TypeVar("T")
# Most work ends sooner than a new process starts, so abandoned work is given this long.
_GRACE_SECONDS = 1.0
_COMPILING_SECONDS = 300  # What a first start may need for the kernel.


class _Process:
    """It starts when first asked."""

    def __init__(self) -> None:
        self._running: asyncio.subprocess.Process | None = None

    async def ask(self, job: bytes) -> bytes | None:
        """None if the process died."""
        if self._running is None or self._running.returncode is not None:
            self._running = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", worker.__name__),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            )
        jobs, answers = self._running.stdin, self._running.stdout
        assert jobs is not None
        assert answers is not None
        try:
            jobs.write(worker.LENGTH.pack(len(job)) + job)
            [length] = worker.LENGTH.unpack(await answers.readexactly(worker.LENGTH.size))
            return await answers.readexactly(length)
        except (EOFError, OSError):
            self.end()
            return None

    def end(self) -> None:
        if self._running:
            with suppress(ProcessLookupError):
                self._running.kill()
        self._running = None


class Processes:
    """One client never has them all."""

    def __init__(self, count: int, seconds: int) -> None:
        self.places = Places(count, count - 1)
        self._seconds = seconds
        self._all = [_Process() for _ in range(count)]
        self._idle = self._all[:]  # The last used is used next, so a quiet server starts only one.

    async def run(self, client: str, gone: Gone, work: Callable[[], T]) -> T:
        await self.places.take(client, gone)
        process = self._idle.pop()
        try:
            answer = await self._ask(process, gone, pickle.dumps(work))
        finally:
            self._idle.append(process)
            self.places.give_back(client)
        if answer is None:
            raise Unavailable("busy")
        error, result = pickle.loads(answer)
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def close(self) -> None:
        for process in self._all:
            process.end()

    async def _ask(self, process: _Process, gone: Gone, job: bytes) -> bytes | None:
        asking: asyncio.Future[Any] = asyncio.ensure_future(process.ask(job))
        try:
            async with asyncio.timeout(self._seconds + (0 if bots.is_warm() else _COMPILING_SECONDS)):
                await unless_gone(asking, gone)
            return asking.result()  # type: ignore[no-any-return]
        except Abandoned:
            await asyncio.wait([asking], timeout=_GRACE_SECONDS)
            raise
        except TimeoutError:
            raise TooLarge("too_much_work", seconds=self._seconds) from None
        finally:
            if asking.cancel():
                process.end()
