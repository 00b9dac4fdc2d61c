"""What a player's selection of cards can do, or why it can do nothing."""

from collections.abc import Iterable
from functools import reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from cassino.core.cards.move import Move
from cassino.core.cards.notation import parse_card
from cassino.core.cards.pack import (
    ACES,
    ALL_CARDS,
    HIGHEST_VALUE,
    RANK,
    bits_of,
    build_bit,
    build_values,
    mask_of,
)
from cassino.core.errors import IllegalMove
from cassino.core.referee.check import check
from cassino.core.referee.check_capture import must_also_take
from cassino.core.referee.groups import selections, total_of
from cassino.core.referee.legal import move_families
from cassino.core.referee.situation import Situation
from cassino.core.rules.values import HIGH_ACE

# Refusals which say only that the cards don't fit that reading; any other tells what the player meant.
POOR_FITS = ("wrong_sum", "wrong_raise", "wrong_build_value", "build_in_sum", "court_has_no_value")


class Options(NamedTuple):
    """The legal `moves`, the builds that count `on_partner`, and the `refusal` if there are neither."""

    moves: tuple[Move, ...] = ()
    on_partner: tuple[Move, ...] = ()
    refusal: IllegalMove | None = None


def refusal_of(situation: Situation, move: Move) -> IllegalMove | None:
    try:
        check(situation, move)
    except IllegalMove as refusal:
        return refusal.with_traceback(None)  # which would lead back to whoever keeps it, in a cycle
    return None


def options_for(
    alone: Situation, hopeful: Situation, cards: Iterable[str], loose: Iterable[str], builds: Iterable[int]
) -> Options:
    """Tries each reading of a selection; `hopeful` is the situation in which the partner holds anything."""
    played, taken = mask_of(map(parse_card, cards)), mask_of(map(parse_card, loose))
    for value in builds:
        if not 0 < value <= HIGHEST_VALUE:
            return Options(refusal=IllegalMove("no_such_build", value=value))
        taken |= build_bit(value)
    if not played:
        return Options(refusal=IllegalMove("no_card_chosen"))
    rulings = {move: refusal_of(alone, move) for move in _readings(alone, played, taken)}
    moves = tuple(move for move, refusal in rulings.items() if refusal is None)
    refused = {move: refusal for move, refusal in rulings.items() if refusal is not None}
    on_partner = tuple(move for move in refused if hopeful.partner_hand and not refusal_of(hopeful, move))
    if moves or on_partner:
        return Options(moves, on_partner)
    return Options(refusal=min(refused.values(), key=lambda refusal: refusal.code in POOR_FITS))


def within_reach(situation: Situation, card: int) -> int:
    """Everything on the table that some legal capture with the card includes."""
    values, summable = situation.values, situation.summable()
    reach = 0
    for verb, played, always, _, further in move_families(situation):
        if verb != "capture" or played != card:
            continue
        if isinstance(further, tuple):
            reach |= reduce(or_, further, always) if further else 0
            continue
        # Too many to list: look for one capture with each item.
        reach |= next((always | more for more in further), 0)
        for value in values.in_hand[card]:
            parts = situation.parts(summable, value)
            for item in bits_of(parts & ~reach):
                needed = item | always & parts
                for others in islice(selections(parts & ~needed, needed, value, values.high_ace), 1):
                    taken = always | item | others
                    taken |= must_also_take(situation, taken, value)
                    if not refusal_of(situation, Move("capture", card, taken)):
                        reach |= taken
    return reach


def _readings(situation: Situation, played: int, taken: int) -> list[Move]:
    """The moves that a selection could mean, likeliest first."""
    if not taken:
        return [Move("trail", played)]
    readings = [Move("capture", played, taken)]
    if played in RANK and situation.rules.builds != "off":
        used = build_values(taken)
        values = {*used, *(value + RANK[played] for value in used)}
        if not used or (situation.rules.raise_with == "loose_cards" and taken & ALL_CARDS):
            total = total_of(played | taken)
            values |= {HIGH_ACE, *(value for value in range(1, total + 1) if total % value == 0)}
        if situation.values.high_ace and (played | taken) & ACES:
            values |= {*range(HIGH_ACE + 1, HIGHEST_VALUE + 1)}
        backers = situation.values.backers
        possible = [value for value in sorted(values) if value <= HIGHEST_VALUE and backers[value]]
        readings += [Move("build", played, taken, value) for value in possible]
    return readings
