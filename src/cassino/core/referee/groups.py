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

# Up to this many items, all selections are worked out at once, and their shapes remembered; past it they
# come lazily. Only numbers are ever remembered, which give the garbage collector nothing to do.
FEW_ITEMS = 8

_HANDFUL = 5  # so few that trying every part of them is quickest

_ONES = int("1" * HIGHEST_VALUE, 16)
_MOST_ALIKE = 5  # items of one value: four cards and a build
_GUARDS = 8 * _ONES  # the top bit of each count is free to catch a borrow
_SUMS_IN_RANGE = (2 << HIGHEST_VALUE) - 1
_ITEMS_OF = {value: rank_mask(value) | build_bit(value) for value in range(1, HIGHEST_VALUE + 1)}
_VALUE_OF = {item: value for value, items in _ITEMS_OF.items() for item in bits_of(items)}
# By the bit length of a mask: its highest item, and that item's value.
_TOP_ITEMS = [
    (item, _VALUE_OF.get(item, 0)) for item in (1 << n >> 1 for n in range(max(_VALUE_OF).bit_length() + 1))
]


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
        item, value = _TOP_ITEMS[items.bit_length()]
        total += value
        items ^= item
    return total


def sums_of(items: int) -> int:
    """A mask with bit `n` set where some of the items add up to `n`."""
    sums = 1
    while items:
        item, value = _TOP_ITEMS[items.bit_length()]
        sums |= sums << value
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


def selections(optional: int, required: int, value: int, high_ace: bool) -> Iterable[int]:
    """Each part of `optional` that makes whole groups together with `required`, fewest groups first.

    Of `required`, only the values matter.
    """
    size = optional.bit_count()
    if size <= _HANDFUL and not high_ace:
        required &= ~_ITEMS_OF[value]  # groups by themselves
        if (sole := _sole_selection(optional, required, value)) is not None:
            return sole
    arguments = shape_of(optional), required and shape_of(required), value, high_ace and value >= HIGH_ACE
    if size > FEW_ITEMS:
        return _LazySelections(optional, partial(_shapes, *arguments))
    found: list[int] = []
    for shape, span, size in _few_shapes(*arguments):
        if (alike := optional & span).bit_count() == size:
            found.append(alike)
        else:
            found += _in_suits(shape, optional)
    return tuple(found)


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
    if optional.bit_count() > FEW_ITEMS:
        return _LazySelections(optional, partial(_full_shapes, *arguments))
    return tuple(part for shape in _few_full_shapes(*arguments) for part in _in_suits(shape, optional))


def first_group(items: int, value: int, high_ace: bool) -> int:
    """One of the simplest groups of `value` among the items, or 0."""
    return next(filter(None, selections(items, 0, value, high_ace)), 0)


def _sole_selection(optional: int, required: int, value: int) -> tuple[int, ...] | None:
    """The `selections` in the usual case, where the sums alone show that at most one takes anything."""
    start = required and total_of(required)
    if required and not start % value:
        return None
    if (total := start + total_of(optional)) == value:
        return (optional,) if required else (0, optional)
    if total < value:
        return () if required else (0,)
    parts, found = [(0, start)], 0
    while optional:
        item, worth = _TOP_ITEMS[optional.bit_length()]
        optional ^= item
        for part, total in parts[:]:
            total += worth
            if not total % value:
                if found or total > value:
                    return None
                found = part | item
            parts.append((part | item, total))
    if required:
        return (found,) if found else ()
    return (0, found) if found else (0,)


class _LazySelections:
    def __init__(self, items: int, shapes: Callable[[], Iterator[int]]) -> None:
        self._items, self._shapes = items, shapes

    def __iter__(self) -> Iterator[int]:
        for shape in self._shapes():
            yield from _in_suits(shape, self._items)


def _one(value: int) -> int:
    return 1 << 4 * (value - 1)


@lru_cache(maxsize=1 << 11)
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


@lru_cache(maxsize=1 << 12)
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
    """Whether a shape whose total is a multiple of `value` makes whole groups of it."""
    if shape >> 4 * value:
        return False
    shape &= _one(value) - 1
    # Two items that make a group may as well: whatever else would join one can take the other's place.
    for small in range(1, value // 2 + 1):
        pairs = min(shape >> 4 * (small - 1) & 0xF, shape >> 4 * (value - small - 1) & 0xF)
        shape -= (pairs // 2 if 2 * small == value else pairs) * (_one(small) + _one(value - small))
    return _splits_unpaired(shape, value, _total(shape) // value, dead_ends)


def _splits_unpaired(shape: int, value: int, groups: int, dead_ends: set[int]) -> bool:
    if groups <= 1:
        return True
    # With no pairs left, each group needs three items.
    if shape in dead_ends or _size(shape) < 3 * groups:
        return False
    largest = shape.bit_length() + 3 >> 2
    rest = shape - _one(largest)
    for completion in _fitting(_all_groups(value - largest), rest):
        if _splits_unpaired(rest - completion, value, groups - 1, dead_ends):
            return True
    dead_ends.add(shape)
    return False


@cache
def _all_groups(total: int) -> list[int]:
    return sorted(_groups(_MOST_ALIKE * _ONES, total), reverse=True)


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


@lru_cache(maxsize=1 << 11)
def _few_full_shapes(optional: int, required: int, value: int, high_aces: bool, sums: int) -> tuple[int, ...]:
    return tuple(_full_shapes(optional, required, value, high_aces, sums))


def _total(shape: int) -> int:
    total = value = 0
    while shape:
        value += 1
        total += value * (shape & 0xF)
        shape >>= 4
    return total


def _size(shape: int) -> int:
    """How many items it has. Its counts are added in pairs, and those sums as the digits of base 256."""
    every_other = _ONES // 0x11 * 0xF
    return ((shape & every_other) + (shape >> 4 & every_other)) % 0xFF


@lru_cache(maxsize=1 << 13)
def _few_shapes(
    optional: int, required: int, value: int, high_aces: bool
) -> tuple[tuple[int, int, int], ...]:
    """Each with every item of its values, and its size: where no more are there, suits are no choice."""
    return tuple(
        (shape, sum(_ITEMS_OF[each] for each, _ in counts), sum(count for _, count in counts))
        for shape in _shapes(optional, required, value, high_aces)
        for counts in [_counts(shape)]
    )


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
