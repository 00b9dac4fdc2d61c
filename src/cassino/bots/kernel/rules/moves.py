"""Lists the legal moves. Where one value has too many, a few of its biggest stand in for them."""

from cassino.bots.kernel.compiler.instructions import highest, lowest, size
from cassino.bots.kernel.compiler.jit import inner
from cassino.bots.kernel.layout import (
    ALL_GROUPS,
    BUILD,
    CAPTURE,
    CARDS,
    MOST_MOVES,
    MULTIPLE,
    MULTIPLE_BUILDS,
    NO_BUILDS,
    NO_RAISES,
    NOBODY,
    NOT_OWN,
    OFF,
    PAIRS,
    PRIZES,
    SCRAMBLE,
    VALUE_SHIFT,
    Record,
)
from cassino.bots.kernel.rules.duties import (
    backs,
    builds_of,
    capturers,
    cards_in,
    groups_among,
    high_value,
    open_values,
    pips,
    table_sums,
    trailable,
    untouched,
    values_of,
)
from cassino.bots.kernel.rules.groups import exhaust, list_subsets, list_unions, one_group, pack


@inner
def _offer(work: Record, move: int) -> None:
    mark = 1 << (move * SCRAMBLE >> 58 & 63)
    for index in range(work.move_count if work.marks & mark else 0):
        if work.moves[index] == move:
            return
    work.marks |= mark
    if work.move_count == MOST_MOVES:
        work.complete = False
    else:
        work.moves[work.move_count] = move
        work.move_count += 1


@inner
def _offer_captures(
    state: Record, rules: Record, work: Record, value: int, guarded: int, unions: int
) -> None:
    hand = state.hands[state.turn]
    build = state.build_cards[value]
    forced = 0 if rules.must_capture == OFF else state.table & rules.equals[value]
    forced |= 0 if rules.must_capture in (OFF, PAIRS) else build
    for index in range(unions):
        taken = work.unions[index]
        if not taken or forced & ~taken:
            continue
        if rules.must_capture == ALL_GROUPS:
            staying = untouched(state, state.built, taken)
            if groups_among(state, rules, state.table & ~taken, staying) >> value & 1:
                continue
        exempt = guarded >> value & 1 and taken & build
        owed = 0 if exempt else untouched(state, guarded, taken)
        cards = hand & rules.takers[value]
        while cards:
            card = cards & -cards
            cards ^= card
            if backs(rules, hand ^ card, owed):
                _offer(work, CAPTURE | card | taken)


@inner
def _extendable(state: Record, rules: Record) -> int:
    return state.built if rules.extend_anyone else builds_of(state, rules, state.turn, 1)


@inner
def _raisable(state: Record, rules: Record) -> int:
    barred = builds_of(state, rules, state.turn, 0) if rules.raises == NOT_OWN else 0
    return 0 if rules.raises == NO_RAISES else _extendable(state, rules) & ~state.multiple & ~barred


@inner
def _offer_lead(
    state: Record, rules: Record, work: Record, value: int, card: int, lead: int, guarded: int, unions: int
) -> None:
    """The builds whose lead is the played card with these others: alone, and with further groups."""
    seat = state.turn
    merged = state.build_cards[value]
    partner_backs = rules.counts_on_partner and state.hands[seat ^ 2] & rules.takers[value]
    owed = untouched(state, guarded, lead | merged) | (0 if partner_backs else 1 << value)
    if not backs(rules, state.hands[seat] ^ card, owed):
        return
    if rules.one_build and untouched(state, builds_of(state, rules, seat, 0), lead | merged):
        return
    table = state.table & rules.valued
    move = BUILD | value << VALUE_SHIFT | card | lead | merged
    if lead | merged:
        _offer(work, move | MULTIPLE if merged else move)
    for other in range(1, (unions or 2) if rules.builds == MULTIPLE_BUILDS else 0):
        further = work.unions[other] if unions else pack(rules, work, table & ~lead, value)
        if further and not further & (lead | ~table):
            _offer(work, move | MULTIPLE | further)


