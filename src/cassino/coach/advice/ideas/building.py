"""Ideas about builds: what they gather, who can take them, and what the other hands have shown."""

from collections.abc import Iterator

from cassino.coach.advice.ideas.idea import Choice, Idea, in_cards
from cassino.coach.advice.outlook import Outlook, shown_lacking
from cassino.coach.wording import prize_names
from cassino.core.cards.move import Move, in_words
from cassino.core.cards.pack import build_bit
from cassino.core.rules.seating import partner_of
from cassino.core.rules.values import values_for
from cassino.i18n.phrases import Phrase


def build_up(choice: Choice) -> Iterator[Idea]:
    gathered, instead = choice.after_better.gathered, choice.after_worse.gathered
    if choice.better.verb != "build":
        return
    value, cards = choice.better.value, _with_backing(choice.after_better, choice.better)
    is_laid_down = choice.worse.verb == "trail"
    if scoring := gathered & choice.prizes & (~0 if is_laid_down else ~instead):
        yield in_cards(Phrase("idea.build_up.prize", value=value, cards=prize_names(scoring)), scoring)
    catch = gathered.bit_count() + 1
    if catch > instead.bit_count() + (choice.worse.verb == "build"):
        yield in_cards(Phrase("idea.build_up.more", count=catch), cards | instead)
    if choice.worse.verb == "capture" and choice.worse.played & choice.after_better.hand:
        yield in_cards(Phrase("idea.build_up.both", card=in_words(choice.better.played)), cards | instead)


def safe_build(choice: Choice) -> Iterator[Idea]:
    better, worse, rules = choice.better, choice.worse, choice.view.rules
    if better.verb != "build" or not choice.has_replies:
        return
    after_better, after_worse = choice.after_better, choice.after_worse
    cards = _with_backing(after_better, better) | after_worse.gathered
    item, other = build_bit(better.value), _laid(worse)
    if not after_better.takers(item) and (worse.verb == "trail" or after_worse.takers(other)):
        yield in_cards(Phrase("idea.safe_build.sure", value=better.value), cards)
    elif worse.verb == "build" and choice.fewer_takers(item, other):
        yield in_cards(Phrase("idea.safe_build.safer", value=better.value), cards)
    singles = [
        each for each in after_worse.state.builds if each.owner == choice.view.seat and not each.multiple
    ]
    may_be_raised = rules.extend == "anyone" and rules.raises != "none"
    if may_be_raised and after_better.build(better.value).multiple and any(b.mask & cards for b in singles):
        yield in_cards(Phrase("idea.safe_build.double", value=better.value), cards)


def risky_build(choice: Choice) -> Iterator[Idea]:
    worse = choice.worse
    is_other = choice.better.verb != "build" or choice.better.value != worse.value
    if worse.verb == "build" and is_other and choice.after_worse.takers(build_bit(worse.value)):
        cards = _with_backing(choice.after_worse, worse)
        yield in_cards(Phrase("idea.safe_build.avoid", value=worse.value), cards)


def read_hand(choice: Choice) -> Iterator[Idea]:
    better, rival = choice.better, choice.after_better.next_rival
    if rival is None or not choice.has_replies or not (lacked := shown_lacking(choice.view, rival)):
        return
    takers, others = choice.after_better.takers(_laid(better)), choice.after_worse.takers(_laid(choice.worse))
    if not takers or takers & ~lacked or (others and not others & ~lacked):
        return
    cards = choice.after_better.gathered | choice.after_worse.gathered
    if better.verb == "build":
        yield in_cards(Phrase("idea.read_hand.build", value=better.value), cards)
    else:
        yield in_cards(Phrase("idea.read_hand.trail", card=in_words(better.played)), cards)


def feed(choice: Choice) -> Iterator[Idea]:
    view, better, worse = choice.view, choice.better, choice.worse
    partner = partner_of(view.seat, view.partnerships)
    for build in (each for each in view.builds if each.owner == partner):
        item, value = build_bit(build.value), build.value
        moved = choice.after_better.gathered | choice.after_worse.gathered
        if better.verb == "build" and better.value == value and not worse.taken & item:
            yield in_cards(Phrase("idea.feed.add", value=value), moved)
        elif worse.taken & item and not better.taken & item:
            yield in_cards(Phrase("idea.feed.leave", value=value), moved)
        elif _feeds(choice.after_better, better, value) and not _feeds(choice.after_worse, worse, value):
            yield in_cards(Phrase("idea.feed.trail", card=in_words(better.played), value=value), moved)


def _feeds(outlook: Outlook, move: Move, value: int) -> bool:
    """Whether it trails a card that a card for the build of this value could take."""
    backers = values_for(outlook.view.rules).backers[value] & outlook.unseen
    return move.verb == "trail" and bool(backers) and not backers & ~outlook.takers(move.played)


def _laid(move: Move) -> int:
    """The item that a move leaves on the table."""
    return {"build": build_bit(move.value), "trail": move.played}.get(move.verb, 0)


def _with_backing(outlook: Outlook, build: Move) -> int:
    return outlook.gathered | outlook.hand & values_for(outlook.view.rules).backers[build.value]
