"""The one check of a move: silent if it is legal, and otherwise the reason."""

from cassino.core.cards.move import Build, Move, in_words
from cassino.core.cards.pack import (
    ALL_CARDS,
    HIGHEST_VALUE,
    RANK,
    bits_of,
    build_bit,
    build_values,
    rank_mask,
)
from cassino.core.errors import IllegalMove
from cassino.core.referee.groups import count_groups, first_group, sums_of, total_of
from cassino.core.referee.situation import Situation
from cassino.core.rules.values import CLEARING_CARDS, COURT_COUNTS
from cassino.i18n.phrases import Phrase
from cassino.i18n.text import quoted


def check(situation: Situation, move: Move) -> None:
    """Raises `IllegalMove` unless the move is legal."""
    verb, played, taken, value = move
    if not played or (value and verb != "build") or verb not in ("trail", "capture", "build"):
        raise IllegalMove("unreadable_move", text=quoted(tuple(move)))
    if absent := played & ~situation.hand:
        raise IllegalMove("not_in_hand", cards=in_words(absent))
    if absent := taken & ALL_CARDS & ~situation.table:
        _refuse_absent(situation, absent)
    builds = _builds_used(situation, taken) if taken > ALL_CARDS else []
    if played & played - 1:
        _check_several_cards(situation, move, builds)
    elif verb == "capture":
        _check_capture(situation, played, taken, builds)
    elif verb == "build":
        _check_build(situation, move, builds)
    else:
        _check_trail(situation, played, taken)
    _check_duty(situation, taken)


def could_take(situation: Situation, card: int) -> int:
    """The simplest thing that a hand card could capture, or 0."""
    values = situation.values
    if not card & values.valued:
        same_rank = situation.equal_to(card)
        return same_rank & -same_rank
    summable = situation.summable()
    sums = sums_of(summable)
    for value in values.in_hand[card]:
        for build in situation.builds:
            if build.value == value:
                return build_bit(value)
        if sums >> value & 1:
            parts = situation.parts(summable, value)
            return situation.table & values.equals[value] or first_group(parts, value, values.high_ace)
    return 0


def _the(items: int) -> object:
    """Items in words, with an article if they start with a card: a build brings its own."""
    return Phrase("play.the_cards", cards=in_words(items)) if items & ALL_CARDS else in_words(items)


def _refuse_absent(situation: Situation, absent: int) -> None:
    for build in situation.builds:
        if absent & build.mask:
            raise IllegalMove("card_in_build", cards=in_words(absent & build.mask), value=build.value)
    raise IllegalMove("not_on_table", cards=in_words(absent))


def _builds_used(situation: Situation, taken: int) -> list[Build]:
    on_table = {build.value: build for build in situation.builds}
    try:
        return [on_table[value] for value in build_values(taken)]
    except KeyError as absent:
        raise IllegalMove("no_such_build", value=absent.args[0]) from None


def _spare_cards(situation: Situation, played: int, used: int) -> int:
    guarded = situation.guarded() if situation.builds else []
    spare = situation.spare_cards(guarded, played, used)
    if spare is None:
        staying = [value for value in guarded if not used & build_bit(value)]
        lost = [value for value in staying if played & situation.values.backers[value]] or staying
        raise IllegalMove("must_keep_backing", cards=in_words(played), value=lost[0])
    return spare


def _check_duty(situation: Situation, taken: int) -> None:
    due = situation.builds and situation.due_builds()
    if due and not due & taken:
        value = build_values(due)[0]
        holding = situation.hand & situation.values.backers[value]
        reason = "build_duty" if due.bit_count() == 1 else "build_duty.several"
        raise IllegalMove(reason, card=in_words(holding & -holding), value=value, cards=in_words(due))


