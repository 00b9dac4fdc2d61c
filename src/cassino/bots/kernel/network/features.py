"""What the network is told: a short list of facts, all visible from one seat.

Each fact is a row of the first layer. Those that no move changes are listed once a turn.
"""

from cassino.bots.kernel.compiler.instructions import lowest, quotient, size
from cassino.bots.kernel.compiler.jit import inner
from cassino.bots.kernel.layout import (
    ACES,
    BIG_CASSINO,
    CARDS,
    LITTLE_CASSINO,
    NOBODY,
    SPADES,
    VALUES,
    Record,
)
from cassino.bots.kernel.network import rows
from cassino.bots.kernel.network.passes import chances
from cassino.bots.kernel.rules.duties import joined, loose_sums, open_values, pips, takers_of, values_of
from cassino.bots.kernel.rules.play import next_seat, side_of
from cassino.bots.kernel.rules.scoring import card_points, lead

# So that a crowded table or an oversized hand fits the list.
_MOST_CARDS = 12
_MOST_VALUES = 6
_MOST_BUILDS = 6


@inner
def _note(work: Record, row: int) -> None:
    work.features[work.feature_count] = row
    work.feature_count += 1


@inner
def _note_cards(work: Record, block: int, cards: int) -> None:
    for _ in range(min(size(cards), _MOST_CARDS)):
        card = lowest(cards)
        cards &= cards - 1
        _note(work, block + (26 if 1 << card == BIG_CASSINO else (card >> 2) + (0 if card & 3 else 13)))


@inner
def describe_turn(state: Record, rules: Record, work: Record) -> None:
    """Starts the list with the facts that hold whatever the seat to play does."""
    work.feature_count = 0
    seat = state.turn
    unseen = state.live & ~state.hands[seat]
    for index in range(rules.trait_count):
        _note(work, rows.TRAIT + rules.traits[index])
    _note(work, rows.PLAYS_LEFT + size(state.live))
    theirs = size(state.hands[next_seat(rules, seat)])
    _note(work, rows.HAND_COUNTS + 5 * min(size(state.hands[seat]), 4) + min(theirs, 4))
    for rank in range(13):
        _note(work, rows.UNSEEN + 5 * rank + size(unseen >> 4 * rank & 15))
    _note(work, rows.UNSEEN_CASSINOS + size(unseen & LITTLE_CASSINO) + 2 * size(unseen & BIG_CASSINO))
    _note(work, rows.UNSEEN_SPADES + size(unseen & SPADES))


