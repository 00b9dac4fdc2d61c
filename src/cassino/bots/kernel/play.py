"""Playing a move, and scoring."""

from cassino.bots.kernel.jit import inner
from cassino.bots.kernel.layout import (
    BIG_CASSINO,
    BUILD,
    CAPTURE,
    CARDS,
    EVERY_SWEEP,
    FINAL_PLAY,
    HAND_SIZE,
    JACK_OF_SPADES,
    MULTIPLE,
    NOBODY,
    PRIZES,
    SPADES,
    VALUE_SHIFT,
    WHILE_STOCK,
    Record,
)
from cassino.bots.kernel.machine import lowest, size
from cassino.bots.kernel.passes import note_passes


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
        state.owners[value] = seat
        state.built |= 1 << value
        state.multiple |= 1 << value if move & MULTIPLE else 0
    if not state.live and rules.leftovers_score and state.last_capturer != NOBODY:
        state.captured[side_of(rules, state.last_capturer)] |= state.table | lift_builds(state, CARDS)
        state.table = 0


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
    """Four cards each, two at a time, from the dealer's left."""
    seat = state.dealer
    for _ in range(2 * rules.players):
        seat = next_seat(rules, seat)
        _draw(state, seat, HAND_SIZE // 2)


@inner
def play(state: Record, rules: Record, move: int) -> None:
    note_passes(state, rules, move)
    place(state, rules, move)
    seat = state.turn
    if not rules.redeals:
        _draw(state, seat, HAND_SIZE - size(state.hands[seat]))
    if state.stock_count == size(state.live):
        deal_round(state, rules)
        seat = state.dealer
    for _ in range(rules.players):
        seat = next_seat(rules, seat)
        if state.hands[seat]:
            break
    state.turn = seat


@inner
def card_points(rules: Record, cards: int) -> int:
    """The points that cards carry by themselves."""
    spades = cards & rules.scoring_spades
    return size(cards & PRIZES) + size(cards & BIG_CASSINO) + size(spades) + size(spades & JACK_OF_SPADES)


@inner
def lead(state: Record, rules: Record, side: int, among: int) -> int:
    """How many more of these cards a side has captured than its nearest rival."""
    rival = 0
    for other in range(rules.sides):
        if other != side:
            rival = max(rival, size(state.captured[other] & among))
    return size(state.captured[side] & among) - rival


@inner
def score(state: Record, rules: Record, work: Record) -> None:
    """Puts each side's points in `work.points`."""
    cancelled = 99 if rules.cancel_sweeps else 0
    leaders = 0
    for side in range(rules.sides):
        cancelled = min(cancelled, state.sweeps[side])
        leaders += lead(state, rules, side, SPADES) == 0
    for side in range(rules.sides):
        pile = state.captured[side]
        points = card_points(rules, pile) + state.sweeps[side] - cancelled
        spade_lead = lead(state, rules, side, SPADES)
        if lead(state, rules, side, CARDS) > 0:
            points += rules.most_cards
        if spade_lead > 0:
            points += rules.most_spades
        elif spade_lead == 0 and leaders == 2 and pile & SPADES:
            points += rules.shared_spades
        if state.last_capturer != NOBODY and side_of(rules, state.last_capturer) == side:
            points += rules.last_capture
        work.points[side] = points


@inner
def margin(state: Record, rules: Record, work: Record, side: int) -> float:
    """A side's points less the mean of the others'. Until the hand ends, no majority is counted."""
    if state.live:
        for each in range(rules.sides):
            work.points[each] = card_points(rules, state.captured[each]) + state.sweeps[each]
    else:
        score(state, rules, work)
    total = 0
    for each in range(rules.sides):
        total += work.points[each]
    return (work.points[side] * rules.sides - total) / (rules.sides - 1)
