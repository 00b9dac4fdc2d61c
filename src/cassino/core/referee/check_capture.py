"""Checking a capture."""

from cassino.core.cards.move import Build, Move, in_words
from cassino.core.cards.pack import RANK, build_bit, rank_mask
from cassino.core.errors import IllegalMove
from cassino.core.referee.duties import check_duty, check_valued, spare_cards, wrong_sum
from cassino.core.referee.groups import count_groups, first_group, total_of
from cassino.core.referee.situation import Situation
from cassino.core.rules.values import CLEARING_CARDS, COURT_COUNTS
from cassino.i18n.phrases import Phrase

# Refusals of a capture that adds up.
_NEAR_MISSES = ("must_take_all", "must_keep_backing", "build_duty")


def check_several_cards(situation: Situation, move: Move, builds: list[Build]) -> None:
    cards = in_words(move.played)
    if move.verb != "capture" or not builds:
        raise IllegalMove("one_card_a_turn", cards=cards)
    value = builds[0].value
    if situation.rules.take_builds == "one_card":
        raise IllegalMove("build_needs_one_card", cards=cards, value=value)
    if move.taken != build_bit(value):
        raise IllegalMove("build_only", cards=cards, value=value)
    check_valued(situation, move.played)
    if count_groups(move.played, value, situation.values.high_ace) != 1:
        raise IllegalMove("wrong_sum.hand", cards=cards, total=total_of(move.played), value=value)
    spare_cards(situation, move.played, move.taken)


def check_capture(situation: Situation, card: int, taken: int) -> None:
    if not taken:
        raise IllegalMove("nothing_taken", card=in_words(card))
    if card == CLEARING_CARDS[situation.rules.clearing_card] and taken == situation.everything():
        return
    values = situation.values.in_hand[card]
    if not values:
        _check_court_capture(situation, card, taken)
        return
    check_valued(situation, taken)
    refusals = []
    for value in reversed(values):
        if not (refusal := refusal_at(situation, card, taken, value)):
            return
        refusals.append(refusal)
    # Of a card's two values, explain the one that came closer to working.
    try:
        raise min(refusals, key=lambda refusal: refusal.code not in _NEAR_MISSES)
    finally:
        del (
            refusals,
            refusal,
        )  # Kept in this frame they make a cycle, and cycles bring the collector's pauses.


def refusal_at(situation: Situation, card: int, taken: int, value: int) -> IllegalMove | None:
    """Why a card that counts `value` may not take these items, if it may not."""
    try:
        _check_sums(situation, card, taken, value)
        left = must_also_take(situation, taken, value)
        # Before saying what else to take, be sure that taking it would help.
        if situation.builds:
            if not ((taken | left) & build_bit(value) and value in situation.guarded()):
                spare_cards(situation, card, taken | left)
            check_duty(situation, taken | left)
    except IllegalMove as refusal:
        return refusal.with_traceback(None)
    if not left:
        return None
    if left & ~situation.values.equals[value] & ~build_bit(value):
        reason = "must_take_all.group"
    else:
        reason = "must_take_all.loose" if situation.rules.must_capture == "pairs" else "must_take_all"
    return IllegalMove(reason, card=in_words(card), cards=in_words(left), value=value)


def must_also_take(situation: Situation, taken: int, value: int) -> int:
    """What forced capture adds to a capture at `value`."""
    forced, values = situation.rules.must_capture, situation.values
    if forced == "off":
        return 0
    whole = taken | situation.table & values.equals[value]
    if forced != "pairs":
        whole |= situation.everything() & build_bit(value)
    if forced == "all":
        parts = situation.parts(situation.summable(), value)
        while group := first_group(parts & ~whole, value, values.high_ace):
            whole |= group
    return whole ^ taken


def _check_court_capture(situation: Situation, card: int, taken: int) -> None:
    if taken & ~rank_mask(RANK[card]):
        raise IllegalMove("court_has_no_value", card=in_words(card))
    setting = situation.rules.court_takes
    if taken.bit_count() not in COURT_COUNTS[setting]:
        rule = Phrase(f"setting.court_takes.{setting}")
        raise IllegalMove("court_count", card=in_words(card), cards=in_words(taken), rule=rule)


def _check_sums(situation: Situation, card: int, taken: int, value: int) -> None:
    in_sums = situation.rules.builds_in_sums
    summed = taken & ~build_bit(value)
    for build in situation.builds:
        if not summed & build_bit(build.value):
            continue
        if build.value > value or summed == build_bit(build.value):
            raise IllegalMove("wrong_build_value", card=in_words(card), counts=value, value=build.value)
        if build.multiple or not in_sums:
            reason = "build_in_sum.multiple" if in_sums else "build_in_sum"
            raise IllegalMove(reason, card=in_words(card), value=build.value)
    if summed and not count_groups(summed, value, situation.values.high_ace):
        raise wrong_sum(Phrase("play.cannot_take", card=in_words(card)), summed, value)