def _check_trail(situation: Situation, card: int, taken: int) -> None:
    if taken:
        raise IllegalMove("trail_takes_nothing", card=in_words(card), cards=in_words(taken))
    forced = situation.rules.must_capture
    if forced == "pairs":
        if equal := situation.equal_to(card):
            target = equal if card & situation.values.valued else equal & -equal
            raise IllegalMove("must_capture", card=in_words(card), cards=_the(target))
    elif forced != "off":
        others = bits_of(situation.hand ^ card) if forced == "any" else []
        for capturer in (card, *others):
            if target := could_take(situation, capturer):
                raise IllegalMove("must_capture", card=in_words(capturer), cards=_the(target))
    if situation.builds and (guarded := situation.guarded()):
        raise IllegalMove("guarding_build", card=in_words(card), value=guarded[0])


def _check_several_cards(situation: Situation, move: Move, builds: list[Build]) -> None:
    cards = in_words(move.played)
    if move.verb != "capture" or not builds:
        raise IllegalMove("one_card_a_turn", cards=cards)
    value = builds[0].value
    if situation.rules.take_builds == "one_card":
        raise IllegalMove("build_needs_one_card", cards=cards, value=value)
    if move.taken != build_bit(value):
        raise IllegalMove("build_only", cards=cards, value=value)
    _check_valued(situation, move.played)
    if (total := total_of(move.played)) != value:
        raise IllegalMove("wrong_sum.hand", cards=cards, total=total, value=value)
    _spare_cards(situation, move.played, move.taken)


def _check_valued(situation: Situation, cards: int) -> None:
    if courts := cards & ALL_CARDS & ~situation.values.valued:
        raise IllegalMove("court_has_no_value", card=in_words(courts & -courts))


def _check_capture(situation: Situation, card: int, taken: int, builds: list[Build]) -> None:
    if not taken:
        raise IllegalMove("nothing_taken", card=in_words(card))
    if card == CLEARING_CARDS[situation.rules.clearing_card] and taken == situation.everything():
        return
    values = situation.values.in_hand[card]
    if not values:
        _check_court_capture(situation, card, taken)
        return
    _check_valued(situation, taken)
    refusals = []
    for value in reversed(values):
        try:
            _check_capture_at(situation, card, taken, builds, value)
        except IllegalMove as refusal:
            refusals.append(refusal)
        else:
            return
    # A high ace has two values: explain the one that came closer to working.
    raise min(refusals, key=lambda refusal: refusal.code not in ("must_take_all", "must_keep_backing"))


def _check_court_capture(situation: Situation, card: int, taken: int) -> None:
    if taken & ~rank_mask(RANK[card]):
        raise IllegalMove("court_has_no_value", card=in_words(card))
    setting = situation.rules.court_takes
    if taken.bit_count() not in COURT_COUNTS[setting]:
        rule = Phrase(f"setting.court_takes.{setting}")
        raise IllegalMove("court_count", card=in_words(card), cards=in_words(taken), rule=rule)


def _check_capture_at(situation: Situation, card: int, taken: int, builds: list[Build], value: int) -> None:
    rules, values = situation.rules, situation.values
    own_build = build_bit(value)
    summed = taken & ~own_build
    for build in builds:
        if build.value > value or (build.value < value and summed == build_bit(build.value)):
            raise IllegalMove("wrong_build_value", card=in_words(card), counts=value, value=build.value)
        if build.value < value and (build.multiple or not rules.builds_in_sums):
            reason = "build_in_sum.multiple" if rules.builds_in_sums else "build_in_sum"
            raise IllegalMove(reason, card=in_words(card), value=build.value)
    if summed and not count_groups(summed, value, values.high_ace):
        raise _wrong_sum(Phrase("play.cannot_take", card=in_words(card)), summed, value)
    if rules.must_capture != "off":
        due = situation.table & values.equals[value]
        for build in situation.builds:
            if build.value == value and rules.must_capture != "pairs":
                due |= own_build
        if left := due & ~taken:
            reason = "must_take_all.loose" if rules.must_capture == "pairs" else "must_take_all"
            raise IllegalMove(reason, card=in_words(card), cards=_the(left))
    if rules.must_capture == "all":
        rest = situation.parts(situation.summable() & ~taken, value)
        if left := first_group(rest, value, values.high_ace):
            raise IllegalMove("must_take_all.group", card=in_words(card), cards=_the(left), value=value)
    if situation.builds and not (taken & own_build and value in situation.guarded()):
        _spare_cards(situation, card, taken)


