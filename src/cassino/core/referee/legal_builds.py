"""Listing the builds."""

from collections.abc import Iterable, Iterator, Sequence

from cassino.core.cards.pack import bits_of, build_bit
from cassino.core.referee.family import NOTHING_MORE, Family
from cassino.core.referee.groups import (
    count_groups,
    selections,
)
from cassino.core.referee.situation import Situation
from cassino.core.rules.values import ACE_GAIN, HIGH_ACE, Held


def add_first_builds(
    families: list[Family],
    table: int,
    parts: tuple[int, ...],
    cards: Sequence[Held],
    sums: int,
    held: int,
    held_twice: int,
) -> None:
    """`add_builds` for most turns: there is nothing to raise or to guard, and each card adds its rank."""
    some = sums ^ 1
    for card, rank, counts_as, _ in cards:
        if makes := (some << rank | some & 1 << rank) & held:
            makes &= held_twice | ~counts_as if counts_as else 0
            while makes:
                value = makes.bit_length() - 1
                makes ^= 1 << value
                usable = table & parts[value if sums >> value & 1 else value - rank]
                further = (
                    selections(usable, 1 << 4 * rank - 4, value, False) if usable & usable - 1 else (usable,)
                )
                families.append(("build", card, 0, value, further))


def add_builds(
    families: list[Family],
    situation: Situation,
    cards: Sequence[Held],
    guarded: Sequence[int],
    sums: int,
    held: int,
    held_twice: int,
) -> None:
    values, table = situation.values, situation.table
    high_ace = values.high_ace
    only_single = situation.rules.builds == "single"
    built = raisable = in_the_way = 0
    for build in situation.builds:
        value_bit = 1 << build.value
        built |= value_bit
        if not situation.may_extend(build):
            held &= ~value_bit
            continue
        if only_single:
            held &= ~value_bit
        if not build.multiple and situation.may_raise(build):
            raisable |= value_bit
    # What a raise may add beyond the played card, and so what a raised build adds up to without it.
    helping, raised_to = 1, raisable
    if built:
        in_the_way = situation.builds_in_the_way() if situation.rules.own_builds == "one" else 0
        if raisable and situation.rules.raise_with == "loose_cards":
            helping = sums
            for old in bits_of(raisable):
                raised_to |= helping * old
    below = sums ^ 1 | raised_to
    joinable = sums | built  # the values at which a card can be a group by itself
    for card, rank, counts_as, _ in cards:
        made = below << rank | joinable & 1 << rank
        if high_ace and rank == 1:
            made |= (sums | raisable) << HIGH_ACE
        if not (made & held and counts_as):
            continue
        makes = made & held & (held_twice | ~counts_as)
        with_loose, by_raising, by_high_ace = sums << rank, raised_to << rank, 0
        if high_ace and rank == 1:
            with_loose, by_high_ace = with_loose | sums << HIGH_ACE, raisable << HIGH_ACE
        while makes:
            value = makes.bit_length() - 1
            makes ^= 1 << value
            merged = build_bit(value) if built >> value & 1 else 0
            if (
                with_loose >> value & 1
                and not in_the_way & ~merged
                and (not guarded or _is_backed(situation, guarded, card, merged, value))
            ):
                # Asking in a standard form, with no card that cannot matter, finds more answers remembered.
                usable = table & values.parts[value if sums >> value & 1 or high_ace else value - rank]
                if usable & usable - 1 or high_ace or (usable and rank == value):
                    further = selections(usable, 1 << 4 * rank - 4, value, high_ace)
                else:
                    further = (usable,)  # at most one card, which makes the sum
                if only_single:
                    further = _single_groups(further, card, value, high_ace)
                families.append(("build", card, merged, value, further))
            if by_raising >> value & 1:
                for old in range(1, value - rank + 1):
                    used = merged | build_bit(old)
                    fits = raisable >> old & helping >> value - rank - old & 1 and not in_the_way & ~used
                    if fits and _is_backed(situation, guarded, card, used, value):
                        raised = build_bit(old + rank)
                        further = selections(table & values.parts[value], raised, value, high_ace)
                        if only_single:
                            further = _single_groups(further, raised, value, high_ace)
                        families.append(("build", card, used, value, further))
            if by_high_ace >> value & 1:
                used = merged | build_bit(value - HIGH_ACE)
                if not in_the_way & ~used and _is_backed(situation, guarded, card, used, value):
                    families.append(("build", card, used, value, _beside_high_raise(situation, value)))


def _beside_high_raise(situation: Situation, value: int) -> Iterable[int]:
    """The groups that can join a raise by an ace that counts 14, unless they fit its counting 1 too."""
    if situation.rules.builds == "single":
        return NOTHING_MORE
    further = selections(situation.table & situation.values.parts[value], 0, value, True)
    if situation.rules.raise_with == "played_card":
        return further
    counting_low = build_bit(value - ACE_GAIN)
    return (more for more in further if not more or not count_groups(more | counting_low, value, True))


def _is_backed(situation: Situation, guarded: Sequence[int], card: int, used: int, value: int) -> bool:
    spare = situation.spare_cards(guarded, card, used)
    return spare is not None and bool((spare | situation.partner_hand) & situation.values.backers[value])


def _single_groups(further: Iterable[int], card: int, value: int, high_ace: bool) -> Iterator[int]:
    """The selections that make one group with the card. They come first, so the rest are never made."""
    for selection in further:
        if count_groups(selection | card, value, high_ace) > 1:
            return
        yield selection
