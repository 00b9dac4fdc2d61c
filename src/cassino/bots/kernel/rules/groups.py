"""Groups of table cards that add up to a value: all of them, or on a crowded table a good few."""

from cassino.bots.kernel.compiler.instructions import highest, lowest
from cassino.bots.kernel.compiler.jit import inner
from cassino.bots.kernel.layout import CARDS, NOBODY, VALUE_SHIFT, VALUES, Record
from cassino.bots.kernel.rules.duties import cards_in, high_value, pips


@inner
def list_subsets(
    state: Record, rules: Record, work: Record, cards: int, builds: int, top: int, limit: int
) -> bool:
    """Lists every choice of cards and builds that adds up to `top` or less, with its sum in the high bits.

    Those of one sum are chained, from `work.with_sum`. Returns False if there are more than `limit`.
    """
    subsets = work.subsets
    subsets[0] = 0
    count = 1
    too_high = top + 1 << VALUE_SHIFT
    both = cards & rules.two_valued
    while cards | builds | both:
        if cards:
            item = cards & -cards | pips(lowest(cards)) << VALUE_SHIFT
            cards &= cards - 1
        elif builds:
            item = state.build_cards[lowest(builds)] | lowest(builds) << VALUE_SHIFT
            builds &= builds - 1
        else:
            item = both & -both | high_value(rules, lowest(both)) << VALUE_SHIFT
            both &= both - 1
        for index in range(count):
            if count == limit:
                work.subset_count = count
                return False
            subsets[count] = subsets[index] + item
            count += (subsets[count] < too_high) & (subsets[index] & item & CARDS == 0)
    work.subset_count = count
    for total in range(len(work.with_sum)):
        work.with_sum[total] = NOBODY
    while count:
        count -= 1
        total = subsets[count] >> VALUE_SHIFT
        work.next_with_sum[count], work.with_sum[total] = work.with_sum[total], count
    return True


@inner
def _join(work: Record, count: int, group: int, limit: int) -> int:
    """Adds the group to each listed union that has room for it. Returns 0 past the limit."""
    unions = work.unions
    for index in range(count):
        if unions[index] & group:
            continue
        joined = unions[index] | group
        known = 0
        while known < count and unions[known] != joined:
            known += 1
        if known == limit:
            return 0
        unions[known] = joined
        count += known == count
    return count


@inner
def list_unions(state: Record, work: Record, value: int, limit: int) -> int:
    """Lists every set of cards that splits into groups of the value, the empty set first.

    Returns their number, or 0 if there are more than `limit`.
    """
    work.unions[0] = 0
    count = 1
    index = work.with_sum[value]
    while index != NOBODY:
        count = _join(work, count, work.subsets[index] & CARDS, limit)
        index = work.next_with_sum[index]
    if state.build_cards[value]:
        count = _join(work, count, state.build_cards[value], limit)
    return count


@inner
def _low_group(work: Record, pool: int, value: int) -> int:
    """As `one_group`, with every card counted by its pips."""
    if value <= 0:
        return 0
    sums = 1
    cards = pool
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        work.sums[card] = sums  # what the cards below it can make
        sums = (sums | sums << pips(card)) & (1 << VALUES) - 1
    group = 0
    while value and sums >> value & 1:
        card = highest(pool)
        pool ^= 1 << card
        if pips(card) <= value and work.sums[card] >> value - pips(card) & 1:
            group |= 1 << card
            value -= pips(card)
    return group


@inner
def one_group(rules: Record, work: Record, pool: int, value: int) -> int:
    """Cards of the pool that add up to the value, or none. High cards go first, to spare low ones."""
    group = _low_group(work, pool, value)
    both = pool & rules.two_valued
    while both and not group:
        card = both & -both
        both ^= card
        lacking = value - high_value(rules, lowest(card))
        rest = _low_group(work, pool ^ card, lacking)
        group = card | rest if rest or not lacking else 0
    return group


@inner
def pack(rules: Record, work: Record, pool: int, value: int) -> int:
    """Groups of the value, taken from the pool until none is left."""
    taken = 0
    while True:
        group = one_group(rules, work, pool & ~taken, value)
        if not group:
            return taken
        taken |= group


@inner
def exhaust(state: Record, rules: Record, work: Record, taken: int, value: int) -> int:
    """Adds groups of the value to what is taken, until the loose cards and single builds hold no more."""
    pool = state.table & rules.valued
    taken |= pack(rules, work, pool & ~taken, value)
    singles = state.built & ~state.multiple & (1 << value) - 1 if rules.builds_in_sums else 0
    some = singles
    while some:
        lacking, values = value, some
        while values:
            lacking -= lowest(values)
            values &= values - 1
        rest = one_group(rules, work, pool & ~taken, lacking)
        if (rest or not lacking) and not cards_in(state, some) & taken:
            taken |= cards_in(state, some) | rest
        some = (some - 1) & singles
    return taken
