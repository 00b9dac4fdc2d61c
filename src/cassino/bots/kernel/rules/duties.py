"""What can capture, and what a player owes to the builds that they guard."""

from cassino.bots.kernel.compiler.instructions import highest, lowest, size
from cassino.bots.kernel.compiler.jit import inner
from cassino.bots.kernel.layout import ANY_CARD, LOWEST_HIGH_VALUE, OFF, PAIRS, SPADES, VALUES, Array, Record


@inner
def pips(card: int) -> int:
    """What a card counts on the table."""
    return (card >> 2) + 1


@inner
def loose_sums(cards: int) -> int:
    """Bit v: some of these cards add up to v. Bit 0 is always set."""
    sums = 1
    while cards:
        sums |= sums << pips(lowest(cards))
        cards &= cards - 1
    return sums & (1 << VALUES) - 1


@inner
def high_value(rules: Record, card: int) -> int:
    """What else a card of two values may count."""
    return highest(rules.takes[card])


@inner
def table_sums(rules: Record, cards: int) -> int:
    """As `loose_sums`, of those that have a value, with a card of two values counted either way."""
    sums = loose_sums(cards & rules.valued)
    both = cards & rules.two_valued
    while both:
        card = lowest(both)
        both &= both - 1
        high = high_value(rules, card)
        sums |= loose_sums((cards ^ 1 << card) & (1 << 4 * (VALUES - 1 - high)) - 1) << high
    return sums & (1 << VALUES) - 1


@inner
def groups_among(state: Record, rules: Record, table: int, built: int) -> int:
    """Bit v: these loose cards and builds hold a group of value v."""
    sums = table_sums(rules, table)
    singles = built & ~state.multiple if rules.builds_in_sums else 0
    while singles:
        sums |= sums << lowest(singles)
        singles &= singles - 1
    return (sums | built) & (1 << VALUES) - 2


@inner
def open_values(state: Record, rules: Record) -> int:
    """Bit v: a card of value v would find something to take."""
    return groups_among(state, rules, state.table, state.built)


@inner
def whole_ranks(cards: int) -> int:
    """Every card that shares a rank with one of these."""
    cards |= cards >> 1
    return 15 * ((cards | cards >> 2) & SPADES)


@inner
def values_of(rules: Record, cards: int) -> int:
    """Bit v: one of these cards captures and backs v."""
    values = 0
    while cards:
        values |= rules.takes[lowest(cards)]
        cards &= cards - 1
    return values


@inner
def takers_of(rules: Record, values: int) -> int:
    """The cards that capture any of the values."""
    cards = 0
    while values:
        cards |= rules.takers[lowest(values)]
        values &= values - 1
    return cards


@inner
def capturers(state: Record, rules: Record, cards: int, values: int) -> int:
    """Those of the cards that could capture, given the table's `open_values`."""
    able = cards & whole_ranks(state.table & ~rules.valued)
    while cards:
        able |= cards & -cards if rules.takes[lowest(cards)] & values else 0
        cards &= cards - 1
    return able


@inner
def builds_of(state: Record, rules: Record, seat: int, whole_side: int) -> int:
    """The values of the builds that a seat owns, or that its side does."""
    partners = state.owned[seat ^ 2] if whole_side and rules.sides < rules.players else 0
    return state.built & (state.owned[seat] | partners)


@inner
def backs(rules: Record, hand: int, values: int) -> bool:
    """Whether the hand has a separate card for each of the values."""
    if not values:
        return True
    high = values >> LOWEST_HIGH_VALUE << LOWEST_HIGH_VALUE if rules.two_valued else 0
    while high:
        low = pips(lowest(rules.takers[lowest(high)]))
        if values >> low & 1 and size(hand & rules.takers[low]) < 2:
            return False
        high &= high - 1
    return values & ~values_of(rules, hand) == 0


@inner
def trailable(state: Record, rules: Record, hand: int, able: int, guarded: int) -> int:
    """The cards that may be trailed, of which `able` could capture."""
    if (guarded and not rules.guard_may_trail) or (able and rules.must_capture == ANY_CARD):
        return 0
    if rules.must_capture == PAIRS:
        free = hand & ~(whole_ranks(state.table) & rules.pairing)
    else:
        free = hand if rules.must_capture == OFF else hand & ~able
    cards = free if guarded else 0
    while cards:
        card = cards & -cards
        cards ^= card
        free ^= 0 if backs(rules, hand ^ card, guarded) else card
    return free


@inner
def untouched(state: Record, values: int, move: int) -> int:
    """Those of the builds that the move leaves as they are."""
    left = values
    while values:
        value = lowest(values)
        left ^= (state.build_cards[value] & move != 0) << value
        values &= values - 1
    return left


@inner
def cards_in(state: Record, values: int) -> int:
    """The cards of the builds of these values."""
    cards = 0
    while values:
        cards |= state.build_cards[lowest(values)]
        values &= values - 1
    return cards


@inner
def joined(by_seat: Array) -> int:
    """All the hands, or all the piles, as one set of cards."""
    cards = 0
    for seat in range(len(by_seat)):
        cards |= by_seat[seat]
    return cards