@inner
def _risk(state: Record, rival: int, outs: int, unseen: int) -> int:
    """How likely each of a rival's cards is to be an out, from 0 to 11. The steps are finer near 0."""
    share = quotient(36 * chances(state, rival, outs & unseen), max(chances(state, rival, unseen), 1))
    return 0 if not outs & unseen else 1 + share if share < 6 else min(7 + (share - 6) // 4, 11)


@inner
def _exposure(state: Record, rules: Record, takers: int) -> int:
    """How many of its four cards could be one of the takers, on average over the other sides' seats."""
    if rules.players == 2:
        return chances(state, 1 - state.turn, takers & -takers)
    total = seats = 0
    for seat in range(rules.players):
        if side_of(rules, seat) != side_of(rules, state.turn):
            total += chances(state, seat, takers & -takers)
            seats += 1
    return quotient(2 * total + seats, 2 * seats)


@inner
def _describe_table(
    state: Record, rules: Record, work: Record, hand: int, unseen: int, takeable: int, phase: int
) -> None:
    """What the loose cards offer to the others, and to this hand."""
    table = state.table
    valued = table & rules.valued
    _note_cards(work, rows.ON_TABLE, table)
    _note(work, rows.TABLE_SIZE + min(size(table), 8))
    rival = next_seat(rules, state.turn)
    outs = 0
    values = takeable & ~state.built
    while values:
        value = lowest(values)
        values &= values - 1
        takers = unseen & rules.takers[value]
        if takers:
            outs |= takers
            by_sum = 0 if table >> 4 * (value - 1) & 15 else 1
            _note(work, rows.OPEN + 8 * value + 4 * by_sum + size(takers) - 1)
            _note(work, rows.OPEN_RISK + 17 * by_sum + chances(state, rival, takers))
    courts = table & ~valued
    while courts:
        rank = lowest(courts) >> 2
        courts &= ~(15 << 4 * rank)
        takers = unseen & 15 << 4 * rank
        if takers:
            outs |= takers
            _note(work, rows.OPEN + 8 * (rank + 1) + size(takers) - 1)
            _note(work, rows.OPEN_RISK + chances(state, rival, takers))
    _note(work, rows.RISK + 12 * phase + _risk(state, rival, outs, unseen))

    for kind in range(3):
        prizes = table & (ACES if kind == 0 else LITTLE_CASSINO if kind == 1 else BIG_CASSINO)
        if prizes:
            values = loose_sums(valued & ~(prizes & -prizes)) << pips(lowest(prizes)) & (1 << VALUES) - 1
            takers = takers_of(rules, values)
            _note(work, rows.PRIZE_RISK + 12 * kind + _risk(state, rival, takers, unseen))
            if hand & takers:
                _note(work, rows.PRIZE_HOPE + kind)

    if table and table == valued and size(table) < 5 and size(state.built) < 2:
        total = 0
        while valued:
            total += pips(lowest(valued))
            valued &= valued - 1
        if total < VALUES and state.built & ~(1 << total) == 0:
            takers = rules.takers[total]
            _note(work, rows.SWEEP + (5 if hand & takers else 0) + size(unseen & takers))


@inner
def _describe_hand(state: Record, rules: Record, work: Record, hand: int, unseen: int, takeable: int) -> None:
    """What each value in hand could take or back, and who else may hold it."""
    _note_cards(work, rows.IN_HAND, hand)
    held = values_of(rules, hand)
    for _ in range(min(size(held), _MOST_VALUES)):
        value = lowest(held)
        held &= held - 1
        mine = hand & rules.takers[value]
        rivals = min(size(unseen & rules.takers[value]), 3)
        others = hand & rules.valued & ~mine
        buildable = 0
        while others:
            buildable |= takeable << pips(lowest(others)) >> value & 1
            others &= others - 1
        _note(work, rows.HELD + 8 * value + (4 if size(mine) > 1 else 0) + rivals)
        use = 2 * (takeable >> value & 1) + buildable
        danger = rivals * _exposure(state, rules, rules.takers[value])
        _note(work, rows.HELD_USE + 26 * use + (13 if size(mine) > 1 else 0) + danger)


@inner
def _describe_builds(state: Record, rules: Record, work: Record, hand: int, unseen: int) -> None:
    seat = state.turn
    values = state.built
    for _ in range(min(size(values), _MOST_BUILDS)):
        value = lowest(values)
        values &= values - 1
        cards = state.build_cards[value]
        owner = state.owners[value] + 0
        if side_of(rules, owner) == side_of(rules, seat):
            whose = 0 if owner == seat else 1
        else:
            whose = 2 if owner == next_seat(rules, seat) else 3
        mine = min(size(hand & rules.takers[value]), 2)
        rivals = min(size(unseen & rules.takers[value]), 3)
        _note(work, rows.BUILD_VALUE + VALUES * whose + value)
        _note(work, rows.BUILD_RACE + 24 * whose + 12 * (state.multiple >> value & 1) + 3 * rivals + mine)
        danger = rivals * _exposure(state, rules, rules.takers[value])
        _note(work, rows.BUILD_DANGER + 13 * whose + danger)
        if whose < 2:
            standing = 4 * whose + (0 if not danger else 1 if danger < 4 else 2 if danger < 8 else 3)
        else:
            standing = 4 * whose + (3 if mine else max(rivals - 1, 0))
        _note(work, rows.BUILD_SIZE + 8 * standing + max(min(size(cards), 9) - 2, 0))
        _note(work, rows.BUILD_SPADES + 4 * standing + min(size(cards & SPADES), 3))
        _note(work, rows.BUILD_POINTS + 5 * standing + min(card_points(rules, cards), 4))


@inner
def _lead_row(ahead: int, left: int, most: int, stage: int) -> int:
    """A race for a majority, in `2 * most + 1` steps of which the two ends mean that it is decided."""
    step = most if ahead > left else -most if -ahead > left else max(1 - most, min(ahead, most - 1))
    return (2 * most + 1) * stage + most + step


@inner
def describe_outcome(state: Record, rules: Record, work: Record) -> None:
    """Adds the facts after a move has been placed, as its player sees them."""
    seat = state.turn
    side = side_of(rules, seat)
    hand = state.hands[seat]
    unseen = state.live & ~hand
    phase = 0 if state.stock_count > 8 else 1 if state.stock_count else 2
    takeable = open_values(state, rules)
    _describe_hand(state, rules, work, hand, unseen, takeable)
    _describe_table(state, rules, work, hand, unseen, takeable, phase)
    _describe_builds(state, rules, work, hand, unseen)

    left = CARDS & ~joined(state.captured)
    stage = min(size(state.live) // 10, 3)
    _note(work, rows.CARD_LEAD + _lead_row(lead(state, rules, side, CARDS), size(left), 13, stage))
    _note(work, rows.SPADE_LEAD + _lead_row(lead(state, rules, side, SPADES), size(left & SPADES), 7, stage))
    last = state.last_capturer
    _note(work, rows.LAST_CAPTURE + 3 * phase + (0 if last == NOBODY else 1 + (side_of(rules, last) == side)))
