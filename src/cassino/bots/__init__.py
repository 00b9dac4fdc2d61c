"""Computer players. Each is handed a seat's view, and nothing else.

Importing this loads neither NumPy nor Numba: the levels load their kernel when first asked for a move.
"""

from os import PathLike
from typing import Protocol

from cassino.bots.analysis import Line, analyse
from cassino.bots.baselines import BuilderBot, GreedyBot, RandomBot
from cassino.bots.budget import Budget
from cassino.bots.evaluator import Evaluator, is_warm, warm_up, warm_up_progress
from cassino.bots.levels import CompiledBot
from cassino.bots.weights import load as _load_weights
from cassino.core.cards.move import Move
from cassino.core.errors import CassinoError
from cassino.core.hand.view import View
from cassino.i18n.text import quoted

__all__ = [
    "DEFAULT_LEVEL",
    "LEVELS",
    "NAMES",
    "Bot",
    "Line",
    "analyse",
    "create",
    "is_warm",
    "warm_up",
    "warm_up_progress",
]

LEVELS = ("novice", "regular", "strong", "expert")
DEFAULT_LEVEL = "regular"
NAMES = ("random", "greedy", "builder", "flat", *LEVELS)


class Bot(Protocol):
    """Anything that can choose a move."""

    def choose(self, view: View) -> Move:
        """A legal move for the seat whose view this is."""


def create(
    name: str,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    effort: int | None = None,
    threads: int | None = 1,
    weights: str | PathLike[str] | None = None,
    evaluator: Evaluator | None = None,
) -> Bot:
    """The player of this name, one of `NAMES`.

    A player that searches stops after `seconds`, or after `effort` imagined deals, whichever comes first.
    With a `seed` and no `seconds`, an `effort` always gives the same move. `threads=None` uses every core.
    A level plays by the `weights` in a file that `cassino train` wrote, if one is given.
    """
    budget = Budget.checked(seconds, effort, threads)
    if name not in NAMES:
        raise CassinoError("unknown_bot", name=quoted(name), names=NAMES)
    if weights is not None and name not in LEVELS:
        raise CassinoError("bad_weights.unused", name=name, names=LEVELS)
    if name == "random":
        return RandomBot(seed)
    if name == "greedy":
        return GreedyBot(seed)
    if name == "builder":
        return BuilderBot(seed)
    return CompiledBot(name, seed, budget, evaluator, None if weights is None else _load_weights(weights))
