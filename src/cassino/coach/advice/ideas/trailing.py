"""Ideas about what a move leaves for the next player."""

from collections.abc import Iterator

from cassino.coach.advice.ideas.idea import Choice, Idea, in_cards, in_stakes
from cassino.coach.advice.outlook import Outlook
from cassino.coach.stakes import stakes_of
from cassino.coach.wording import prize_names
from cassino.core.cards.move import Move, in_words
from cassino.core.cards.pack import RANK, bits_of, rank_mask
from cassino.core.hand.position import Position
from cassino.i18n.phrases import Phrase

MOST_NAMED = 3


def dead_rank(choice: Choice) -> Iterator[Idea]:
    better, worse, unseen = choice.better, choice.worse, choice.after_better.unseen

    def is_dead(move: Move) -> bool:
        return move.verb == "trail" and not rank_mask(RANK[move.played]) & unseen

    is_safer = worse.verb != "trail" or choice.fewer_takers(better.played, worse.played)
    if choice.has_replies and is_dead(better) and not is_dead(worse) and is_safer:
        yield in_cards(Phrase("idea.safe_trail.dead", card=in_words(better.played)), _at_risk(choice))


def hard_to_take(choice: Choice) -> Iterator[Idea]:
    better, worse = choice.better, choice.worse
    if better.verb == worse.verb == "trail" and choice.fewer_takers(better.played, worse.played):
        sentence = Phrase("idea.safe_trail.fewer", card=in_words(better.played), other=in_words(worse.played))
        yield in_cards(sentence, _at_risk(choice))


def no_sums(choice: Choice) -> Iterator[Idea]:
    opened = _opened(choice)
    if scoring := opened & choice.prizes:
        yield in_cards(Phrase("idea.no_sums.prize", cards=prize_names(scoring)), scoring)
    if opened:
        named = in_words(sum(bits_of(opened)[:MOST_NAMED]))
        yield in_cards(Phrase("idea.no_sums.cards", cards=named), _at_risk(choice))


def force(choice: Choice) -> Iterator[Idea]:
    """Only where counting tells the other hand."""

    def verbs(outlook: Outlook) -> set[str]:
        return {move.verb for move in Position(outlook.state).legal_moves()}

    if choice.comparison.is_exact and choice.has_replies and choice.view.rules.must_capture != "off":
        is_forced = verbs(choice.after_better) == {"capture"}
        if is_forced and "trail" in verbs(choice.after_worse):
            yield in_stakes(Phrase("idea.force.must"), *stakes_of(choice.view.rules))


def _opened(choice: Choice) -> int:
    """The cards that both moves leave, and that more unseen cards can take after the worse."""
    left = choice.after_better.state.table & choice.after_worse.state.table & ~choice.played
    return sum(card for card in bits_of(left) if choice.fewer_takers(card, card))


def _at_risk(choice: Choice) -> int:
    return choice.played | _opened(choice)