@inner
def _offer_leads(
    state: Record, rules: Record, work: Record, value: int, card: int, short: int, guarded: int, unions: int
) -> None:
    """The builds in which the played card falls so far short of the value, and raises a build or not.

    With no `unions` listed, the table is crowded: one lead is tried, alone and with all that fits.
    """
    table = state.table & rules.valued
    # The builds that it could raise. Bit 0 stands for none.
    bases = 1 | _raisable(state, rules) & ((2 << short) - 1 if rules.raise_with_loose else 1 << short)
    while bases:
        base = highest(bases)
        bases ^= 1 << base
        lacking = short - base
        index = work.with_sum[lacking] if unions else 0
        while index != NOBODY and not (unions and work.move_count > work.stop):
            loose = work.subsets[index] & CARDS if unions else one_group(rules, work, table, lacking)
            index = work.next_with_sum[index] if unions else NOBODY
            if (loose or not lacking) and not loose & ~table:
                _offer_lead(state, rules, work, value, card, loose | state.build_cards[base], guarded, unions)


@inner
def _offer_builds(
    state: Record, rules: Record, work: Record, value: int, guarded: int, unions: int, sums: int
) -> None:
    """Builds of one value. Each is the played card's own group, the lead, with any further groups.

    `sums` has a bit for each value that the table could lend, and bit 0.
    """
    seat = state.turn
    hand = state.hands[seat]
    may_merge = _extendable(state, rules) if rules.builds == MULTIPLE_BUILDS else 0
    if (state.built & ~may_merge) >> value & 1:
        return
    backers = (hand | state.hands[seat ^ 2] if rules.counts_on_partner else hand) & rules.takers[value]
    spare = hand & rules.valued & ~(backers if size(backers) == 1 else 0)
    leading = spare & rules.two_valued
    cards = hand
    while cards:
        leading |= cards & -cards & spare & -(sums << pips(lowest(cards)) >> value & 1)
        cards &= cards - 1
    while leading:
        card = leading & -leading
        leading ^= card
        counts = 1 << pips(lowest(card)) | (rules.takes[lowest(card)] if card & rules.two_valued else 0)
        while counts:
            if sums << lowest(counts) >> value & 1:
                _offer_leads(state, rules, work, value, card, value - lowest(counts), guarded, unions)
            counts &= counts - 1


@inner
def _list_biggest(state: Record, rules: Record, work: Record, value: int) -> int:
    """In place of all unions: the most cards, the most with each prize card first, and the fewest."""
    alone = state.table & rules.equals[value]
    fewest = alone | state.build_cards[value]
    pool = state.table & rules.valued & ~alone
    work.unions[0] = fewest
    work.unions[1] = fewest | pack(rules, work, pool, value)
    count = 2
    prizes = pool & PRIZES
    first = 0
    while prizes:
        prize = highest(prizes)
        prizes ^= 1 << prize
        rest = one_group(rules, work, pool & ~first & ~PRIZES, value - pips(prize))
        if rest:
            first |= rest | 1 << prize
            work.unions[count] = fewest | first | pack(rules, work, pool & ~first, value)
            count += 1
    # A single build can be part of a sum.
    singles = state.built & ~state.multiple & (1 << value) - 1 if rules.builds_in_sums else 0
    while singles:
        part = lowest(singles)
        singles &= singles - 1
        rest = one_group(rules, work, pool, value - part)
        if rest:
            work.unions[count] = (
                fewest | state.build_cards[part] | rest | pack(rules, work, pool ^ rest, value)
            )
            count += 1
    for index in range(count if rules.must_capture == ALL_GROUPS else 0):
        work.unions[index] = exhaust(state, rules, work, work.unions[index], value)
    return count


