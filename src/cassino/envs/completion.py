"""Whether a selection can still grow into a move, on a table with too many moves to list.

Arithmetic proposes one way to finish, and the referee has the last word on it.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from cassino.core.cards.move import Move
from cassino.core.cards.pack import ACES, ALL_CARDS, bits_of, build_bit, rank_mask
from cassino.core.referee.groups import full_selections, total_of
from cassino.core.referee.selection import refusal_of
from cassino.core.referee.situation import Situation
from cassino.core.rules.values import HIGH_ACE

Counts = tuple[int, ...]  # how many items there are of each value, from 0 up


def can_complete(situation: Situation, stem: Move, chosen: int, later: int) -> bool:
    """Whether a move of the stem's family takes everything `chosen`, and besides that only `later` items."""
    if stem.taken & ~(chosen | later):
        return False
    taken = chosen | stem.taken
    if refusal_of(situation, stem._replace(taken=taken)) is None:
        return True
    for value, parts, grouped in _sums_to_make(situation, stem, taken):
        if taken & ~stem.taken & ~parts:
            continue
        spare = later & parts & ~taken
        if stem.verb == "capture" and situation.rules.must_capture == "all":
            passed = parts & ~later & ~taken
            more = next(iter(full_selections(spare, grouped, value, situation.values.high_ace, passed)), None)
        else:
            more = next(_completions(situation, stem, value, grouped, spare), None) if grouped else 0
        if more is not None and refusal_of(situation, stem._replace(taken=taken | more)) is None:
            return True
    return False


def _sums_to_make(situation: Situation, stem: Move, taken: int) -> Iterator[tuple[int, int, int]]:
    """Each value that the move could have, with the items that can be in its groups and those that must."""
    if stem.verb != "build":
        for value in situation.values.in_hand[stem.played]:
            yield value, situation.parts(situation.summable(), value), taken & ~build_bit(value)
        return
    value, loose = stem.value, taken & ALL_CARDS
    parts = situation.table & situation.values.parts[value]
    raised = stem.taken & ~build_bit(value)
    yield value, parts, loose if raised else loose | stem.played
    if raised and situation.rules.raise_with == "loose_cards":
        yield value, parts, loose | build_bit(total_of(raised | stem.played))


def _completions(situation: Situation, stem: Move, value: int, grouped: int, spare: int) -> Iterator[int]:
    """A way to finish for each number of the grouped and the spare aces that could count 14 in a sum."""
    aces = ACES if situation.values.high_ace and value > HIGH_ACE else 0
    spare_aces = bits_of(spare & aces)
    for high, added in product(range((grouped & aces).bit_count() + 1), range(len(spare_aces) + 1)):
        own, joining = list(_counts(grouped, value)), sum(spare_aces[:added])
        if aces:
            own[1], own[HIGH_ACE] = own[1] - high, own[HIGH_ACE] + high + added
        if (more := _more_items(situation, stem, tuple(own), spare ^ joining)) is not None:
            yield more | joining


def _more_items(situation: Situation, stem: Move, own: Counts, spare: int) -> int | None:
    """Some of the `spare` items that make whole groups with one's `own`, if any do."""
    value = len(own) - 1
    free = _counts(spare, value)
    if stem.verb == "build" and situation.rules.builds == "single":
        total = sum(each * count for each, count in enumerate(own))
        left = next(_remainders(value - total, value, free), None)
    else:
        # A high ace needs no group, being one by itself, but it may still serve in a sum.
        needed = (0, 0, *own[2:]) if situation.values.high_ace and value == HIGH_ACE else own
        left = _cover(needed, tuple(map(sum, zip(own, free, strict=True))))
    if left is None:
        return None
    return sum(
        sum(bits_of(spare & _of_value(each))[: max(0, free[each] - left[each])])
        for each in range(1, value + 1)
    )


def _of_value(value: int) -> int:
    return rank_mask(value) | build_bit(value)


def _counts(items: int, highest: int) -> Counts:
    return (0, *((items & _of_value(value)).bit_count() for value in range(1, highest + 1)))


@lru_cache(maxsize=1 << 16)
def _cover(needed: Counts, pool: Counts) -> Counts | None:
    """What is left of the pool once groups of the highest value hold all that is `needed` of it."""
    value = len(pool) - 1
    largest = next((each for each in range(value, 0, -1) if needed[each]), 0)
    if not largest:
        return pool
    if not _can_round_off(needed, pool):
        return None
    lacking = value - largest
    rest = _less(pool, largest)
    # A needed item that completes the group alone is never worse than several: they can take its place.
    paired = lacking and needed[lacking] > (lacking == largest)
    for left in [_less(rest, lacking)] if paired else _remainders(lacking, lacking, rest):
        still = tuple(max(0, need - had + has) for need, had, has in zip(needed, pool, left, strict=True))
        if (found := _cover(still, left)) is not None:
            return found
    return None


def _can_round_off(needed: Counts, pool: Counts) -> bool:
    """Whether the items beyond those needed can bring the total to a multiple of the value."""
    value = len(pool) - 1
    totals = 1 << sum(each * count for each, count in enumerate(needed))
    for each in range(1, value):
        for _ in range(pool[each] - needed[each]):
            totals |= totals << each
    return any(totals >> total & 1 for total in range(0, totals.bit_length(), value))


def _remainders(total: int, largest: int, pool: Counts) -> Iterator[Counts]:
    """The pool after each way of taking `total` from it, in items no larger than `largest`."""
    if total == 0:
        yield pool
    for each in range(min(total, largest), 0, -1):
        if pool[each]:
            yield from _remainders(total - each, each, _less(pool, each))


def _less(pool: Counts, value: int) -> Counts:
    return (*pool[:value], pool[value] - 1, *pool[value + 1 :])
