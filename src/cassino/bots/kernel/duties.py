"""What can capture, and what a player owes to the builds that they guard."""

from cassino.bots.kernel.jit import inner
from cassino.bots.kernel.layout import ACES, ANY_CARD, HIGH_ACE, OFF, PAIRS, SPADES, VALUES, Record
from cassino.bots.kernel.machine import lowest, size

_BOTH_ACE_VALUES = 1 << 1 | 1 << HIGH_ACE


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
def groups_among(state: Record, rules: Record, table: int, built: int) -> int:
    """Bit v: these loose cards and builds hold a group of value v."""
    sums = loose_sums(table & rules.valued)
    singles = built & ~state.multiple if rules.builds_in_sums else 0
    while singles:
        sums |= sums << lowest(singles)
        singles &= singles - 1
    if rules.high_ace and table & ACES:
        sums |= 1 << HIGH_ACE
    return (sums | built) & (1 << VALUES) - 2


@inner
def open_values(state: Record, rules: Record) -> int:
    """Bit v: a card of value v would find something to take."""
    return groups_among(state, rules, state.table, state.built)


@inner
def equals(rules: Record, value: int) -> int:
    """The cards that are a group of this value alone."""
    if value < HIGH_ACE:
        return 15 << 4 * (value - 1) & rules.valued
    return ACES if value == HIGH_ACE and rules.high_ace else 0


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
    owned = 0
    values = state.built
    while values:
        value = lowest(values)
        apart = state.owners[value] ^ seat
        if apart == 0 or (whole_side and apart == 2 and rules.sides < rules.players):
            owned |= 1 << value
        values &= values - 1
    return owned


@inner
def backs(rules: Record, hand: int, values: int) -> bool:
    """Whether the hand has a separate card for each of the values."""
    if not values:
        return True
    if values & _BOTH_ACE_VALUES == _BOTH_ACE_VALUES and rules.high_ace and size(hand & ACES) < 2:
        return False
    return values & ~values_of(rules, hand) == 0


@inner
def trailable(state: Record, rules: Record, hand: int, able: int, guarded: int) -> int:
    """The cards that may be trailed, of which `able` could capture."""
    if guarded or (able and rules.must_capture == ANY_CARD):
        return 0
    if rules.must_capture == PAIRS:
        return hand & ~(whole_ranks(state.table) & rules.pairing)
    return hand if rules.must_capture == OFF else hand & ~able


@inner
def untouched(state: Record, values: int, move: int) -> int:
    """Those of the builds that the move leaves as they are."""
    left = values
    while values:
        value = lowest(values)
        if state.build_cards[value] & move:
            left ^= 1 << value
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
