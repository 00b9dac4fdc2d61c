"""Listing the legal moves, lazily."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter

from cassino.core.cards.move import Move
from cassino.core.cards.pack import bits_of
from cassino.core.referee.family import NOTHING_MORE, Family
from cassino.core.referee.groups import (
    FEW_ITEMS,
    high_sums,
    sums_of,
)
from cassino.core.referee.legal_builds import add_builds, add_first_builds
from cassino.core.referee.legal_captures import (
    add_captures,
    add_clearing,
    add_loose_captures,
    add_several_card_captures,
)
from cassino.core.referee.situation import Situation
from cassino.core.rules.values import Held

_trail_of: Callable[[Held], Move] = itemgetter(3)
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
    return families + [("trail", held[0], 0, 0, NOTHING_MORE) for held in trailing]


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
        capturers = add_captures(families, situation, cards, guarded, sums, due_builds)
        if rules.take_builds == "several_cards":
            add_several_card_captures(families, situation, guarded)
    elif values.high_ace or table > values.valued:
        capturers = add_captures(families, situation, cards, guarded, sums, 0)
    elif held & sums:
        capturers = add_loose_captures(families, situation, cards, sums)
    if rules.builds == "multiple" and not (builds or values.high_ace):
        add_first_builds(families, table, values.parts, cards, sums, held, held_twice)
    elif rules.builds != "off":
        add_builds(families, situation, cards, guarded, sums, held, held_twice)
    if rules.clearing_card != "none":
        add_clearing(families, situation)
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
