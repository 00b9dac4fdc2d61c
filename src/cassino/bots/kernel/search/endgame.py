"""Alpha-beta search to the end of the hand, for two sides that see all the hands."""

import math
from ctypes import c_double, c_int64

from cassino.bots.kernel.compiler.calls import ArrayOf
from cassino.bots.kernel.compiler.instructions import copy_record
from cassino.bots.kernel.compiler.jit import entry, inner
from cassino.bots.kernel.layout import (
    CAPTURE,
    FRAME,
    MOST_BRANCHES,
    MOST_PER_VALUE,
    RULES,
    STAKES,
    STATE,
    WORK,
    Array,
    Record,
)
from cassino.bots.kernel.rules.moves import list_moves
from cassino.bots.kernel.rules.play import advance, side_of
from cassino.bots.kernel.search.builder import builder_move, worth
from cassino.bots.kernel.search.stakes import payoff


@inner
def _promise(rules: Record, move: int) -> int:
    return rules.goal * worth(rules, move) if move & CAPTURE else 0


@inner
def _open(frame: Record, rules: Record, work: Record) -> bool:
    """Lists a frame's moves. Returns False if there are too many to list them all."""
    frame.left = list_moves(frame.state, rules, work, MOST_PER_VALUE)
    work.budget -= frame.left
    if not work.complete or frame.left > MOST_BRANCHES or work.budget < 0:
        return False
    if frame.state.grabbers >> frame.state.turn & 1:  # a player who is expected to grab has no choice
        frame.left, work.moves[0] = 1, builder_move(frame.state, rules, work)
    for index in range(frame.left):
        move, at = work.moves[index], index
        while at and _promise(rules, frame.moves[at - 1]) > _promise(rules, move):
            frame.moves[at] = frame.moves[at - 1]
            at -= 1
        frame.moves[at] = move
    return True


@inner
def solve(state: Record, rules: Record, stakes: Record, work: Record, frames: Array, side: int) -> float:
    """The side's payoff with best play, or NaN if that needs more than `work.budget` moves listed."""
    if not state.live:
        return payoff(state, rules, work, stakes, side)
    root = frames[0]
    copy_record(root.state, state)
    root.low, root.high = -math.inf, math.inf
    if not _open(root, rules, work):
        return math.nan
    depth = 0
    while True:
        frame = frames[depth]
        if frame.left and frame.low < frame.high:
            frame.left -= 1
            child = frames[depth + 1]
            copy_record(child.state, frame.state)
            advance(child.state, rules, frame.moves[frame.left])
            if child.state.live:
                if not _open(child, rules, work):
                    return math.nan
                child.low, child.high = frame.low, frame.high
                depth += 1
                continue
            value = payoff(child.state, rules, work, stakes, side)
        else:
            value = frame.low if side_of(rules, frame.state.turn) == side else frame.high
            if not depth:
                return value
            depth -= 1
            frame = frames[depth]
        if side_of(rules, frame.state.turn) == side:
            frame.low = max(frame.low, value)
        else:
            frame.high = min(frame.high, value)


@entry(STATE, ArrayOf(c_int64), RULES, STAKES, WORK, ArrayOf(FRAME), int, ArrayOf(c_double))
def solve_moves(
    state: Record,
    moves: Array,
    rules: Record,
    stakes: Record,
    work: Record,
    frames: Array,
    budget: int,
    values: Array,
) -> bool:
    """Fills `values` with each move's exact payoff. Returns False if `budget` moves listed are too few."""
    work.budget = budget
    for index in range(len(moves)):
        copy_record(work.after, state)
        advance(work.after, rules, moves[index])
        values[index] = solve(work.after, rules, stakes, work, frames, side_of(rules, state.turn))
        if math.isnan(values[index]):
            return False
    return True
