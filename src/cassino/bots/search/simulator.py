"""One seat's imagination: deals that fit its view, and how its moves turn out in them."""

import math
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from ctypes import c_double, c_int64
from functools import cache
from itertools import chain
from os import getpid
from random import Random
from typing import NamedTuple

from cassino.bots.baselines import lots
from cassino.bots.budget import Budget
from cassino.bots.evaluator import Evaluator
from cassino.bots.kernel import layout
from cassino.bots.kernel.layout import Array, Record, array_of
from cassino.bots.packed_rules import pack_rules_of
from cassino.bots.packing import workspace
from cassino.bots.search.stakes import pack_stakes, turns_on_awards, with_urgency
from cassino.bots.search.story import (
    CROWD,
    PROOF_ONLY,
    READING,
    STUDYING,
    Inference,
    tell_story,
    weigh_latest,
)
from cassino.bots.weights import Weights, shipped
from cassino.core.hand.view import View

BATCH = 32  # deals from one run of the chain, on one thread
CROWDED_BATCH = 4
MOST_BATCHES = 64  # in one round, for each thread
DEALS_A_SECOND = 4000  # a cautious guess
ENDGAME_BUDGET = 500_000  # moves listed
_WHOLE_HAND = 52
_SETTLING = 4  # whole strides of the chain before the first deal
_SHORT_STOCK = 8

Outcomes = list[list[float]]  # by move, then by deal


class Method(NamedTuple):
    """How moves are tried out."""

    inference: Inference
    horizon: int  # the player's own turns after which the network's value ends a playout
    decay: float = 1.0  # the weight of each of those turns' values, against the one before
    solved: int = 0  # the cards left at which a two-player playout is solved, not played on
    solves_partnerships: bool = False  # theirs too, as if all four saw each other's last cards
    all_grab: bool = False  # `builder` finishes the hand for everyone
    to_the_verdict: bool = True  # where an award can decide the game, playouts ignore the horizon


