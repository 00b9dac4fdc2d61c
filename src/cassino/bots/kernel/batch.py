"""Many hands side by side, a whole move a step, for `cassino.envs.batch`.

`rules` has a record for each hand, or one for them all.
"""

from ctypes import c_float, c_int64

from cassino.bots.kernel.compiler.calls import ArrayOf
from cassino.bots.kernel.compiler.instructions import lowest, size
from cassino.bots.kernel.compiler.jit import entry, inner
from cassino.bots.kernel.layout import (
    MOST_PER_VALUE,
    NOBODY,
    QUICK_LIMIT,
    RULES,
    SEATS,
    STATE,
    VALUES,
    WORK,
    Array,
    Record,
    record,
)
from cassino.bots.kernel.network.layers import NETWORK
from cassino.bots.kernel.network.passes import play
from cassino.bots.kernel.network.rating import rate_moves
from cassino.bots.kernel.rules.chance import below
from cassino.bots.kernel.rules.dealing import deal
from cassino.bots.kernel.rules.moves import list_moves
from cassino.bots.kernel.rules.play import side_of
from cassino.bots.kernel.rules.scoring import margin
from cassino.bots.kernel.search.builder import builder_move

# A state keeps piles and sweeps by side, and an observation shows them by seat.
SLOT = record("Slot", [("state", STATE), ("piles", c_int64 * SEATS), ("sweeps", c_int64 * SEATS)])
PARTS = (
    *("hand", "loose", "in_build", "unseen", "captured", "build_owner", "build_multiple"),
    *("turn", "dealer", "last_capturer", "hand_counts", "stock_count", "sweeps", "totals"),
)
# Where each part of an observation starts, and what its counts are divided by.
PLAN = record("Plan", [(name, c_int64) for name in (*PARTS, "cards", "most_sweeps", "target")])
RANDOM, BUILDER, STRONG = range(3)
_HANDS = ArrayOf(SLOT), ArrayOf(RULES), WORK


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
        row[plan.hand_counts + place] = size(state.hands[seat]) / rules.hand_size
        row[plan.sweeps + place] = min(slot.sweeps[seat] / plan.most_sweeps, 1.0)
        if plan.target:
            row[plan.totals + place] = min(rules.totals[side_of(rules, seat)] / plan.target, 1.0)
    row[plan.turn] = 1
    row[plan.dealer + (state.dealer - own) % players] = 1
    if state.last_capturer != NOBODY:
        row[plan.last_capturer + (state.last_capturer - own) % players] = 1
    row[plan.stock_count] = state.stock_count / plan.cards


@inner
def _rules_of(rules: Array, hand: int) -> Record:
    return rules[hand if len(rules) > 1 else 0]


@inner
def _play(slot: Record, rules: Record, move: int) -> None:
    state = slot.state
    seat = state.turn
    side = side_of(rules, seat)
    pile, sweeps = state.captured[side], state.sweeps[side]
    play(state, rules, move)
    slot.piles[seat] |= state.captured[side] ^ pile
    slot.sweeps[seat] += state.sweeps[side] - sweeps


@entry(*_HANDS, ArrayOf(c_int64), ArrayOf(c_int64))
def deal_hands(slots: Array, rules: Array, work: Record, hands: Array, dealers: Array) -> None:
    for index in range(len(hands)):
        slot = slots[hands[index]]
        deal(slot.state, _rules_of(rules, hands[index]), work, dealers[index])
        for seat in range(SEATS):
            slot.piles[seat] = slot.sweeps[seat] = 0


@entry(*_HANDS, ArrayOf(c_int64), ArrayOf(c_int64))
def play_moves(slots: Array, rules: Array, work: Record, hands: Array, moves: Array) -> None:
    for index in range(len(hands)):
        _play(slots[hands[index]], _rules_of(rules, hands[index]), moves[index])


@entry(*_HANDS, int, NETWORK)
def play_opponents(slots: Array, rules: Array, work: Record, style: int, network: Record) -> None:
    """Plays each hand on until seat 0 is to move, or it is over."""
    for hand in range(len(slots)):
        state, own_rules = slots[hand].state, _rules_of(rules, hand)
        while state.live and state.turn:
            count = list_moves(state, own_rules, work, QUICK_LIMIT if style == STRONG else MOST_PER_VALUE)
            if style == BUILDER:
                move = builder_move(state, own_rules, work)
            elif style == STRONG:
                move = work.moves[rate_moves(state, own_rules, network, work)]
            else:
                move = work.moves[below(work, count)]
            _play(slots[hand], own_rules, move)


@entry(*_HANDS, ArrayOf(c_int64), ArrayOf(c_float, 2))
def add_margins(slots: Array, rules: Array, work: Record, hands: Array, rewards: Array) -> None:
    for index in range(len(hands)):
        hand = hands[index]
        own_rules = _rules_of(rules, hand)
        for seat in range(own_rules.players):
            rewards[hand][seat] += margin(slots[hand].state, own_rules, work, side_of(own_rules, seat))


@entry(*_HANDS, PLAN, ArrayOf(c_int64, 2), ArrayOf(c_int64), ArrayOf(c_float, 2))
def show_hands(
    slots: Array, rules: Array, work: Record, plan: Record, moves: Array, counts: Array, observations: Array
) -> None:
    """Lists each hand's moves, and its observation."""
    for hand in range(len(slots)):
        counts[hand] = list_moves(slots[hand].state, _rules_of(rules, hand), work, MOST_PER_VALUE)
        for number in range(counts[hand]):
            moves[hand][number] = work.moves[number]
        _observe(slots[hand], _rules_of(rules, hand), plan, observations[hand])
