"""Listing the legal moves, lazily."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from operator import itemgetter

from cassino.core.cards.move import Move
from cassino.core.cards.pack import ALL_CARDS, RANK, bits_of, build_bit, rank_mask
from cassino.core.referee.check_capture import refusal_at
from cassino.core.referee.groups import (
    FEW_ITEMS,
    choices,
    count_groups,
    full_selections,
    high_sums,
    selections,
    sums_of,
)
from cassino.core.referee.situation import Situation
from cassino.core.rules.values import ACE_GAIN, CLEARING_CARDS, COURT_COUNTS, HIGH_ACE, Held

# A family of moves: the verb, the hand cards, the items that all of them use, the announced value, and
# each selection of further items.
Family = tuple[str, int, int, int, Iterable[int]]

_NOTHING_MORE = (0,)
_trail_of: Callable[[Held], Move] = itemgetter(3)
# By `must_capture`: whether a capture must take the loose cards of its value, and the build; and its sums.
_FORCING: dict[str, tuple[bool, bool, Callable[[int, int, int, bool], Iterable[int]]]] = {
    "any": (True, True, selections),
    "played_card": (True, True, selections),
    "off": (False, False, selections),
    "pairs": (True, False, selections),
    "all": (True, True, full_selections),
}
_new = tuple.__new__  # skips the argument handling of a named tuple


def legal_moves(situation: Situation) -> list[Move] | Iterator[Move]:
    """Each legal move once. On a crowded table they come lazily, and the families take turns."""
    if situation.table.bit_count() + len(situation.builds) > FEW_ITEMS:
        return taking_turns(map(moves_of, move_families(situation)))
    families, trailing = _families_and_trails(situation)
    moves = []
    for verb, played, always, value, further in families:
        for more in further:
            if more or always:
                moves.append(_new(Move, (verb, played, always | more, value)))
    moves += map(_trail_of, trailing)
    return moves


def moves_of(family: Family) -> Iterator[Move]:
    verb, played, always, value, further = family
    return (Move(verb, played, always | more, value) for more in further if always or more or verb == "trail")


def move_families(situation: Situation) -> list[Family]:
    families, trailing = _families_and_trails(situation)
    return families + [("trail", held[0], 0, 0, _NOTHING_MORE) for held in trailing]


def _families_and_trails(situation: Situation) -> tuple[list[Family], Sequence[Held]]:
    """The captures and builds, and the cards that may trail. In a set of values, bit `n` stands for `n`."""
    values, table, builds = situation.values, situation.table, situation.builds
    cards: list[Held] = []
    families: list[Family] = []
    held = held_twice = 0
    rest, facts = situation.hand, values.by_length
    while rest:
        fact = card, _, counts_as, _ = facts[rest.bit_length()]
        cards.append(fact)
        rest ^= card
        held_twice |= held & counts_as
        held |= counts_as
    cards.reverse()
    if not (table or builds):
        return families, cards
    if situation.partner_hand:
        for card in bits_of(situation.partner_hand):
            held_twice |= held & values.value_sets[card]
            held |= values.value_sets[card]
    rules = situation.rules
    sums = sums_of(table & values.valued)
    if values.high_ace:
        sums |= high_sums(table)
    capturers = due_builds = 0
    guarded: Sequence[int] = ()
    if builds:
        guarded = situation.guarded()
        if rules.build_duty == "at_once":
            due_builds = situation.due_builds()
        capturers = _add_captures(families, situation, cards, guarded, sums, due_builds)
        if rules.take_builds == "several_cards":
            _add_several_card_captures(families, situation, guarded)
    elif values.high_ace or table > values.valued:
        capturers = _add_captures(families, situation, cards, guarded, sums, 0)
    elif held & sums:
        capturers = _add_loose_captures(families, situation, cards, sums)
    if rules.builds == "multiple" and not (builds or values.high_ace):
        _add_first_builds(families, table, values.parts, cards, sums, held, held_twice)
    elif rules.builds != "off":
        _add_builds(families, situation, cards, guarded, sums, held, held_twice)
    if rules.clearing_card != "none":
        _add_clearing(families, situation)
    if not (capturers or guarded or due_builds):
        return families, cards
    if due_builds:
        return [family for family in families if family[2] & due_builds], ()
    if (capturers and rules.must_capture == "any") or (guarded and rules.build_duty != "none"):
        return families, ()
    return families, _free_to_trail(situation, cards, capturers, guarded)


def _free_to_trail(
    situation: Situation, cards: list[Held], capturers: int, guarded: Sequence[int]
) -> list[Held]:
    """Those that are held back neither by a capture of their own nor by a build."""
    forced = situation.rules.must_capture
    if forced == "pairs":
        cards = [held for held in cards if not situation.equal_to(held[0])]
    elif forced != "off":
        cards = [held for held in cards if not held[0] & capturers]
    if guarded:
        cards = [held for held in cards if situation.spare_cards(guarded, held[0], 0) is not None]
    return cards


def taking_turns(families: Iterable[Iterator[Move]]) -> Iterator[Move]:
    streams = deque(families)
    while streams:
        stream = streams.popleft()
        if (move := next(stream, None)) is not None:
            yield move
            streams.append(stream)


def _add_loose_captures(
    families: list[Family], situation: Situation, cards: Sequence[Held], sums: int
) -> int:
    """`_add_captures` for most turns: the table has no build, and each card has one value."""
    values, table = situation.values, situation.table
    forced, _, select = _FORCING[situation.rules.must_capture]
    capturers = 0
    for card, _, counts_as, _ in cards:
        if counts_as & sums:
            capturers |= card
            value = counts_as.bit_length() - 1
            due = table & values.equals[value] if forced else 0
            optional = table & values.parts[value] ^ due
            further = select(optional, due, value, False) if optional else _NOTHING_MORE
            families.append(("capture", card, due, 0, further))
    return capturers


def _add_captures(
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
                    further = select(optional, due, value, high_ace) if optional else _NOTHING_MORE
                    families.append(("capture", card, due | own_build, 0, further))
                elif optional > ALL_CARDS:
                    families += _summing_guarded(situation, guarded, card, optional, due, value, own_build)
            if not (build_is_forced and built >> value & 1):
                if not guarded or situation.spare_cards(guarded, card, 0) is not None:
                    further = select(optional, due, value, high_ace) if optional else _NOTHING_MORE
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


def _add_clearing(families: list[Family], situation: Situation) -> None:
    card = situation.hand & CLEARING_CARDS[situation.rules.clearing_card]
    if card:
        everything = situation.everything()
        summed = everything & ~build_bit(RANK[card])
        is_listed = not summed or (
            not summed & ~situation.summable() and count_groups(summed, RANK[card], False)
        )
        if not is_listed:
            families.append(("capture", card, everything, 0, _NOTHING_MORE))


def _add_several_card_captures(families: list[Family], situation: Situation, guarded: Sequence[int]) -> None:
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
                    families.append(("capture", played, taken, 0, _NOTHING_MORE))


def _add_first_builds(
    families: list[Family],
    table: int,
    parts: tuple[int, ...],
    cards: Sequence[Held],
    sums: int,
    held: int,
    held_twice: int,
) -> None:
    """`_add_builds` for most turns: there is nothing to raise or to guard, and each card adds its rank."""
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


def _add_builds(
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
        return _NOTHING_MORE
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
