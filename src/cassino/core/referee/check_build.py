"""Checking a build."""

from dataclasses import replace

from cassino.core.cards.move import Build, Move, in_words
from cassino.core.cards.pack import ACES, ALL_CARDS, HIGHEST_VALUE, RANK, build_bit, build_values
from cassino.core.errors import IllegalMove
from cassino.core.referee.duties import check_duty, check_valued, spare_cards, wrong_sum
from cassino.core.referee.groups import count_groups, total_of
from cassino.core.referee.situation import Situation
from cassino.core.rules.values import HIGH_ACE
from cassino.i18n.phrases import Phrase


def check_build(situation: Situation, move: Move, builds: list[Build]) -> None:
    _, card, taken, value = move
    rules, values = situation.rules, situation.values
    if rules.builds == "off":
        raise IllegalMove("no_builds", card=in_words(card))
    if not taken:
        raise IllegalMove("nothing_to_build_on", card=in_words(card))
    check_valued(situation, card | taken)
    for build in builds:
        if not situation.may_extend(build):
            raise IllegalMove("opponents_build", card=in_words(card), value=build.value)
    groups = _count_build_groups(situation, move, builds)
    for build in situation.builds:
        if build.value == value and build not in builds:
            raise IllegalMove(
                _why_not_apart(situation, move, builds, build), card=in_words(card), value=value
            )
    if groups > 1 and rules.builds == "single":
        raise IllegalMove("no_multiple_builds", cards=in_words(card | taken), value=value)
    if staying := situation.builds_in_the_way() & ~taken:
        raise IllegalMove("one_own_build", card=in_words(card), value=value, own=build_values(staying)[0])
    check_duty(situation, taken)
    # Last, so that no other refusal can tell anything about the partner's hand.
    spare = spare_cards(situation, card, taken)
    backers = values.backers[value] if value <= HIGHEST_VALUE else 0
    if not (spare | situation.partner_hand) & backers:
        if rules.backing == "partner" and situation.partner is not None:
            reason = "no_backing_card.partner"
        elif (situation.hand ^ card) & backers:
            reason = "no_backing_card.shared"
        else:
            reason = "no_backing_card.second" if card & backers and backers != card else "no_backing_card"
        raise IllegalMove(reason, card=in_words(card), value=value)


def _why_not_apart(situation: Situation, move: Move, builds: list[Build], same_value: Build) -> str:
    """Tells the player to join the build of that value only if they may, whatever a partner holds."""
    if not situation.may_extend(same_value):
        return "must_merge.opponents"
    joined = move._replace(taken=move.taken | build_bit(move.value))
    try:
        check_build(replace(situation, partner_hand=0), joined, [*builds, same_value])
    except IllegalMove:
        return "must_merge.cannot"
    return "must_merge"


def _count_build_groups(situation: Situation, move: Move, builds: list[Build]) -> int:
    """How many groups the build would have, counting one that it merges with as one."""
    _, card, taken, value = move
    raised = [build for build in builds if build.value != value]
    loose = taken & ALL_CARDS
    if len(raised) > 1:
        raise IllegalMove("raise_one_build", card=in_words(card), cards=in_words(taken & ~ALL_CARDS))
    played_as = _raising_items(situation, move, raised[0]) if raised else [card]
    raised_alone = raised and build_bit(value) in played_as
    shown = loose if raised_alone else card | loose | sum(build_bit(build.value) for build in raised)
    if value > HIGHEST_VALUE and total_of(shown) % value == 0:
        raise IllegalMove("no_backing_card", card=in_words(card), value=value)
    counts = (count_groups(loose | item, value, situation.values.high_ace) for item in played_as)
    groups = min(filter(None, counts), default=0) if 0 < value <= HIGHEST_VALUE else 0
    if not groups:
        raise wrong_sum(Phrase("play.cannot_build", value=value), shown, value)
    return groups + len(builds) - len(raised)


def _raising_items(situation: Situation, move: Move, build: Build) -> list[int]:
    """The played card on the build that it raises, as one item: for each total that they could have."""
    card, value = in_words(move.played), move.value
    if build.multiple:
        raise IllegalMove("multiple_build_fixed", card=card, value=build.value)
    if not situation.may_raise(build):
        reason = "no_raising" if situation.rules.raises == "none" else "no_raising.own"
        raise IllegalMove(reason, card=card, value=build.value)
    low = build.value + RANK[move.played]
    loose_may_help = situation.rules.raise_with == "loose_cards"
    totals = [low] if low == value or (loose_may_help and move.taken & ALL_CARDS and low < value) else []
    if situation.values.high_ace and move.played & ACES and build.value + HIGH_ACE == value:
        totals.append(value)
    if not totals:
        reason = "wrong_raise.loose" if move.taken & ALL_CARDS and not loose_may_help else "wrong_raise"
        raise IllegalMove(reason, card=card, old=build.value, total=low, value=value)
    return [build_bit(total) for total in totals]
