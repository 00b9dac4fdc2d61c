"""The learned value of a move: the margin that its player can expect, from their own seat's knowledge."""

from cassino.bots.kernel.features import ROWS, describe_outcome, describe_turn
from cassino.bots.kernel.jit import inner
from cassino.bots.kernel.layout import INPUTS, NARROW, WIDTH, Record
from cassino.bots.kernel.machine import add, copy_record, dot, loader, scale, store, where_positive
from cassino.bots.kernel.play import place, side_of
from cassino.bots.kernel.scoring import margin
from cassino.bots.kernel.stakes import urgency

assert ROWS == INPUTS, f"layout.INPUTS must be the {ROWS} rows that the features take"

load_wide = loader(WIDTH)
load_narrow = loader(NARROW)


@inner
def start_turn(network: Record, work: Record) -> None:
    """Adds up the listed features once, as the base for each move of a turn."""
    total = load_wide(network.first, work.features[0])
    for index in range(1, work.feature_count):
        total = add(total, load_wide(network.first, work.features[index]))
    store(work.base, 0, total)


@inner
def forward(network: Record, work: Record) -> float:
    """The points still to come, from the base and the listed features. Leaves both layers in `work`."""
    total = load_wide(work.base, 0)
    for index in range(work.feature_count):
        total = add(total, load_wide(network.first, work.features[index]))
    wide = work.wide
    store(wide, 0, where_positive(total, total))
    # Two sums, so that one addition need not wait for the last.
    even = load_narrow(network.bias, 0)
    odd = scale(even, 0.0)
    for unit in range(0, WIDTH, 2):
        even = add(even, scale(load_narrow(network.second, unit), wide[unit]))
        odd = add(odd, scale(load_narrow(network.second, unit + 1), wide[unit + 1]))
    narrow = add(even, odd)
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
            value += rules.goal * forward(network, work)
        if rules.urgent:
            value += urgency(after, rules, side)
        work.values[index] = value
        if value > work.values[best]:
            best = index
    return best
