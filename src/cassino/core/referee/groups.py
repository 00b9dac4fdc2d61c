"""Splitting table cards into groups of one value.

Suits play no part in a sum, so the work is done on *shapes*: how many items there are of each value,
packed four bits a value. An item is a card, or a single build that counts as one.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, product

from cassino.core.cards.pack import ALL_CARDS, HIGHEST_VALUE, bits_of, build_bit, build_values, rank_mask
from cassino.core.rules.values import HIGH_ACE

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


def count_groups(items: int, value: int, high_ace: bool) -> int:
    """How many groups of `value` use up all the items, or 0 if they cannot be split so."""
    return _count_groups(shape_of(items), value, high_ace and value == HIGH_ACE)


@lru_cache(maxsize=1 << 15)
def selections(optional: int, required: int, value: int, high_ace: bool) -> Iterable[int]:
    """Each part of `optional` that makes whole groups together with `required`, fewest groups first.

    `required` is items of one value, and only their number matters.
    """
    arguments = shape_of(optional), required and shape_of(required), value, high_ace and value == HIGH_ACE
    if optional.bit_count() > FEW_ITEMS:
        return _LazySelections(optional, arguments)
    found: list[int] = []
    for shape in _few_shapes(*arguments):
        found += _in_suits(shape, optional)
    return tuple(found)


class _LazySelections:
    def __init__(self, items: int, arguments: tuple[int, int, int, bool]) -> None:
        self._items, self._arguments = items, arguments

    def __iter__(self) -> Iterator[int]:
        for shape in _shapes(*self._arguments):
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
def _count_groups(shape: int, value: int, lone_aces: bool) -> int:
    groups, spare = divmod(sum(each * count for each, count in _counts(shape)), value)
    # What does not divide can only be aces that count 14, each a group alone.
    if spare and not (lone_aces and spare <= shape & 0xF):
        return 0
    return groups + spare if _splits(shape - spare, value, set()) else 0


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


def _shapes(optional: int, required: int, value: int, lone_aces: bool) -> Iterator[int]:
    """Each shape within `optional` that makes whole groups with `required`, which is all of one value."""
    pool = optional + required
    groups = _groups(pool, value) + ([_one(1)] if lone_aces else [])
    place = 0xF << 4 * (required.bit_length() - 1 >> 2) if required else 0
    covering = [group for group in groups if group & place]
    seen = {0}
    queue = deque([0])
    while queue:
        used = queue.popleft()
        covered = used & place >= required
        if covered:
            yield used - required
        for group in _fitting(groups if covered else covering, pool - used):
            if used + group not in seen:
                seen.add(used + group)
                queue.append(used + group)


@lru_cache(maxsize=1 << 15)
def _few_shapes(optional: int, required: int, value: int, lone_aces: bool) -> tuple[int, ...]:
    return tuple(_shapes(optional, required, value, lone_aces))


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
