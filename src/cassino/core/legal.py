"""Listing the legal moves, lazily."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import combinations

from cassino.core.cards import RANK, bits_of, build_bit, rank_mask
from cassino.core.groups import FEW_ITEMS, choices, count_groups, selections, sums_of, total_of
from cassino.core.move import Move
from cassino.core.situation import Situation
from cassino.core.values import COURT_COUNTS, HIGH_ACE

# A family of moves: the verb, the hand cards, the items that all of them use, the announced value, and
# each selection of further items.
Family = tuple[str, int, int, int, Iterable[int]]

_NOTHING_MORE = (0,)
_new_move = partial(tuple.__new__, Move)


def legal_moves(situation: Situation) -> Iterator[Move]:
    """Each legal move once. On a crowded table the families take turns, so the first moves are varied."""
    families = move_families(situation)
    if situation.table.bit_count() + len(situation.builds) > FEW_ITEMS:
        return taking_turns(map(moves_of, families))
    return iter(
        [
            _new_move((verb, played, always | more, value))
            for verb, played, always, value, further in families
            for more in further
            if always or more or verb == "trail"
        ]
    )


def moves_of(family: Family) -> Iterator[Move]:
    verb, played, always, value, further = family
    return (Move(verb, played, always | more, value) for more in further if always or more or verb == "trail")


def move_families(situation: Situation) -> list[Family]:
    rules = situation.rules
    cards = bits_of(situation.hand)
    guarded = situation.guarded() if situation.builds else []
    families: list[Family] = []
    capturers = _add_captures(families, situation, cards, guarded)
    if situation.builds and rules.take_builds == "several_cards":
        _add_several_card_captures(families, situation, guarded)
    if rules.builds != "off":
        _add_builds(families, situation, cards, guarded)
    if not guarded and not (capturers and rules.must_capture == "any"):
        barred = 0 if rules.must_capture == "off" else capturers
        families += [("trail", card, 0, 0, _NOTHING_MORE) for card in cards if not card & barred]
    return families


def taking_turns(families: Iterable[Iterator[Move]]) -> Iterator[Move]:
    streams = deque(families)
    while streams:
        stream = streams.popleft()
        if (move := next(stream, None)) is not None:
            yield move
            streams.append(stream)


def _add_captures(families: list[Family], situation: Situation, cards: list[int], guarded: list[int]) -> int:
    """Adds the one-card captures, and returns the cards that have something to take."""
    rules, values, _, _, _, table, builds, _ = situation
    forced = rules.must_capture != "off"
    summable = situation.summable()
    built = 0
    for build in builds:
        built |= 1 << build.value
    within_reach = sums_of(summable) | built
    if values.high_ace and within_reach & 1 << 1 and table & values.equals[HIGH_ACE]:
        within_reach |= 1 << HIGH_ACE
    capturers = 0
    for card in cards:
        if not card & values.valued and (same_rank := table & rank_mask(RANK[card])):
            capturers |= card
            families += [
                ("capture", card, 0, 0, choices(same_rank, n)) for n in COURT_COUNTS[rules.court_takes]
            ]
        for value in values.in_hand[card]:
            if not within_reach >> value & 1:
                continue
            capturers |= card
            due = table & values.equals[value] if forced else 0
            optional = situation.parts(summable, value) ^ due
            if built >> value & 1:
                own_build = build_bit(value)
                if value in guarded or situation.spare_cards(guarded, card, own_build) is not None:
                    further = selections(optional, due, value, values.high_ace)
                    families.append(("capture", card, due | own_build, 0, further))
                if forced:
                    continue
            # Aces taken as ones are listed as fourteens, unless [14] would then have to come too.
            if value == 1 and values.high_ace and not (forced and built >> HIGH_ACE):
                continue
            if not guarded or situation.spare_cards(guarded, card, 0) is not None:
                families.append(("capture", card, due, 0, selections(optional, due, value, values.high_ace)))
    return capturers


def _add_several_card_captures(families: list[Family], situation: Situation, guarded: list[int]) -> None:
    values = situation.values
    for build in situation.builds:
        taken = build_bit(build.value)
        small_cards = bits_of(situation.hand & values.parts[build.value - 1])
        for count in range(2, len(small_cards) + 1):
            for played in map(sum, combinations(small_cards, count)):
                if (
                    total_of(played) == build.value
                    and situation.spare_cards(guarded, played, taken) is not None
                ):
                    families.append(("capture", played, taken, 0, _NOTHING_MORE))


def _add_builds(families: list[Family], situation: Situation, cards: list[int], guarded: list[int]) -> None:
    rules, values, _, _, hand, table, builds, partner_hand = situation
    high_ace = values.high_ace
    only_single = rules.builds == "single"
    sums = sums_of(table & values.valued)
    backers = [*cards, *bits_of(partner_hand)] if partner_hand else cards
    backed = sorted({value for card in backers for value in values.in_hand[card]})
    on_table = {build.value: build for build in builds}
    for value in backed:
        merged = 0
        if value in on_table:
            if only_single or not situation.may_extend(on_table[value]):
                continue
            merged = build_bit(value)
        backing = values.backers[value]
        parts = values.parts[value]
        for card in cards:
            if not card & parts or not (hand ^ card | partner_hand) & backing:
                continue
            lacking = value - RANK[card]
            makes_group = sums >> lacking & 1 or card & values.equals[value]
            if makes_group and (not guarded or _is_backed(situation, guarded, card, merged, backing)):
                further = selections(table & parts, card, value, high_ace)
                if only_single:
                    further = _single_groups(further, card, value, high_ace)
                families.append(("build", card, merged, value, further))
            raised = on_table.get(lacking)
            if raised and not raised.multiple and situation.may_extend(raised):
                used = merged | build_bit(lacking)
                if _is_backed(situation, guarded, card, used, backing):
                    further = _NOTHING_MORE if only_single else selections(table & parts, 0, value, high_ace)
                    families.append(("build", card, used, value, further))


def _is_backed(situation: Situation, guarded: list[int], card: int, used: int, backing: int) -> bool:
    spare = situation.spare_cards(guarded, card, used)
    return spare is not None and bool((spare | situation.partner_hand) & backing)


def _single_groups(further: Iterable[int], card: int, value: int, high_ace: bool) -> Iterator[int]:
    """The selections that make one group with the card. They come first, so the rest are never made."""
    for selection in further:
        if count_groups(selection | card, value, high_ace) > 1:
            return
        yield selection
