"""Playing a move."""

from cassino.bots.kernel.compiler.instructions import lowest, size
from cassino.bots.kernel.compiler.jit import inner
from cassino.bots.kernel.layout import (
    BUILD,
    CAPTURE,
    CARDS,
    EVERY_SWEEP,
    FINAL_PLAY,
    MULTIPLE,
    NOBODY,
    VALUE_SHIFT,
    WHILE_STOCK,
    Record,
)
from cassino.bots.kernel.rules.scoring import counts_out


@inner
def side_of(rules: Record, seat: int) -> int:
    return seat if seat < rules.sides else seat - rules.sides


@inner
def is_sweep(state: Record, rules: Record, move: int) -> bool:
    """Whether a move that is about to be played scores a sweep."""
    if not move & CAPTURE or state.table & ~move:
        return False
    values = state.built
    while values:
        if not state.build_cards[lowest(values)] & move:
            return False
        values &= values - 1
    if rules.sweeps == FINAL_PLAY:
        return state.live & ~move == 0
    return rules.sweeps == EVERY_SWEEP or (rules.sweeps == WHILE_STOCK and state.stock_count > 0)


@inner
def lift_builds(state: Record, cards: int) -> int:
    """Removes the builds that share any of the cards, and returns all that they held."""
    lifted = 0
    values = state.built
    while values:
        value = lowest(values)
        values &= values - 1
        if state.build_cards[value] & cards:
            lifted |= state.build_cards[value]
            state.build_cards[value] = 0
            state.built ^= 1 << value
    state.multiple &= state.built
    return lifted


@inner
def place(state: Record, rules: Record, move: int) -> None:
    """The part of a move that everyone can foresee: all but the draw."""
    seat = state.turn
    side = side_of(rules, seat)
    cards = move & CARDS
    state.sweeps[side] += is_sweep(state, rules, move)
    state.hands[seat] &= ~cards
    state.live &= ~cards
    if move == cards:
        state.table |= cards
    else:
        state.table &= ~cards
        lift_builds(state, cards)
    if move & CAPTURE:
        state.captured[side] |= cards
        state.last_capturer = seat
    elif move & BUILD:
        value = move >> VALUE_SHIFT & 31
        state.build_cards[value] = cards
        state.owned[state.owners[value]] &= ~(1 << value)
        state.owned[seat] |= 1 << value
        state.owners[value] = seat
        state.built |= 1 << value
        state.multiple |= 1 << value if move & MULTIPLE else 0
    if not state.live and not rules.leftovers_unscored and state.last_capturer != NOBODY:
        leftovers = state.table | state.covered | lift_builds(state, CARDS)
        state.captured[side_of(rules, state.last_capturer)] |= leftovers
        state.table = state.covered = 0
    if rules.count_out and move & CAPTURE and state.live and counts_out(state, rules, side):
        state.counted_out, state.live, state.stock_count = 1, 0, 0


@inner
def next_seat(rules: Record, seat: int) -> int:
    return seat + 1 if seat + 1 < rules.players else 0


@inner
def _draw(state: Record, seat: int, count: int) -> None:
    while count > 0 and state.stock_count:
        state.stock_count -= 1
        state.hands[seat] |= 1 << state.stock[state.stock_count]
        count -= 1


@inner
def deal_round(state: Record, rules: Record) -> None:
    """A hand each, a few cards at a time, from the dealer's left."""
    seat = state.dealer
    for _ in range(rules.hand_size // rules.dealt_at_a_time * rules.players):
        seat = next_seat(rules, seat)
        _draw(state, seat, rules.dealt_at_a_time)


@inner
def advance(state: Record, rules: Record, move: int) -> None:
    """Plays a move as the referee does: places it, draws or deals, and passes the turn."""
    place(state, rules, move)
    seat = state.turn
    if not rules.redeals:
        _draw(state, seat, rules.hand_size - size(state.hands[seat]))
    if state.stock_count == size(state.live):
        deal_round(state, rules)
        seat = state.dealer
    for _ in range(rules.players):
        seat = next_seat(rules, seat)
        if state.hands[seat]:
            break
    state.turn = seat
