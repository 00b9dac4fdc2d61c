"""Many hands side by side, a whole move a step, for `cassino.envs.batch`."""

from ctypes import c_int64

from cassino.bots.kernel.jit import entry, inner
from cassino.bots.kernel.layout import (
    HAND_SIZE,
    MOST_PER_VALUE,
    NOBODY,
    STATE,
    VALUES,
    Array,
    Record,
    record,
)
from cassino.bots.kernel.machine import lowest, size
from cassino.bots.kernel.moves import list_moves
from cassino.bots.kernel.play import advance, side_of
from cassino.bots.kernel.scoring import margin
from cassino.bots.kernel.simple import deal

# A state keeps piles and sweeps by side, and an observation shows them by seat.
SLOT = record("Slot", [("state", STATE), ("piles", c_int64 * 4), ("sweeps", c_int64 * 4)])
PARTS = (
    *("hand", "loose", "in_build", "unseen", "captured", "build_owner", "build_multiple"),
    *("turn", "dealer", "last_capturer", "hand_counts", "stock_count", "sweeps"),
)
# Where each part of an observation starts, and what its counts are divided by.
PLAN = record("Plan", [(name, c_int64) for name in (*PARTS, "cards", "most_sweeps")])


@inner
def _mark(row: Array, start: int, cards: int, value: float) -> None:
    while cards:
        row[start + lowest(cards)] = value
        cards &= cards - 1


@inner
def _observe(slot: Record, rules: Record, plan: Record, row: Array) -> None:
    """Fills a zeroed row as the seat to move sees the hand."""
    state, players, highest = slot.state, rules.players, VALUES - 1
    own = state.turn
    _mark(row, plan.hand, state.hands[own], 1.0)
    _mark(row, plan.loose, state.table, 1.0)
    _mark(row, plan.unseen, state.live & ~state.hands[own], 1.0)
    values = state.built
    while values:
        value = lowest(values)
        values &= values - 1
        _mark(row, plan.in_build, state.build_cards[value], value / highest)
        row[plan.build_owner + (state.owners[value] - own) % players * highest + value - 1] = 1
        row[plan.build_multiple + value - 1] = state.multiple >> value & 1
    for seat in range(players):
        place = (seat - own) % players
        _mark(row, plan.captured + place * plan.cards, slot.piles[seat], 1.0)
        row[plan.hand_counts + place] = size(state.hands[seat]) / HAND_SIZE
        row[plan.sweeps + place] = slot.sweeps[seat] / plan.most_sweeps
    row[plan.turn] = 1
    row[plan.dealer + (state.dealer - own) % players] = 1
    if state.last_capturer != NOBODY:
        row[plan.last_capturer + (state.last_capturer - own) % players] = 1
    row[plan.stock_count] = state.stock_count / plan.cards


@entry
def step_hands(
    slots: Array, rules: Record, work: Record, moves: Array, choices: Array, rewards: Array, done: Array
) -> None:
    """Plays each hand's chosen move, and rewards those that it ends."""
    for index in range(len(slots)):
        slot = slots[index]
        state = slot.state
        seat = state.turn
        side = side_of(rules, seat)
        pile, sweeps = state.captured[side], state.sweeps[side]
        advance(state, rules, moves[index, choices[index]])
        slot.piles[seat] |= state.captured[side] ^ pile
        slot.sweeps[seat] += state.sweeps[side] - sweeps
        if not state.live:
            done[index] = True
            for each in range(rules.players):
                rewards[index, each] = margin(state, rules, work, side_of(rules, each))


@entry
def show_hands(
    slots: Array,
    rules: Record,
    plan: Record,
    work: Record,
    moves: Array,
    counts: Array,
    seats: Array,
    observations: Array,
) -> None:
    """Deals any hand that is over, and lists each one's moves and its observation."""
    for index in range(len(slots)):
        slot = slots[index]
        if not slot.state.live:
            deal(slot.state, rules, work)
            for seat in range(rules.players):
                slot.piles[seat] = slot.sweeps[seat] = 0
        counts[index] = list_moves(slot.state, rules, work, MOST_PER_VALUE)
        for number in range(counts[index]):
            moves[index, number] = work.moves[number]
        seats[index] = slot.state.turn
        _observe(slot, rules, plan, observations[index])
