"""Plays imagined deals on from each candidate move. Every seat chooses from its own knowledge."""

import math
from ctypes import c_double, c_int64

from cassino.bots.kernel.compiler.calls import ArrayOf
from cassino.bots.kernel.compiler.instructions import copy_record, size
from cassino.bots.kernel.compiler.jit import entry
from cassino.bots.kernel.layout import (
    FRAME,
    QUICK_LIMIT,
    RULES,
    STAKES,
    STATE,
    WORK,
    Array,
    Record,
)
from cassino.bots.kernel.network.layers import NETWORK
from cassino.bots.kernel.network.passes import play
from cassino.bots.kernel.network.rating import rate_moves
from cassino.bots.kernel.rules.moves import list_moves
from cassino.bots.kernel.rules.play import side_of
from cassino.bots.kernel.search.builder import builder_move
from cassino.bots.kernel.search.endgame import solve
from cassino.bots.kernel.search.stakes import outlook, payoff

_ENDGAME_BUDGET = 3000


@entry(STATE, RULES, WORK, int)
def list_candidates(state: Record, rules: Record, work: Record, limit: int) -> int:
    return list_moves(state, rules, work, limit)


@entry(STATE, RULES, NETWORK, WORK)
def rate_candidates(state: Record, rules: Record, network: Record, work: Record) -> int:
    return rate_moves(state, rules, network, work)


@entry(
    ArrayOf(STATE),
    ArrayOf(c_int64),
    RULES,
    NETWORK,
    STAKES,
    WORK,
    int,
    float,
    ArrayOf(FRAME),
    ArrayOf(c_double, 2),
)
def play_out(
    deals: Array,
    moves: Array,
    rules: Record,
    network: Record,
    stakes: Record,
    work: Record,
    horizon: int,
    decay: float,
    frames: Array,
    outcomes: Array,
) -> None:
    """Fills `outcomes[move][deal]`.

    The outcome is a λ-return: a mean, with weights that fall by `decay`, of what the network expects at
    each of the player's next `horizon` turns, and of the result if the hand ends first. Two sides'
    endgame is solved, not played, once `frames` is deep enough for it.
    """
    state = work.state
    for deal in range(len(deals)):
        for index in range(len(moves)):
            copy_record(state, deals[deal])
            seat = state.turn
            side = side_of(rules, seat)
            move = moves[index]
            outcome, weight, turns = 0.0, 1.0, 0
            while weight:
                play(state, rules, move)
                if not state.live:
                    outcome += weight * payoff(state, rules, work, stakes, side)
                    break
                if not state.stock_count and size(state.live) < len(frames):
                    work.budget = _ENDGAME_BUDGET
                    exact = solve(state, rules, stakes, work, frames, side)
                    if not math.isnan(exact):
                        outcome += weight * exact
                        break
                count = list_moves(state, rules, work, QUICK_LIMIT)
                if state.grabbers >> state.turn & 1:
                    move = builder_move(state, rules, work)
                elif count == 1 and state.turn != seat:
                    move = work.moves[0]
                else:
                    best = rate_moves(state, rules, network, work)
                    move = work.moves[best]
                    if state.turn == seat:
                        turns += 1
                        share = weight if turns == horizon else weight * (1 - decay)
                        outcome += share * outlook(state, rules, work, stakes, side, work.values[best])
                        weight -= share
            outcomes[index][deal] = outcome
