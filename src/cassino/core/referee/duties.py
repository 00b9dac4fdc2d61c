"""The checks and refusals that captures, builds and trails share."""

from cassino.core.cards.move import in_words
from cassino.core.cards.pack import ALL_CARDS, build_bit, build_values
from cassino.core.errors import IllegalMove
from cassino.core.referee.groups import total_of
from cassino.core.referee.situation import Situation
from cassino.i18n.phrases import Phrase


def spare_cards(situation: Situation, played: int, used: int) -> int:
    """The hand after a move, less a card for each guarded build that stays. Refuses if one lacks it."""
    guarded = situation.guarded() if situation.builds else []
    spare = situation.spare_cards(guarded, played, used)
    if spare is None:
        staying = [value for value in guarded if not used & build_bit(value)]
        lost = [value for value in staying if played & situation.values.backers[value]] or staying
        raise IllegalMove("must_keep_backing", cards=in_words(played), value=lost[0])
    return spare


def check_duty(situation: Situation, taken: int) -> None:
    due = situation.builds and situation.due_builds()
    if due and not due & taken:
        value = build_values(due)[0]
        holding = situation.hand & situation.values.backers[value]
        reason = "build_duty" if due.bit_count() == 1 else "build_duty.several"
        raise IllegalMove(reason, card=in_words(holding & -holding), value=value, cards=in_words(due))


def check_valued(situation: Situation, cards: int) -> None:
    if courts := cards & ALL_CARDS & ~situation.values.valued:
        raise IllegalMove("court_has_no_value", card=in_words(courts & -courts))


def wrong_sum(attempt: Phrase, items: int, value: int) -> IllegalMove:
    total = total_of(items)
    if items.bit_count() == 1:
        reason = "wrong_sum.one"
    else:
        reason = "wrong_sum" if total < 2 * value else "wrong_sum.groups"
    return IllegalMove(reason, attempt=attempt, cards=in_words(items), total=total, value=value)