@inner
def _offer_pairs(state: Record, rules: Record, work: Record, courts: int) -> None:
    while courts:
        card = lowest(courts)
        courts &= courts - 1
        matching = state.table & 15 << (card & ~3)
        taken = matching
        while taken:
            if rules.court_takes >> size(taken) & 1:
                _offer(work, CAPTURE | 1 << card | taken)
            taken = (taken - 1) & matching


@inner
def _offer_several_cards(state: Record, rules: Record, work: Record, guarded: int, limit: int) -> None:
    hand = state.hands[state.turn]
    if not list_subsets(state, rules, work, hand & rules.valued, 0, highest(state.built), 4 * limit):
        work.complete = False
    for index in range(work.subset_count):
        played = work.subsets[index] & CARDS
        value = work.subsets[index] >> VALUE_SHIFT
        owed = guarded & ~(1 << value)
        if state.built >> value & 1 and size(played) > 1 and backs(rules, hand ^ played, owed):
            _offer(work, CAPTURE | played | state.build_cards[value])


@inner
def _offer_clearance(state: Record, work: Record, card: int) -> None:
    everything = state.table | cards_in(state, state.built)
    if everything:
        _offer(work, CAPTURE | card | everything)


@inner
def _keep_those_that_use(work: Record, cards: int) -> None:
    kept = 0
    for index in range(work.move_count):
        work.moves[kept] = work.moves[index]
        kept += work.moves[index] & cards != 0
    work.move_count = kept


@inner
def list_moves(state: Record, rules: Record, work: Record, limit: int) -> int:
    """Fills `work.moves` and returns their number. `limit` bounds the moves of any one value."""
    seat = state.turn
    hand = state.hands[seat]
    held = values_of(rules, hand)
    guarded = builds_of(state, rules, seat, rules.partner_backs) & held
    takeable = open_values(state, rules)
    able = capturers(state, rules, hand, takeable)
    work.complete = True
    work.move_count = work.marks = 0

    trails = trailable(state, rules, hand, able, guarded)
    while trails:
        work.moves[work.move_count] = trails & -trails
        work.move_count += 1
        trails &= trails - 1

    # A value is worth a look if something can be taken at it, or a card in hand could complete it.
    lendable = takeable
    bases = _raisable(state, rules) if rules.raise_with_loose else 0
    while bases:
        lendable |= table_sums(rules, state.table) << lowest(bases)
        bases &= bases - 1
    buildable = 0
    cards = hand & rules.valued if rules.builds != NO_BUILDS else 0
    while cards:
        buildable |= lendable << pips(lowest(cards))
        if cards & -cards & rules.two_valued:
            buildable |= lendable << high_value(rules, lowest(cards))
        cards &= cards - 1
    backed = held | values_of(rules, state.hands[seat ^ 2]) if rules.counts_on_partner else held
    values = backed & (takeable | buildable)
    if values:
        singles = state.built & ~state.multiple if rules.builds_in_sums else 0
        roomy = list_subsets(
            state, rules, work, state.table & rules.valued, singles, highest(values), 4 * limit
        )
    while values:
        value = lowest(values)
        values &= values - 1
        start = work.move_count
        work.stop = start + limit
        unions = list_unions(state, work, value, limit) if roomy else 0
        while True:
            listed = unions or _list_biggest(state, rules, work, value)
            if takeable >> value & 1:
                _offer_captures(state, rules, work, value, guarded, listed)
            if rules.builds != NO_BUILDS:
                _offer_builds(state, rules, work, value, guarded, unions, lendable | 1)
            if not unions or work.move_count <= work.stop:
                break
            unions, work.move_count = 0, start
        if not unions:
            work.complete = False

    _offer_pairs(state, rules, work, able & ~rules.valued)
    if rules.several_cards and state.built:
        _offer_several_cards(state, rules, work, guarded, limit)
    if hand & rules.clearing_card:
        _offer_clearance(state, work, rules.clearing_card)
    if rules.at_once and state.built & held:
        _keep_those_that_use(work, cards_in(state, state.built & held))
    return work.move_count
