"""What runs the kernel: Numba on a computer, WebAssembly on a device. The search is handed one."""

import ctypes
import threading
from collections.abc import Callable
from typing import Any, Protocol


class Evaluator(Protocol):
    def call(self, entry: str, *arguments: Any) -> Any:
        """Runs an entry of the kernel, on numbers and on the records and arrays of `kernel.layout`."""


class NativeEvaluator:
    """The kernel as machine code. Numba is loaded by the first call, so that nothing else waits for it."""

    _lock = threading.Lock()  # two threads must not import Numba at once

    def __init__(self) -> None:
        self._entries: dict[str, Callable[..., Any]] = {}

    def call(self, entry: str, *arguments: Any) -> Any:
        if not self._entries:
            self._load()
        return self._entries[entry](
            *[self._adapt(a) if isinstance(a, ctypes.Array) else a for a in arguments]
        )

    def _load(self) -> None:
        with self._lock:
            from cassino.bots.kernel import jit

            self._adapt = jit.as_numpy
            self._entries = jit.entries()


_current: Evaluator = NativeEvaluator()


def current() -> Evaluator:
    """The evaluator of any search that is not handed another."""
    return _current


def use(evaluator: Evaluator) -> None:
    """Makes this the process's own evaluator, as a device does when it starts."""
    global _current
    _current = evaluator