FLAT = Method(PROOF_ONLY, _WHOLE_HAND, all_grab=True)
LEARNED = Method(READING, horizon=5, decay=0.85, solved=7)
# Whole hands are too noisy to choose by in a race.
ADAPTIVE = LEARNED._replace(inference=STUDYING, solves_partnerships=True, to_the_verdict=False)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One pool a process: threads do not survive a fork."""
    return ThreadPoolExecutor(thread_name_prefix=f"cassino-search-{process}")


class Simulator:
    """Everything here follows from the view and the seed. Moves are in the kernel's form."""

    def __init__(
        self,
        view: View,
        seed: int,
        evaluator: Evaluator,
        method: Method = LEARNED,
        for_game: bool = False,
        weights: Weights | None = None,
    ) -> None:
        self.evaluator = evaluator
        self.started = time.monotonic()
        self.view = view
        self.random = lots(seed, view)
        self.rules = with_urgency(pack_rules_of(view), view.rules) if for_game else pack_rules_of(view)
        self.network = (weights or shipped()).network(view.rules, view.players)
        self.stakes = pack_stakes(view, for_game)
        is_whole = method.to_the_verdict and turns_on_awards(view)
        self.method = method._replace(horizon=_WHOLE_HAND, decay=1.0) if is_whole else method
        self.batch = CROWDED_BATCH if len(view.table) > CROWD else BATCH
        self.story = tell_story(view, method.inference, self.random, self.evaluator)
        self.guess = self.story.clues[self.story.clue_count].state
        self.is_open = view.players == 2 and len(view.unseen) == view.hand_counts[1 - view.seat]
        self._seed = self.random.getrandbits(64)

    def moves(self, limit: int = layout.MOST_PER_VALUE) -> tuple[list[int], bool]:
        """The legal moves, and whether that is all of them."""
        work = workspace()
        count = self.evaluator.call("list_candidates", self.guess, self.rules, work, limit)
        return work.moves[:count], bool(work.complete)

    def first_impressions(self, moves: Sequence[int], state: Record = None) -> list[float]:
        """The network's value of each move, with no search."""
        work = workspace()
        work.moves[: len(moves)], work.move_count = moves, len(moves)
        self.evaluator.call("rate_candidates", state or self.guess, self.rules, self.network, work)
        return list(work.values[: len(moves)])

    def solve(self, moves: Sequence[int], opponent_grabs: bool = False) -> list[float] | None:
        """Each move's exact payoff, if both hands are known and the endgame is small enough."""
        if not self.is_open:
            return None
        frames = array_of(layout.FRAME, sum(self.view.hand_counts) + 1)()
        values = array_of(c_double, len(moves))()
        state = self.guess.copy()
        state.grabbers = opponent_grabs << 1 - self.view.seat
        arguments = (
            state,
            _packed(moves),
            self.rules,
            self.stakes,
            workspace(),
            frames,
            ENDGAME_BUDGET,
            values,
        )
        return values[:] if self.evaluator.call("solve_moves", *arguments) else None

    def study_players(self, budget: Budget) -> None:
        """Judges from the whole hand so far how often each other seat just grabs, and expects the same."""
        affordable = min(budget.effort or math.inf, (budget.seconds or math.inf) * DEALS_A_SECOND) / 4
        if strides := int(min(self.method.inference.study, affordable)):
            story = self.story.copy()
            story.learns_styles = True
            weigh_latest(story, self.view, _WHOLE_HAND)
            self._imagine(story, -1, strides)
            self.story.styles[:] = [total / strides for total in story.style_sums]

    def deals(self, batch: int, count: int) -> Array:
        """The imagined deals of a numbered batch."""
        deals = self._imagine(self.story.copy(), batch, count)
        if self.method.all_grab:
            for deal in deals:
                deal.grabbers = (1 << self.view.players) - 1
        return deals

    def _imagine(self, story: Record, batch: int, count: int) -> Array:
        deals = array_of(layout.STATE, count)()
        work = workspace(Random(self._seed + batch).getrandbits(64))
        inference = self.method.inference
        is_quick = not story.learns_styles and self.view.stock_count > _SHORT_STOCK
        stride = inference.quick_stride if is_quick and inference.quick_stride else inference.stride
        steps = _SETTLING * inference.stride // stride, stride * (self.view.players - 1)
        self.evaluator.call("imagine", story, self.rules, self.network, work, self.view.seat, *steps, deals)
        return deals

    def outcomes(self, moves: Sequence[int], done: int, batches: int, budget: Budget) -> Outcomes:
        """Each move's outcome in the batches after `done` deals, as far as the budget goes."""
        first = done // self.batch
        queue = iter(range(first, first + batches))
        results: dict[int, Outcomes] = {}

        def drain() -> None:
            for batch in queue:
                count = min(self.batch, budget.effort - batch * self.batch) if budget.effort else self.batch
                if count <= 0 or (batch and self.is_late(budget)):
                    return
                results[batch] = self._play_out(moves, self.deals(batch, count))

        helpers = [_pool(getpid()).submit(drain) for _ in range(budget.threads - 1)]
        drain()
        for helper in helpers:
            if not helper.cancel():
                helper.result()
        return joined([[] for _ in moves], *(results[batch] for batch in sorted(results)))

    def _play_out(self, moves: Sequence[int], deals: Array) -> Outcomes:
        outcomes = array_of(c_double, len(moves), len(deals))()
        is_solved = self.view.players == 2 or (self.view.partnerships and self.method.solves_partnerships)
        frames = array_of(layout.FRAME, 1 + self.method.solved * is_solved)()
        game = self.rules, self.network, self.stakes, workspace()
        method = self.method.horizon, self.method.decay
        self.evaluator.call("play_out", deals, _packed(moves), *game, *method, frames, outcomes)
        return [row[:] for row in outcomes]

    def is_late(self, budget: Budget) -> bool:
        return budget.seconds is not None and time.monotonic() - self.started >= budget.seconds

    def is_spent(self, budget: Budget, deals: int) -> bool:
        return self.is_late(budget) or (budget.effort is not None and deals >= budget.effort)

    def sample(self, moves: Sequence[int], budget: Budget) -> Outcomes:
        """Every move's outcome in as many deals as the budget allows."""
        rounds: list[Outcomes] = []
        deals = 0
        while not deals or not self.is_spent(budget, deals):
            rounds.append(self.outcomes(moves, deals, MOST_BATCHES * budget.threads, budget))
            deals += len(rounds[-1][0])
        return joined(*rounds)


def joined(*parts: Sequence[Sequence[float]]) -> Outcomes:
    """The same moves' outcomes in several lots of deals, as one lot."""
    return [list(chain(*rows)) for rows in zip(*parts, strict=True)]


def _packed(moves: Sequence[int]) -> Array:
    return array_of(c_int64, len(moves))(*moves)
