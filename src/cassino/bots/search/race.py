"""Picks a move by racing the most promising ones through the same imagined deals."""

from typing import NamedTuple

import numpy as np

from cassino.bots.budget import Budget
from cassino.bots.kernel.layout import BIG_CASSINO, CARDS, SPADES, VALUE_SHIFT, Array
from cassino.bots.search.simulator import MOST_BATCHES, Simulator
from cassino.core.cards.pack import RANK, bits_of, mask_of


class Race(NamedTuple):
    width: int = 10  # moves that start
    window: float = 1.5  # points behind the best first impression at which a move does not start
    trust: float = 8.0  # the deals that a first impression counts for
    doubt: float = 2.5  # standard errors behind the leader at which a move drops out
    indifference: float = 0.01  # points that are not worth more deals


RACE = Race()


def distinct(moves: Array, hand: int) -> Array:
    """One of each set of moves that differ only in suits that score alike."""
    plain = CARDS & ~SPADES & ~BIG_CASSINO

    def kind(move: int) -> tuple[int, ...]:
        ranks = sorted(RANK[card] + 13 * bool(card & hand) for card in bits_of(move & plain))
        return move >> VALUE_SHIFT, move & CARDS & ~plain, *ranks

    return np.array(list({kind(move): move for move in reversed(moves.tolist())}.values()))


def best_move(simulator: Simulator, budget: Budget, race: Race = RACE) -> int:
    # 1. Order the moves by first impression.
    moves = distinct(simulator.moves()[0], mask_of(simulator.view.hand))
    if len(moves) == 1:
        return int(moves[0])
    impressions = simulator.first_impressions(moves)
    order = np.argsort(-impressions, kind="stable")
    moves, impressions = moves[order], impressions[order]

    # 2. When both hands are known, solve the rest. Of equal moves, take the best if the opponent grabs.
    if (exact := simulator.solve(moves)) is not None:
        moves = moves[exact == exact.max()]
        hopes = simulator.solve(moves, opponent_grabs=True) if len(moves) > 1 else None
        return int(moves[0 if hopes is None else hopes.argmax()])

    # 3. Keep the promising ones. The game may call for a move that is poor for the margin.
    if simulator.stakes["for_game"]:
        race = race._replace(window=2 * race.window, trust=race.trust / 4)
    starters = min(race.width, int(np.sum(impressions >= impressions[0] - race.window)))
    moves, impressions = moves[:starters], impressions[:starters]

    # 4. Play them out, round by round, dropping any that is unlikely to gain on the leader.
    if len(moves) > 1:
        simulator.study_players(budget)
    outcomes = np.empty((len(moves), 0))
    while len(moves) > 1:
        done = outcomes.shape[1]
        batches = min(max(done // simulator.batch // 2, 1), MOST_BATCHES)
        if budget.seconds:  # at a fixed effort the rounds, and so the move, must not depend on the threads
            batches += -batches % budget.threads
        outcomes = np.hstack([outcomes, simulator.outcomes(moves, done, batches, budget)])
        deals = outcomes.shape[1]
        means = (outcomes.sum(axis=1) + race.trust * impressions) / (deals + race.trust)
        leader = int(means.argmax())
        if simulator.is_spent(budget, deals):
            return int(moves[leader])
        errors = np.sqrt(((outcomes - outcomes[leader]).var(axis=1) + 1 / deals) / deals)
        staying = means + race.doubt * errors > means[leader] + race.indifference
        staying[leader] = True
        moves, impressions, outcomes = moves[staying], impressions[staying], outcomes[staying]
    return int(moves[0])
