"""One seat's imagination: deals that fit its view, and how its moves turn out in them."""

import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from os import getpid
from random import Random
from typing import NamedTuple

import numpy as np

from cassino.bots import weights
from cassino.bots.budget import Budget
from cassino.bots.kernel import beliefs, endgame, layout, playouts
from cassino.bots.kernel.layout import Array, Record
from cassino.bots.records import pack_rules, pack_stakes, pack_view, workspace
from cassino.bots.story import PROOF_ONLY, READING, Inference, tell_story
from cassino.core.view import View

BATCH = 32  # deals from one run of the chain, on one thread
ENDGAME_BUDGET = 1_000_000  # moves listed
_WHOLE_HAND = 52


class Method(NamedTuple):
    """How moves are tried out."""

    inference: Inference
    horizon: int  # the player's own turns after which the network's value ends a playout
    decay: float = 1.0  # the weight of each of those turns' values, against the one before


FLAT = Method(PROOF_ONLY, playouts.BUILDER)
LEARNED = Method(READING, horizon=4, decay=0.8)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One pool a process: threads do not survive a fork."""
    return ThreadPoolExecutor(thread_name_prefix=f"cassino-search-{process}")


class Simulator:
    """Everything here follows from the view and the seed. Moves are in the kernel's form."""

    def __init__(self, view: View, seed: int, method: Method = LEARNED, for_game: bool = False) -> None:
        self.started = time.monotonic()
        self.view = view
        self.random = Random(f"{seed} {view.hand} {view.table} {view.builds} {view.stock_count}")
        self.rules = pack_rules(view.rules, view.players, view.partnerships)
        self.network = weights.shipped(weights.family(view.rules, view.players))
        self.stakes = pack_stakes(view, for_game)
        # The network values the margin, so only a finished hand tells how the game stands.
        self.method = method._replace(horizon=_WHOLE_HAND, decay=1.0) if self.stakes["for_game"] else method
        unseen = view.unseen
        self.guess = pack_view(view, self.random.sample(unseen, len(unseen)))
        self.is_open = view.players == 2 and len(unseen) == view.hand_counts[1 - view.seat]
        self._seed = self.random.getrandbits(64)

    def moves(self, limit: int = layout.MOST_PER_VALUE) -> tuple[Array, bool]:
        """The legal moves, and whether that is all of them."""
        work = workspace()
        count = playouts.list_candidates(self.guess, self.rules, work, limit)
        return work["moves"][:count].copy(), bool(work["complete"])

    def first_impressions(self, moves: Array, state: Record = None) -> Array:
        """The network's value of each move, with no search."""
        work = workspace()
        work["moves"][: len(moves)], work["move_count"] = moves, len(moves)
        playouts.rate_candidates(self.guess if state is None else state, self.rules, self.network, work)
        return np.array(work["values"][: len(moves)])

    def solve(self, moves: Array) -> Array | None:
        """Each move's exact payoff, if both hands are known and the endgame is small enough."""
        if not self.is_open:
            return None
        frames = np.empty(sum(self.view.hand_counts) + 1, endgame.FRAME)
        values = np.empty(len(moves))
        arguments = self.guess, moves, self.rules, self.stakes, workspace(), frames, ENDGAME_BUDGET, values
        return values if endgame.solve_moves(*arguments) else None

    @cached_property
    def story(self) -> Record:
        return tell_story(self.view, self.method.inference, self.random)

    def deals(self, batch: int, count: int) -> Array:
        """The imagined deals of a numbered batch."""
        deals = np.empty(count, layout.STATE)
        work = workspace(Random(self._seed + batch).getrandbits(64))
        stride = self.method.inference.stride * (self.view.players - 1)
        beliefs.imagine(self.story.copy(), self.rules, self.network, work, self.view.seat, stride, deals)
        return deals

    def outcomes(self, moves: Array, batches: Iterable[int], budget: Budget) -> Array:
        """How each move turns out in each deal of those batches that the budget allows. Batch 0 always runs."""

        def run(batch: int) -> Array:
            count = BATCH if budget.effort is None else min(BATCH, budget.effort - batch * BATCH)
            if count <= 0 or (batch and self.is_late(budget)):
                return np.empty((len(moves), 0))
            outcomes = np.empty((len(moves), count))
            playouts.play_out(
                self.deals(batch, count),
                *(moves, self.rules, self.network, self.stakes, workspace()),
                *(self.method.horizon, self.method.decay, outcomes),
            )
            return outcomes

        self.story  # noqa: B018 (told once, before any thread asks for it)
        if budget.threads == 1:
            return np.hstack([run(batch) for batch in batches])
        results: dict[int, Array] = {}
        queue = iter(list(batches))

        def drain() -> None:
            for batch in queue:
                results[batch] = run(batch)

        helpers = [_pool(getpid()).submit(drain) for _ in range(budget.threads - 1)]
        drain()
        for helper in helpers:
            if not helper.cancel():
                helper.result()
        return np.hstack([results[batch] for batch in sorted(results)])

    def is_late(self, budget: Budget) -> bool:
        return budget.seconds is not None and time.monotonic() - self.started >= budget.seconds

    def is_spent(self, budget: Budget, deals: int) -> bool:
        return self.is_late(budget) or (budget.effort is not None and deals >= budget.effort)

    def next_batches(self, deals: int, budget: Budget) -> range:
        """A round of batches, half as many as have been run. Only a timed search fits it to the threads."""
        done = deals // BATCH
        count = min(max(done // 2, 1), 64)
        if budget.seconds is not None:
            count += -count % budget.threads
        return range(done, done + count)

    def sample(self, moves: Array, budget: Budget) -> Array:
        """Every move's outcome in as many deals as the budget allows."""
        outcomes = np.empty((len(moves), 0))
        while not outcomes.size or not self.is_spent(budget, outcomes.shape[1]):
            more = self.outcomes(moves, self.next_batches(outcomes.shape[1], budget), budget)
            outcomes = np.hstack([outcomes, more])
        return outcomes