def _wrong_sum(attempt: Phrase, items: int, value: int) -> IllegalMove:
    total = total_of(items)
    if items.bit_count() == 1:
        reason = "wrong_sum.one"
    else:
        reason = "wrong_sum" if total < 2 * value else "wrong_sum.groups"
    return IllegalMove(reason, attempt=attempt, cards=in_words(items), total=total, value=value)


def _check_build(situation: Situation, move: Move, builds: list[Build]) -> None:
    _, card, taken, value = move
    rules, values = situation.rules, situation.values
    if rules.builds == "off":
        raise IllegalMove("no_builds", card=in_words(card))
    if not taken:
        raise IllegalMove("nothing_to_build_on", card=in_words(card))
    _check_valued(situation, card | taken)
    for build in builds:
        if not situation.may_extend(build):
            raise IllegalMove("opponents_build", card=in_words(card), value=build.value)
    groups = _count_build_groups(situation, move, builds)
    for build in situation.builds:
        if build.value == value and build not in builds:
            reason = "must_merge" if situation.may_extend(build) else "must_merge.opponents"
            raise IllegalMove(reason, card=in_words(card), value=value)
    if groups > 1 and rules.builds == "single":
        raise IllegalMove("no_multiple_builds", cards=in_words(card | taken), value=value)
    if staying := situation.builds_in_the_way() & ~taken:
        raise IllegalMove("one_own_build", card=in_words(card), value=value, own=build_values(staying)[0])
    _check_duty(situation, taken)
    # Last, so that no other refusal can tell anything about the partner's hand.
    spare = _spare_cards(situation, card, taken)
    backers = values.backers[value] if value <= HIGHEST_VALUE else 0
    if not (spare | situation.partner_hand) & backers:
        if rules.backing == "partner" and situation.partner is not None:
            reason = "no_backing_card.partner"
        elif (situation.hand ^ card) & backers:
            reason = "no_backing_card.shared"
        else:
            reason = "no_backing_card.second" if card & backers and backers != card else "no_backing_card"
        raise IllegalMove(reason, card=in_words(card), value=value)


def _count_build_groups(situation: Situation, move: Move, builds: list[Build]) -> int:
    """How many groups the build would have, counting one that it merges with as one."""
    _, card, taken, value = move
    raised = [build for build in builds if build.value != value]
    loose = taken & ALL_CARDS
    if len(raised) > 1:
        raise IllegalMove("raise_one_build", card=in_words(card), cards=in_words(taken & ~ALL_CARDS))
    items = loose | (_raising_item(situation, move, raised[0]) if raised else card)
    raised_alone = raised and raised[0].value + RANK[card] == value
    shown = loose if raised_alone else card | loose | sum(build_bit(build.value) for build in raised)
    if value > HIGHEST_VALUE and total_of(shown) % value == 0:
        raise IllegalMove("no_backing_card", card=in_words(card), value=value)
    groups = count_groups(items, value, situation.values.high_ace) if 0 < value <= HIGHEST_VALUE else 0
    if not groups:
        raise _wrong_sum(Phrase("play.cannot_build", value=value), shown, value)
    return groups + len(builds) - len(raised)


def _raising_item(situation: Situation, move: Move, build: Build) -> int:
    """The played card on the build that it raises, as one item of their total value."""
    card, value = in_words(move.played), move.value
    if build.multiple:
        raise IllegalMove("multiple_build_fixed", card=card, value=build.value)
    if not situation.may_raise(build):
        reason = "no_raising" if situation.rules.raises == "none" else "no_raising.own"
        raise IllegalMove(reason, card=card, value=build.value)
    total = build.value + RANK[move.played]
    loose_may_help = situation.rules.raise_with == "loose_cards"
    if total != value and not (loose_may_help and move.taken & ALL_CARDS and total < value):
        reason = "wrong_raise.loose" if move.taken & ALL_CARDS and not loose_may_help else "wrong_raise"
        raise IllegalMove(reason, card=card, old=build.value, total=total, value=value)
    return build_bit(total)
