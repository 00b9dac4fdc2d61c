"""Loads the compiled players when they are first needed, or ahead of time in the background."""

import secrets
import threading
from dataclasses import dataclass

from cassino.bots.baselines import BuilderBot
from cassino.bots.budget import Budget
from cassino.bots.candidates import require_turn
from cassino.bots.evaluator import Evaluator, current
from cassino.bots.levels import PLAYERS, rehearse
from cassino.bots.weights import Weights
from cassino.core.cards.move import Move
from cassino.core.hand.view import View

PATIENCE = 0.5  # seconds that a move waits for the background warm-up

_lock = threading.Lock()
_warm = threading.Event()
_in_background = threading.Event()


def warm_up(*, wait: bool = True) -> None:
    """Compiles the kernel, or loads it from the cache.

    With `wait=False` that happens in the background, and meanwhile any player without a fixed `effort`
    answers as `builder` would, so that nobody is kept waiting.
    """
    if _warm.is_set():
        return
    if not wait:
        _in_background.set()
        threading.Thread(target=warm_up, name="cassino-warm-up", daemon=True).start()
        return
    with _lock:
        if not _warm.is_set():
            rehearse(current())
            _warm.set()


def is_warm() -> bool:
    """Whether the compiled players are ready."""
    return _warm.is_set()


def ready(evaluator: Evaluator | None) -> Evaluator:
    """The evaluator given, or else the process's own, warmed up so that no search's clock counts that."""
    if evaluator is None:
        warm_up()
    return evaluator or current()


@dataclass
class CompiledBot:
    """`flat`, or one of the levels."""

    name: str
    seed: int | None
    budget: Budget
    evaluator: Evaluator | None = None
    weights: Weights | None = None

    def choose(self, view: View) -> Move:
        require_turn(view)
        may_be_loading = self.evaluator is None and _in_background.is_set()
        if may_be_loading and self.budget.effort is None and not _warm.wait(PATIENCE):
            return BuilderBot(self.seed).choose(view)
        seed = secrets.randbits(64) if self.seed is None else self.seed
        return PLAYERS[self.name](view, seed, self.budget, ready(self.evaluator), self.weights)
