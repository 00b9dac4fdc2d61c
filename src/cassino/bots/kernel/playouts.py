"""Plays imagined deals on from each candidate move. Every seat chooses from its own knowledge."""

import math

from cassino.bots.kernel.endgame import solve
from cassino.bots.kernel.jit import entry
from cassino.bots.kernel.layout import QUICK_LIMIT, Array, Record
from cassino.bots.kernel.machine import copy_record, size
from cassino.bots.kernel.moves import list_moves
from cassino.bots.kernel.network import rate_moves
from cassino.bots.kernel.play import play, side_of
from cassino.bots.kernel.simple import builder_move
from cassino.bots.kernel.stakes import outlook, payoff

_ENDGAME_BUDGET = 3000


@entry
def list_candidates(state: Record, rules: Record, work: Record, limit: int) -> int:
    return list_moves(state, rules, work, limit)


@entry
def rate_candidates(state: Record, rules: Record, network: Record, work: Record) -> int:
    return rate_moves(state, rules, network, work)


@entry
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
    """Fills `outcomes[move, deal]`.

    The outcome is a λ-return: a mean, with weights that fall by `decay`, of what the network expects at
    each of the player's next `horizon` turns, and of the result if the hand ends first. Two players'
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
                    exact = solve(state, rules, stakes, work, frames, seat)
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
            outcomes[index, deal] = outcome
