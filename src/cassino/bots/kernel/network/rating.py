"""The learned value of a move: the margin that its player can expect, from their own seat's knowledge."""

import numpy as np

from cassino.bots.kernel.compiler.instructions import (
    add,
    as_floats,
    copy_record,
    dot,
    loader,
    lowest,
    positive_bits,
    scale,
    store,
    where_positive,
)
from cassino.bots.kernel.compiler.jit import inner
from cassino.bots.kernel.layout import NARROW, UNIT, WIDTH, Record
from cassino.bots.kernel.network.features import describe_outcome, describe_turn
from cassino.bots.kernel.network.urgency import urgency
from cassino.bots.kernel.rules.play import place, side_of
from cassino.bots.kernel.rules.scoring import margin

WORD = 64  # the units whose signs fit one integer
_STEP = np.float32(1 / UNIT)

load_row = loader(WIDTH, whole=True)
load_word = loader(WORD, whole=True)
load_narrow = loader(NARROW)


@inner
def start_turn(network: Record, work: Record) -> None:
    """Adds up the listed features once, as the base for each move of a turn."""
    total = load_row(network.first, work.features[0])
    for index in range(1, work.feature_count):
        total = add(total, load_row(network.first, work.features[index]))
    store(work.base, 0, total)


@inner
def forward(network: Record, work: Record) -> float:
    """The margin still to come, from the base and the listed features. Leaves both layers in `work`."""
    total = load_row(work.base, 0)
    for index in range(work.feature_count):
        total = add(total, load_row(network.first, work.features[index]))
    store(work.summed, 0, total)
    # Most units are at or below zero, and pass nothing on.
    narrow = load_narrow(network.bias, 0)
    for word in range(WIDTH // WORD):
        units = load_word(work.summed, word)
        store(work.wide, word, scale(as_floats(units), _STEP))
        active = work.active[word] = positive_bits(units)
        while active:
            unit = WORD * word + lowest(active)
            active &= active - 1
            narrow = add(narrow, scale(load_narrow(network.second, unit), work.wide[unit]))
    narrow = where_positive(narrow, narrow)
    store(work.narrow, 0, narrow)
    return dot(narrow, load_narrow(network.third, 0))


@inner
def rate_moves(state: Record, rules: Record, network: Record, work: Record) -> int:
    """Fills `work.values` for `work.moves`, and returns the index of the best."""
    describe_turn(state, rules, work)
    start_turn(network, work)
    side = side_of(rules, state.turn)
    after = work.after
    best = 0
    for index in range(work.move_count):
        copy_record(after, state)
        place(after, rules, work.moves[index])
        value = margin(after, rules, work, side)
        if after.live:
            work.feature_count = 0
            describe_outcome(after, rules, work)
            value += forward(network, work)
        if rules.urgent:
            value += urgency(after, rules, side)
        work.values[index] = value
        if value > work.values[best]:
            best = index
    return best
