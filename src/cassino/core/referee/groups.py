"""Splitting table cards into groups of one value.

Suits play no part in a sum, so the work is done on *shapes*: how many items there are of each value,
packed four bits a value. An item is a card, or a single build that counts as one.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import combinations, product

from cassino.core.cards.pack import (
    ACES,
    ALL_CARDS,
    HIGHEST_VALUE,
    bits_of,
    build_bit,
    build_values,
    rank_mask,
)
from cassino.core.rules.values import ACE_GAIN, HIGH_ACE

# Up to this many items, all selections are worked out at once and remembered; past it they come lazily.
FEW_ITEMS = 8

_ONES = int("1" * HIGHEST_VALUE, 16)
_GUARDS = 8 * _ONES  # a count never passes 5, so the top bit of each is free to catch a borrow
_SUMS_IN_RANGE = (2 << HIGHEST_VALUE) - 1
_ITEMS_OF = {value: rank_mask(value) | build_bit(value) for value in range(1, HIGHEST_VALUE + 1)}
_ITEM_VALUES = {item: value for value, items in _ITEMS_OF.items() for item in bits_of(items)}


def shape_of(items: int) -> int:
    cards = items & ALL_CARDS
    pairs = cards - (cards >> 1 & 5 * _ONES)
    shape = (pairs & 3 * _ONES) + (pairs >> 2 & 3 * _ONES)
    if items > ALL_CARDS:
        shape += sum(_one(value) for value in build_values(items))
    return shape


def total_of(items: int) -> int:
    total = 0
    while items:
        item = items & -items
        total += _ITEM_VALUES[item]
        items ^= item
    return total


@lru_cache(maxsize=1 << 11)
def sums_of(items: int) -> int:
    """A mask with bit `n` set where some of the items add up to `n`."""
    sums = 1
    while items:
        item = items & -items
        sums |= sums << _ITEM_VALUES[item]
        items ^= item
    return sums & _SUMS_IN_RANGE


def high_sums(items: int) -> int:
    """The further sums that the items make if an ace among them counts 14."""
    aces = items & ACES
    return sums_of(items ^ aces & -aces) << HIGH_ACE & _SUMS_IN_RANGE if aces else 0


def is_multiple(cards: int, value: int) -> bool:
    """Whether cards that make whole groups of `value` make more than one."""
    return total_of(cards) not in (value, value - ACE_GAIN)


def count_groups(items: int, value: int, high_ace: bool) -> int:
    """How many groups of `value` use up all the items, or 0 if they cannot be split so."""
    return _count_groups(shape_of(items), value, high_ace and value >= HIGH_ACE)


@lru_cache(maxsize=1 << 15)
def selections(optional: int, required: int, value: int, high_ace: bool) -> Iterable[int]:
    """Each part of `optional` that makes whole groups together with `required`, fewest groups first.

    Of `required`, only the values matter.
    """
    arguments = shape_of(optional), required and shape_of(required), value, high_ace and value >= HIGH_ACE
    if optional.bit_count() > FEW_ITEMS:
        return _LazySelections(optional, partial(_shapes, *arguments))
    found: list[int] = []
    for shape in _few_shapes(*arguments):
        found += _in_suits(shape, optional)
    return tuple(found)


@lru_cache(maxsize=1 << 12)
def full_selections(
    optional: int, required: int, value: int, high_ace: bool, staying: int = 0
) -> Iterable[int]:
    """Those of the `selections` that leave no further group, in `optional` and `staying` together."""
    arguments = (
        shape_of(optional),
        shape_of(required),
        value,
        high_ace and value >= HIGH_ACE,
        sums_of(staying) | (high_sums(staying) if high_ace else 0),
    )
    found = _LazySelections(optional, partial(_full_shapes, *arguments))
    return found if optional.bit_count() > FEW_ITEMS else tuple(found)


def first_group(items: int, value: int, high_ace: bool) -> int:
    """One of the simplest groups of `value` among the items, or 0."""
    return next(filter(None, selections(items, 0, value, high_ace)), 0)


class _LazySelections:
    def __init__(self, items: int, shapes: Callable[[], Iterator[int]]) -> None:
        self._items, self._shapes = items, shapes

    def __iter__(self) -> Iterator[int]:
        for shape in self._shapes():
            yield from _in_suits(shape, self._items)


def _one(value: int) -> int:
    return 1 << 4 * (value - 1)


@lru_cache(maxsize=1 << 14)
def _counts(shape: int) -> tuple[tuple[int, int], ...]:
    """The (value, count) pairs of a shape, by rising value."""
    counts = []
    while shape:
        index = (shape & -shape).bit_length() - 1 >> 2
        count = shape >> 4 * index & 0xF
        counts.append((index + 1, count))
        shape -= count << 4 * index
    return tuple(counts)


def _fitting(groups: Iterable[int], shape: int) -> list[int]:
    guarded = shape | _GUARDS
    return [group for group in groups if (guarded - group) & _GUARDS == _GUARDS]


def _groups(pool: int, total: int) -> list[int]:
    """Every shape within `pool` that adds up to `total`, those of few large items first."""
    groups = [] if total else [0]
    unfinished = [(total, 0)]
    for value, count in reversed(_counts(pool)):
        one = _one(value)
        for lacking, shape in unfinished[:]:
            for _ in range(min(count, lacking // value)):
                lacking -= value
                shape += one
                if lacking:
                    unfinished.append((lacking, shape))
                else:
                    groups.append(shape)
    return groups


@lru_cache(maxsize=1 << 14)
def _count_groups(shape: int, value: int, high_aces: bool) -> int:
    counted = _as_counted(shape, _total(shape), value, high_aces)
    return _total(counted) // value if counted and _splits(counted, value, set()) else 0


def _as_counted(shape: int, total: int, value: int, high_aces: bool) -> int | None:
    """The shape with as many aces high as bring its total to a multiple of `value`, if any number does."""
    for high in range((shape & 0xF) * high_aces + 1):
        if (total + high * ACE_GAIN) % value == 0:
            return shape + high * (_one(HIGH_ACE) - _one(1))
    return None


def _splits(shape: int, value: int, dead_ends: set[int]) -> bool:
    if not shape:
        return True
    largest = shape.bit_length() + 3 >> 2
    if largest > value or shape in dead_ends:
        return False
    rest = shape - _one(largest)
    lacking = value - largest
    # One item that completes the group is never worse than several: they can take its place elsewhere.
    has_match = lacking and rest & 0xF * _one(lacking)
    completions = [_one(lacking)] if has_match else _groups(rest, lacking)
    if any(_splits(rest - completion, value, dead_ends) for completion in completions):
        return True
    dead_ends.add(shape)
    return False


def _shapes(optional: int, required: int, value: int, high_aces: bool) -> Iterator[int]:
    """Each shape within `optional` that makes whole groups with `required`."""
    pool = optional + required
    groups = _groups(pool, value)
    if high_aces and pool & 0xF:
        groups += [rest + _one(1) for rest in _groups(pool - _one(1), value - HIGH_ACE)]
    needs = [
        (0xF * _one(each), count * _one(each), [group for group in groups if group & 0xF * _one(each)])
        for each, count in _counts(required)
    ]
    seen = {0}
    queue = deque([0])
    while queue:
        used = queue.popleft()
        for place, needed, covering in needs:
            if used & place < needed:
                further = covering
                break
        else:
            further = groups
            yield used - required
        for group in _fitting(further, pool - used):
            if used + group not in seen:
                seen.add(used + group)
                queue.append(used + group)


def _full_shapes(optional: int, required: int, value: int, high_aces: bool, sums: int) -> Iterator[int]:
    """Works from what is left: shapes that hold no group are few, even on the most crowded table."""
    pool = optional + required
    counts = _counts(optional)
    dead_ends: set[int] = set()

    def taken_shapes(index: int, left: int, sums: int, total: int, room: int) -> Iterator[int]:
        if index == len(counts):
            counted = _as_counted(pool - left, total, value, high_aces)
            if counted is not None and _splits(counted, value, dead_ends):
                yield optional - left
            return
        each, count = counts[index]
        for leaving in range(count + 1):
            # Small items come first, and must fill up the groups of all the large ones that are taken.
            taking = count - leaving
            room_now = room - taking * (value - each) if 2 * each > value else room + taking * each
            if room_now >= 0:
                yield from taken_shapes(index + 1, left, sums, total, room_now)
            high = sums << HIGH_ACE if high_aces and each == 1 else 0
            left, sums, total = left + _one(each), sums | sums << each | high, total - each
            if sums >> value & 1:
                return

    return iter(()) if sums >> value & 1 else taken_shapes(0, 0, sums, _total(pool), _total(required))


def _total(shape: int) -> int:
    return sum(each * count for each, count in _counts(shape))


@lru_cache(maxsize=1 << 15)
def _few_shapes(optional: int, required: int, value: int, high_aces: bool) -> tuple[int, ...]:
    return tuple(_shapes(optional, required, value, high_aces))


@cache
def choices(items: int, count: int) -> tuple[int, ...]:
    """Each way to pick `count` of a few items."""
    return tuple(map(sum, combinations(bits_of(items), count)))


def _in_suits(shape: int, items: int) -> Iterable[int]:
    """Each part of `items` that has this shape."""
    fixed, open_choices = 0, []
    for value, count in _counts(shape):
        alike = items & _ITEMS_OF[value]
        if alike.bit_count() == count:
            fixed |= alike
        else:
            open_choices.append(choices(alike, count))
    return map(sum, product((fixed,), *open_choices)) if open_choices else (fixed,)
