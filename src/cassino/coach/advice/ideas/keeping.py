"""Ideas about the cards that stay in the hand."""

from collections.abc import Iterator

from cassino.coach.advice.ideas.idea import Choice, Idea, in_cards
from cassino.coach.advice.ideas.taking import MOST_NAMED
from cassino.coach.wording import prize_names
from cassino.core.cards.move import in_words
from cassino.core.cards.pack import ALL_CARDS, RANK, bits_of, rank_mask
from cassino.core.rules.values import values_for
from cassino.i18n.phrases import Phrase


def hold_back(choice: Choice) -> Iterator[Idea]:
    kept = choice.worse.played & choice.after_better.hand
    if kept.bit_count() != 1:
        return
    if kept & choice.prizes and choice.worse.verb != "capture":
        yield in_cards(Phrase("idea.hold_back.prize", card=prize_names(kept)), kept)
    backers, others = values_for(choice.view.rules).backers, choice.after_worse.hand
    unseen = bits_of(choice.prizes & choice.after_better.unseen)
    awaited = sum(card for card in unseen if backers[RANK[card]] & (kept | others) == kept)
    if awaited:
        yield in_cards(
            Phrase("idea.hold_back.wait", card=in_words(kept), cards=prize_names(awaited)), awaited
        )


def set_up(choice: Choice) -> Iterator[Idea]:
    """A capture for the next turn, which the worse move does not leave."""
    better, worse = choice.better, choice.worse
    otherwise = {(capture.played, capture.taken) for capture in choice.after_worse.next_captures}
    for capture in reversed(choice.after_better.next_captures):
        _, card, taken, _ = capture
        is_new = (card, taken) not in otherwise and taken & ~(worse.taken * (worse.verb == "capture"))
        if not is_new or taken > ALL_CARDS or taken.bit_count() > MOST_NAMED:
            continue
        values = {"taker": in_words(card), "cards": in_words(taken)}
        if better.verb == "trail" and taken & better.played:
            yield in_cards(Phrase("idea.set_up.trail", card=in_words(better.played), **values), card | taken)
        elif card & worse.played:
            yield in_cards(Phrase("idea.set_up.keep", **values), card | taken)


def set_up_build(choice: Choice) -> Iterator[Idea]:
    """A build for the next turn, where the worse move leaves none of that value."""
    otherwise = {move.value for move in choice.after_worse.next_moves}
    builds = {move.value: move for move in choice.after_better.next_moves if move.verb == "build"}
    backers = values_for(choice.view.rules).backers
    for value in sorted(builds.keys() - otherwise):
        _, card, taken, _ = builds[value]
        cards = card | taken & ALL_CARDS | backers[value] & choice.after_better.hand
        yield in_cards(Phrase("idea.set_up.build", card=in_words(card), value=value), cards)


def best_prospect(choice: Choice) -> Iterator[Idea]:
    """Of two cards, the one to keep is that with more of its rank to come."""
    better, worse, unseen = choice.better, choice.worse, choice.after_better.unseen
    if better.verb != "trail" or worse.verb != "trail":
        return
    spent, kept = (rank_mask(RANK[move.played]) & unseen for move in (better, worse))
    if kept.bit_count() > spent.bit_count():
        yield in_cards(Phrase("idea.hold_back.live", card=in_words(worse.played)), worse.played | kept)
