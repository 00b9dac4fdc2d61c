"""The compiled players: `flat` and the four levels."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

from cassino.bots.budget import Budget
from cassino.bots.candidates import require_turn
from cassino.bots.evaluator import Evaluator, ready
from cassino.bots.kernel.layout import QUICK_LIMIT
from cassino.bots.packing import pack_view, unpack_move
from cassino.bots.search.numbers import highest
from cassino.bots.search.race import best_move
from cassino.bots.search.simulator import ADAPTIVE, FLAT, Simulator
from cassino.bots.weights import Weights
from cassino.core.cards.move import Move
from cassino.core.cards.pack import RANK, bits_of
from cassino.core.hand.view import View

FLAT_EFFORT = 300
FLAT_MOST_MOVES = 200
EXPERT_SECONDS = 0.5


@dataclass(frozen=True)
class Human:
    """Plays the move that looks best at first sight, of those that it notices, from what it remembers."""

    memory: float  # the chance of remembering that a card has been captured
    eye_for_sums: float  # the chance of noticing each further card that a sum needs
    eye_for_builds: float  # the chance of seeing that a card could build
    habit: float = 0.0  # where the lowest score wins, the chance of playing a turn for points all the same

    def __call__(
        self, view: View, seed: int, budget: Budget, evaluator: Evaluator, weights: Weights | None
    ) -> Move:
        simulator = Simulator(view, seed, evaluator, for_game=True, weights=weights)
        random = simulator.random
        codes, _ = simulator.moves(QUICK_LIMIT)
        moves = [unpack_move(view, code) for code in codes]
        forgotten = [card for pile in view.captured for card in pile if random.random() >= self.memory]
        pool = [*view.unseen, *forgotten]
        state = pack_view(view, random.sample(pool, len(pool)))
        if random.random() < self.memory:
            state.passed = simulator.guess.passed
        values = simulator.first_impressions(codes, state)
        if simulator.rules.goal < 0 and random.random() < self.habit:
            values = [-value for value in values]
        alertness = {played: random.random() for played in sorted({move.played for move in moves})}
        # One who notices nothing that is allowed looks again, and finds the plainest move.
        glimpses = [min(self._plainness(move) - alertness[move.played], 0) for move in moves]
        return moves[max(range(len(moves)), key=lambda index: (glimpses[index], values[index]))]

    def _plainness(self, move: Move) -> float:
        """The chance of noticing a move."""
        value = move.value or RANK.get(move.played)
        in_sums = sum(RANK.get(item, value) != value for item in bits_of(move.taken))
        return self.eye_for_sums ** max(in_sums - 1, 0) * (self.eye_for_builds if move.value else 1)


def flat(view: View, seed: int, budget: Budget, evaluator: Evaluator, weights: Weights | None) -> Move:
    """The best mean margin when `builder` finishes the hand for everyone."""
    simulator = Simulator(view, seed, evaluator, FLAT)
    moves, _ = simulator.moves()
    if len(moves) > FLAT_MOST_MOVES:
        moves, _ = simulator.moves(QUICK_LIMIT)
    if len(moves) > 1:
        outcomes = simulator.sample(moves, budget.or_else(None, FLAT_EFFORT))
        moves = [moves[highest([*map(fmean, outcomes)])]]
    return unpack_move(view, moves[0])


def expert(view: View, seed: int, budget: Budget, evaluator: Evaluator, weights: Weights | None) -> Move:
    simulator = Simulator(view, seed, evaluator, ADAPTIVE, for_game=True, weights=weights)
    return unpack_move(view, best_move(simulator, budget.or_else(EXPERT_SECONDS, None)))


PLAYERS: dict[str, Callable[[View, int, Budget, Evaluator, Weights | None], Move]] = {
    "flat": flat,
    "novice": Human(memory=0.0, eye_for_sums=0.6, eye_for_builds=0.35, habit=0.15),
    "regular": Human(memory=0.4, eye_for_sums=0.85, eye_for_builds=0.7),
    "strong": Human(memory=1.0, eye_for_sums=1.0, eye_for_builds=1.0),
    "expert": expert,
}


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
        seed = secrets.randbits(64) if self.seed is None else self.seed
        return PLAYERS[self.name](view, seed, self.budget, ready(self.evaluator), self.weights)
