"""Listing the captures."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from cassino.core.cards.pack import ALL_CARDS, RANK, bits_of, build_bit, rank_mask
from cassino.core.referee.check_capture import refusal_at
from cassino.core.referee.family import NOTHING_MORE, Family
from cassino.core.referee.groups import (
    choices,
    count_groups,
    full_selections,
    high_sums,
    selections,
    sums_of,
)
from cassino.core.referee.situation import Situation
from cassino.core.rules.values import CLEARING_CARDS, COURT_COUNTS, Held

# By `must_capture`: whether a capture must take the loose cards of its value, and the build; and its sums.
_FORCING: dict[str, tuple[bool, bool, Callable[[int, int, int, bool], Iterable[int]]]] = {
    "any": (True, True, selections),
    "played_card": (True, True, selections),
    "off": (False, False, selections),
    "pairs": (True, False, selections),
    "all": (True, True, full_selections),
}


def add_loose_captures(families: list[Family], situation: Situation, cards: Sequence[Held], sums: int) -> int:
    """`add_captures` for most turns: the table has no build, and each card has one value."""
    values, table = situation.values, situation.table
    forced, _, select = _FORCING[situation.rules.must_capture]
    capturers = 0
    for card, _, counts_as, _ in cards:
        if counts_as & sums:
            capturers |= card
            value = counts_as.bit_length() - 1
            due = table & values.equals[value] if forced else 0
            optional = table & values.parts[value] ^ due
            further = select(optional, due, value, False) if optional else NOTHING_MORE
            families.append(("capture", card, due, 0, further))
    return capturers


def add_captures(
    families: list[Family],
    situation: Situation,
    cards: Sequence[Held],
    guarded: Sequence[int],
    sums: int,
    due_builds: int,
) -> int:
    """Adds the one-card captures, and returns the cards that have something to take."""
    rules, values, table, builds = situation.rules, situation.values, situation.table, situation.builds
    high_ace = values.high_ace
    forced, build_is_forced, select = _FORCING[rules.must_capture]
    summable = table
    built = 0
    if builds:
        for build in builds:
            built |= 1 << build.value
        if rules.builds_in_sums:
            summable = situation.summable()
            sums = sums_of(summable) | (high_sums(summable) if high_ace else 0)
    within_reach = sums | built
    capturers = 0
    for card, rank, counts_as, _ in cards:
        if not counts_as & within_reach:
            if not counts_as and (same_rank := table & rank_mask(rank)):
                capturers |= card
                for count in COURT_COUNTS[rules.court_takes]:
                    families.append(("capture", card, 0, 0, choices(same_rank, count)))
            continue
        capturers |= card
        reached = counts_as & within_reach
        while reached:
            value = (reached & -reached).bit_length() - 1
            reached &= reached - 1
            first = len(families)
            due = table & values.equals[value] if forced else 0
            optional = summable & values.parts[value] ^ due
            if built >> value & 1:
                own_build = build_bit(value)
                if (
                    not guarded
                    or value in guarded
                    or situation.spare_cards(guarded, card, own_build) is not None
                ):
                    further = select(optional, due, value, high_ace) if optional else NOTHING_MORE
                    families.append(("capture", card, due | own_build, 0, further))
                elif optional > ALL_CARDS:
                    families += _summing_guarded(situation, guarded, card, optional, due, value, own_build)
            if not (build_is_forced and built >> value & 1):
                if not guarded or situation.spare_cards(guarded, card, 0) is not None:
                    further = select(optional, due, value, high_ace) if optional else NOTHING_MORE
                    families.append(("capture", card, due, 0, further))
                    if due_builds & optional:
                        families += _summing_each(due_builds, card, optional, due, value, situation)
                elif optional > ALL_CARDS:
                    families += _summing_guarded(situation, guarded, card, optional, due, value, 0)
            if high_ace and card & values.two_valued and value == rank:
                families[first:] = [_only_counting_low(situation, family) for family in families[first:]]
    return capturers


def _only_counting_low(situation: Situation, family: Family) -> Family:
    """The captures by a card of two values, less those that are listed for its high one."""
    verb, card, always, _, further = family
    high = situation.values.in_hand[card][-1]

    def needs_low(more: int) -> bool:
        taken = always | more
        return not count_groups(taken, high, True) or refusal_at(situation, card, taken, high) is not None

    kept = filter(needs_low, further)
    return verb, card, always, 0, tuple(kept) if isinstance(further, tuple) else kept


def _summing_each(
    builds: int, card: int, optional: int, due: int, value: int, situation: Situation
) -> Iterator[Family]:
    """For each of these builds, the captures that have it in a sum, and none of the lower ones."""
    high_ace, passed = situation.values.high_ace, 0
    for build in bits_of(builds & optional):
        optional ^= build
        if situation.rules.must_capture == "all":
            further = full_selections(optional, due | build, value, high_ace, passed)
        else:
            further = selections(optional, due | build, value, high_ace)
        yield "capture", card, due | build, 0, further
        passed |= build


def _summing_guarded(
    situation: Situation,
    guarded: Sequence[int],
    card: int,
    optional: int,
    due: int,
    value: int,
    own_build: int,
) -> Iterator[Family]:
    """The captures that keep a promise only by taking the promised build in a sum."""
    promised = optional & sum(map(build_bit, guarded))
    rest, high_ace = optional ^ promised, situation.values.high_ace
    for count in range(1, promised.bit_count() + 1):
        for builds in choices(promised, count):
            if situation.spare_cards(guarded, card, builds | own_build) is not None:
                if situation.rules.must_capture == "all":
                    further = full_selections(rest, due | builds, value, high_ace, promised ^ builds)
                else:
                    further = selections(rest, due | builds, value, high_ace)
                yield "capture", card, due | builds | own_build, 0, further


def add_clearing(families: list[Family], situation: Situation) -> None:
    card = situation.hand & CLEARING_CARDS[situation.rules.clearing_card]
    if card:
        everything = situation.everything()
        summed = everything & ~build_bit(RANK[card])
        is_listed = not summed or (
            not summed & ~situation.summable() and count_groups(summed, RANK[card], False)
        )
        if not is_listed:
            families.append(("capture", card, everything, 0, NOTHING_MORE))


def add_several_card_captures(families: list[Family], situation: Situation, guarded: Sequence[int]) -> None:
    values = situation.values
    for build in situation.builds:
        taken = build_bit(build.value)
        small_cards = bits_of(situation.hand & values.parts[build.value - 1])
        for count in range(2, len(small_cards) + 1):
            for played in map(sum, combinations(small_cards, count)):
                if (
                    count_groups(played, build.value, values.high_ace) == 1
                    and situation.spare_cards(guarded, played, taken) is not None
                ):
                    families.append(("capture", played, taken, 0, NOTHING_MORE))
