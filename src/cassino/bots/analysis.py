"""What the expert thinks of a position, from a view alone. The coach is built on this."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from cassino.bots.budget import Budget
from cassino.bots.candidates import require_turn
from cassino.bots.compiled import warm_up
from cassino.bots.kernel.layout import Array
from cassino.bots.packing import pack_move, unpack_move
from cassino.bots.search.simulator import BATCH, Simulator
from cassino.core.cards.move import Move
from cassino.core.hand.view import View

MOST_COMPARED = 40
DEFAULT_EFFORT = 200


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Moves, best first, and `samples[move, deal]`: the final margin to expect of the hand in each deal."""

    moves: tuple[Move, ...]
    samples: Array
    exact: bool

    @property
    def best(self) -> Move:
        return self.moves[0]

    def margin(self, move: Move) -> float:
        """The mover's side's points, less the mean of the other sides'."""
        return float(self._row(move).mean())

    def loss(self, move: Move) -> float:
        return self.margin(self.best) - self.margin(move)

    def error(self, move: Move, other: Move | None = None) -> float:
        """The paired standard error of the move's difference from another, by default the best."""
        differences = self._row(move) - self._row(other or self.best)
        return float(differences.std() / np.sqrt(max(len(differences) - 1, 1)))

    def _row(self, move: Move) -> Array:
        return np.asarray(self.samples[self.moves.index(move)])


def evaluate(
    view: View,
    moves: Iterable[Move] | None = None,
    *,
    seed: int = 0,
    effort: int | None = None,
    seconds: float | None = None,
    threads: int | None = 1,
    include: Iterable[Move] = (),
) -> Evaluation:
    """Compares moves in the same imagined deals: those given, or the most promising, and any to `include`."""
    budget = Budget.checked(seconds, effort, threads).or_else(None, DEFAULT_EFFORT)
    require_turn(view)
    simulator = _simulator(view, seed)
    extra = [pack_move(view.builds, view.check(move)) for move in (*(moves or ()), *include)]
    listed, complete = simulator.moves() if moves is None or not extra else (np.empty(0, np.int64), True)
    listed = listed[np.argsort(-simulator.first_impressions(listed), kind="stable")]

    def with_extra(codes: Array) -> Array:
        return np.array(list(dict.fromkeys([*codes.tolist(), *extra])))

    if complete and (exact := simulator.solve(with_extra(listed))) is not None:
        return _ranked(view, with_extra(listed), exact[:, None], exact=True)
    codes = with_extra(listed[:MOST_COMPARED])
    return _ranked(view, codes, simulator.sample(codes, budget), exact=False)


def solve(view: View) -> Evaluation | None:
    """Every legal move's exact margin, if two players know each other's cards and it is small enough."""
    require_turn(view)
    simulator = _simulator(view, 0)
    moves, complete = simulator.moves()
    exact = simulator.solve(moves) if complete else None
    return None if exact is None else _ranked(view, moves, exact[:, None], exact=True)


def imagine(view: View, count: int, *, seed: int = 0) -> list[tuple[int, ...]]:
    """Every seat's hand, as a mask, in each of `count` deals that fit what has been seen."""
    simulator = _simulator(view, seed)
    batches = (simulator.deals(start // BATCH, min(BATCH, count - start)) for start in range(0, count, BATCH))
    return [tuple(hands[: view.players]) for deals in batches for hands in deals["hands"].tolist()]


def _simulator(view: View, seed: int) -> Simulator:
    warm_up()
    return Simulator(view, seed)


def _ranked(view: View, codes: Array, samples: Array, exact: bool) -> Evaluation:
    order = np.argsort(-samples.mean(axis=1), kind="stable")
    return Evaluation(tuple(unpack_move(view, code) for code in codes[order].tolist()), samples[order], exact)
