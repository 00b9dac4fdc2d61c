"""Picks a move by racing the most promising ones through the same imagined deals."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cassino.bots.budget import Budget
from cassino.bots.kernel.layout import BIG_CASSINO, CARDS, SPADES, VALUE_SHIFT
from cassino.bots.search.numbers import highest, paired_variance, ranking
from cassino.bots.search.simulator import MOST_BATCHES, Outcomes, Simulator, joined
from cassino.core.cards.pack import RANK, bits_of, mask_of
from cassino.core.hand.view import View

WIDTH = 10  # moves that start
DOUBT = 2.2  # standard errors behind the leader at which a move drops out
INDIFFERENCE = 0.01  # points that are not worth more deals
LAST_PLAYS = 16


class Trust(NamedTuple):
    """How far first impressions are believed."""

    deals: float  # that one counts for
    window: float  # points behind the best at which a move does not start


def trust_at(view: View) -> Trust:
    """Early in a hand the network errs by about 0.2 points, and one deal by 1.5, or by 2.5 at a larger table.

    In the last plays it misses whole combinations, so that any move may be the best.
    """
    plays = view.stock_count + sum(view.hand_counts)
    if plays <= LAST_PLAYS:
        return Trust(deals=4, window=math.inf)
    return Trust(deals=plays * (0.75 if view.players == 2 else 2.5), window=1.5)


def distinct(moves: Sequence[int], hand: int) -> list[int]:
    """One of each set of moves that differ only in suits that score alike."""
    plain = CARDS & ~SPADES & ~BIG_CASSINO

    def kind(move: int) -> tuple[int, ...]:
        ranks = sorted(RANK[card] + 13 * bool(card & hand) for card in bits_of(move & plain))
        return move >> VALUE_SHIFT, move & CARDS & ~plain, *ranks

    return list({kind(move): move for move in reversed(moves)}.values())


def best_move(simulator: Simulator, budget: Budget) -> int:
    # 1. Order the moves by first impression.
    moves = distinct(simulator.moves()[0], mask_of(simulator.view.hand))
    if len(moves) == 1:
        return moves[0]
    impressions = simulator.first_impressions(moves)
    order = ranking(impressions)
    moves, impressions = [moves[index] for index in order], [impressions[index] for index in order]

    # 2. When both hands are known, solve the rest. Of equal moves, take the best if the opponent grabs.
    if (exact := simulator.solve(moves)) is not None:
        top = max(exact)
        moves = [move for move, payoff in zip(moves, exact, strict=True) if payoff == top]
        hopes = simulator.solve(moves, opponent_grabs=True) if len(moves) > 1 else None
        return moves[0 if hopes is None else highest(hopes)]

    # 3. Keep the promising ones.
    trust = trust_at(simulator.view)
    starters = min(WIDTH, sum(value >= impressions[0] - trust.window for value in impressions))
    moves, impressions = moves[:starters], impressions[:starters]

    # 4. Play them out, round by round, dropping any that is unlikely to gain on the leader.
    if len(moves) > 1:
        simulator.study_players(budget)
    outcomes: Outcomes = [[] for _ in moves]
    while len(moves) > 1:
        done = len(outcomes[0])
        batches = min(max(done // simulator.batch // 2, 1), MOST_BATCHES)
        if budget.seconds:  # at a fixed effort the rounds, and so the move, must not depend on the threads
            batches += -batches % budget.threads
        outcomes = joined(outcomes, simulator.outcomes(moves, done, batches, budget))
        deals = len(outcomes[0])
        means = [
            (math.fsum(row) + trust.deals * first) / (deals + trust.deals)
            for row, first in zip(outcomes, impressions, strict=True)
        ]
        leader = highest(means)
        if simulator.is_spent(budget, deals):
            return moves[leader]
        leading = outcomes[leader]
        for index in reversed(range(len(moves))):
            error = math.sqrt((paired_variance(outcomes[index], leading) + 1 / deals) / (deals + trust.deals))
            if index != leader and means[index] + DOUBT * error <= means[leader] + INDIFFERENCE:
                del moves[index], impressions[index], outcomes[index]
    return moves[0]
