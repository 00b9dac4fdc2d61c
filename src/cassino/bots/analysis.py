"""What the expert thinks of a position, from a view alone. The coach is built on this."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from cassino.bots.budget import Budget
from cassino.bots.candidates import require_turn
from cassino.bots.evaluator import Evaluator, ready
from cassino.bots.packing import pack_move, unpack_move
from cassino.bots.search.futures import Futures, Worths, worths
from cassino.bots.search.numbers import paired_variance, ranking, variance
from cassino.bots.search.simulator import BATCH, Simulator, joined
from cassino.bots.search.stakes import is_at_stake
from cassino.core.cards.move import Move
from cassino.core.hand.position import Position
from cassino.core.hand.view import View

MOST_COMPARED = 40
DEFAULT_EFFORT = 200


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Moves, best first, and `samples[move][deal]`: the final margin to expect of the hand in each deal."""

    moves: tuple[Move, ...]
    samples: tuple[tuple[float, ...], ...]
    exact: bool

    @classmethod
    def ranked(cls, moves: Sequence[Move], samples: Sequence[Sequence[float]], exact: bool) -> "Evaluation":
        order = ranking([fmean(row) for row in samples])
        return cls(tuple(moves[at] for at in order), tuple(tuple(samples[at]) for at in order), exact)

    @property
    def best(self) -> Move:
        return self.moves[0]

    def margin(self, move: Move) -> float:
        """The mover's side's points, less the mean of the other sides'."""
        return fmean(self._row(move))

    def loss(self, move: Move) -> float:
        return self.margin(self.best) - self.margin(move)

    def error(self, move: Move, other: Move | None = None) -> float:
        """The paired standard error of the move's difference from another, by default the best."""
        row = self._row(move)
        return math.sqrt(paired_variance(row, self._row(other or self.best)) / max(len(row) - 1, 1))

    def own_error(self, move: Move) -> float:
        """The standard error of the move's margin."""
        row = self._row(move)
        return math.sqrt(variance(row) / max(len(row) - 1, 1))

    def extended(self, more: "Evaluation") -> "Evaluation":
        """These moves, ranked again with their outcomes in another evaluation's deals too."""
        return self.ranked(self.moves, joined(self.samples, [*map(more._row, self.moves)]), exact=False)

    def _row(self, move: Move) -> tuple[float, ...]:
        return self.samples[self.moves.index(move)]


class Line(NamedTuple):
    """A move, the final margin that it can expect, and that margin's standard error."""

    move: Move
    margin: float
    error: float


def analyse(
    view: View,
    *,
    seed: int = 0,
    effort: int | None = None,
    seconds: float | None = None,
    threads: int | None = 1,
    evaluator: Evaluator | None = None,
) -> list[Line]:
    """The moves of the seat to play, by falling margin. Of more than 40, only the most promising."""
    found = evaluate(view, seed=seed, effort=effort, seconds=seconds, threads=threads, evaluator=evaluator)
    return [Line(move, found.margin(move), found.own_error(move)) for move in found.moves]


def evaluate(
    view: View,
    moves: Iterable[Move] | None = None,
    *,
    seed: int = 0,
    effort: int | None = None,
    seconds: float | None = None,
    threads: int | None = 1,
    include: Iterable[Move] = (),
    for_game: bool = False,
    evaluator: Evaluator | None = None,
) -> Evaluation:
    """Compares moves in the same imagined deals: those given, or the most promising, and any to `include`.

    With `for_game`, where an award can decide the game, what is compared is mainly the chance of winning it.
    """
    budget = Budget.checked(seconds, effort, threads).or_else(None, DEFAULT_EFFORT)
    require_turn(view)
    simulator = Simulator(view, seed, ready(evaluator), for_game=for_game)
    extra = [pack_move(view.builds, view.check(move)) for move in (*(moves or ()), *include)]
    listed, complete = simulator.moves() if moves is None or not extra else ([], True)
    listed = [listed[index] for index in ranking(simulator.first_impressions(listed))]

    def with_extra(codes: list[int]) -> list[int]:
        return list(dict.fromkeys([*codes, *extra]))

    if complete and (exact := simulator.solve(with_extra(listed))) is not None:
        return _ranked(view, with_extra(listed), [[value] for value in exact], exact=True)
    codes = with_extra(listed[:MOST_COMPARED])
    return _ranked(view, codes, simulator.sample(codes, budget), exact=False)


def solve(view: View, *, evaluator: Evaluator | None = None) -> Evaluation | None:
    """Every legal move's exact margin, if two players know each other's cards and it is small enough."""
    require_turn(view)
    simulator = Simulator(view, 0, ready(evaluator))
    moves, complete = simulator.moves()
    exact = simulator.solve(moves) if complete else None
    return None if exact is None else _ranked(view, moves, [[value] for value in exact], exact=True)


def imagine(
    view: View, count: int, *, seed: int = 0, evaluator: Evaluator | None = None
) -> list[tuple[int, ...]]:
    """Every seat's hand, as a mask, in each of `count` deals that fit what has been seen."""
    simulator = Simulator(view, seed, ready(evaluator))
    batches = (simulator.deals(start // BATCH, min(BATCH, count - start)) for start in range(0, count, BATCH))
    return [tuple(deal.hands[: view.players]) for deals in batches for deal in deals]


def is_for_game(view: View) -> bool:
    """Whether the ending may give the game for one award or for being first, so that the margin misleads."""
    return is_at_stake(view)


def foresee(view: View, count: int, *, seed: int = 0, evaluator: Evaluator | None = None) -> Futures:
    """So many whole deals that fit what has been seen, to play moves to the end in."""
    return Futures(Simulator(view, seed, ready(evaluator), for_game=is_for_game(view)), count)


def weigh(
    position: Position, fresh: int, samples: int, *, seed: int = 0, evaluator: Evaluator | None = None
) -> Worths:
    """The worth of a position with all hands known: as it is, and if the `fresh` cards were drawn again."""
    return worths(position, fresh, samples, seed, ready(evaluator))


def _ranked(view: View, codes: list[int], samples: list[list[float]], exact: bool) -> Evaluation:
    return Evaluation.ranked([unpack_move(view, code) for code in codes], samples, exact)
