"""What runs the kernel: machine code on a computer, WebAssembly on a device. The search is handed one."""

import sys
import threading
from collections.abc import Callable
from typing import Any, Final, Protocol

from cassino.bots.wasm.runtime import MODULE, WasmEvaluator

Report = Callable[[float], object]  # is told the share of the work that is done


class Evaluator(Protocol):
    def call(self, entry: str, *arguments: Any) -> Any:
        """Runs an entry of `kernel.program`, on numbers and on the records and arrays of `kernel.layout`."""


class Loader:
    """Makes an evaluator once, when it is first needed. Whoever needs it meanwhile waits."""

    def __init__(self, make: Callable[[Report], Evaluator]) -> None:
        self._make, self._lock = make, threading.Lock()
        self._evaluator: Evaluator | None = None
        self.progress = 0.0

    def load(self) -> Evaluator:
        if self._evaluator is None:
            with self._lock:
                self._evaluator = self._evaluator or self._make(self._note)
                self.progress = 1.0
        return self._evaluator

    def _note(self, progress: float) -> None:
        self.progress = progress


def _machine_code(report: Report) -> Evaluator:
    from cassino.bots.kernel import program
    from cassino.bots.kernel.compiler.targets import MachineCode

    return MachineCode(program.__name__, lambda: program.llvm_code(report))


def _web_assembly(_: Report) -> Evaluator:
    return WasmEvaluator(MODULE.read_bytes())


PLATFORMS_OWN: Final = Loader(_web_assembly if sys.platform == "emscripten" else _machine_code)


def ready(evaluator: Evaluator | None = None) -> Evaluator:
    """The evaluator given, or else the platform's own, loaded now so that no search's clock counts that."""
    return evaluator or PLATFORMS_OWN.load()


def warm_up(*, wait: bool = True) -> None:
    """Compiles the kernel, or loads it from the cache. With `wait=False`, in the background.

    A level that is asked for a move before that is done waits for it.
    """
    if wait:
        PLATFORMS_OWN.load()
    elif not is_warm():
        threading.Thread(target=PLATFORMS_OWN.load, name="cassino-warm-up", daemon=True).start()


def is_warm() -> bool:
    """Whether the levels can answer without waiting for the kernel."""
    return PLATFORMS_OWN.progress == 1


def warm_up_progress() -> float:
    """Roughly how much of `warm_up` is done, from 0 to 1."""
    return PLATFORMS_OWN.progress
