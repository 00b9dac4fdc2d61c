"""Ideas about what to capture, and when."""

from collections.abc import Iterator

from cassino.coach.advice.ideas.idea import Choice, Idea, in_cards
from cassino.coach.wording import prize_names
from cassino.core.cards.move import in_words
from cassino.core.cards.pack import ALL_CARDS, build_bit
from cassino.i18n.phrases import Phrase

MOST_NAMED = 4  # cards in one sentence


def prizes(choice: Choice) -> Iterator[Idea]:
    gained = choice.after_better.captured & ~choice.after_worse.captured & choice.prizes
    if from_table := gained & ~choice.better.played:
        yield in_cards(Phrase("idea.prizes.take", cards=prize_names(from_table)), gained)
    elif gained:
        yield in_cards(Phrase("idea.prizes.bank", cards=prize_names(gained)), gained)


def sums(choice: Choice) -> Iterator[Idea]:
    better, worse = choice.better, choice.worse
    won, instead = choice.after_better.captured, choice.after_worse.captured
    loose = better.taken & ALL_CARDS
    if loose.bit_count() < 2 or won.bit_count() <= instead.bit_count():
        return
    more = better.taken & ~worse.taken
    if instead and not instead & ~won and better.played == worse.played and more.bit_count() <= MOST_NAMED:
        yield in_cards(
            Phrase("idea.sums.all", card=in_words(better.played), cards=in_words(more)), won ^ instead
        )
    else:
        yield in_cards(Phrase("idea.sums.more", count=won.bit_count()), won | instead)


def builds(choice: Choice) -> Iterator[Idea]:
    """A build that is taken, or taken over, while it is still there."""
    view, better = choice.view, choice.better
    for build in view.builds:
        item, cards = build_bit(build.value), build.mask | better.played
        if not item & better.taken & ~choice.worse.taken:
            continue
        if build.owner not in view.sides[view.side]:
            key = "idea.take_first.theirs" if better.verb == "capture" else "idea.take_first.take_over"
            yield in_cards(Phrase(key, value=build.value), cards)
        elif better.verb == "capture" and choice.after_worse.takers(item):
            yield in_cards(Phrase("idea.take_first.own", value=build.value), cards)


def take_first(choice: Choice) -> Iterator[Idea]:
    better, worse, after_better = choice.better, choice.worse, choice.after_better
    if not choice.has_replies:
        return
    moved = after_better.gathered | choice.after_worse.gathered
    left = worse.taken & ~better.taken if worse.verb == "capture" else 0
    can_wait = any(not left & ~later.taken for later in after_better.next_captures)
    if 0 < left.bit_count() <= MOST_NAMED and can_wait and not after_better.takers(left):
        yield in_cards(Phrase("idea.take_first.wait", cards=in_words(left)), moved)
    open_to_them = better.taken & choice.after_worse.state.table & choice.after_worse.takeable
    if better.verb == "capture" and 0 < open_to_them.bit_count() <= MOST_NAMED:
        sentence = Phrase("idea.take_first.loose", cards=in_words(open_to_them))
        yield in_cards(sentence, after_better.captured)
    if better.verb == "capture" and worse.verb != "capture":
        yield in_cards(Phrase("idea.take_first.sure", count=after_better.captured.bit_count()), moved)
