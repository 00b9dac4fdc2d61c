"""What speaks for and against a move, worked out from the position."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from cassino.coach.endings import gains
from cassino.coach.outlook import Outlook, prizes
from cassino.coach.wording import kinds, move_in_words, prize_names
from cassino.core.cards.move import Build, Move, in_words
from cassino.core.cards.pack import ALL_CARDS, SPADES, bits_of, mask_of
from cassino.core.hand.view import View
from cassino.core.rules.awards import award_named
from cassino.i18n.phrases import Phrase

MOST_PROS = 3
MOST_CONS = 2
SAFE_ENOUGH = 0.7  # a build that survives less often is called risky
HOPELESS = 0.1  # one that survives less often will not be its owner's
UNLIKELY = 0.2
WORTH_A_WARNING = 0.1


@dataclass(frozen=True)
class Explanation:
    """A move with its reasons, the weightiest first. There is always at least one reason."""

    move: Move
    pros: tuple[Phrase, ...]
    cons: tuple[Phrase, ...]

    def to_json(self, lang: str) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "label": move_in_words(self.move).text(lang),
            "pros": [reason.text(lang) for reason in self.pros],
            "cons": [reason.text(lang) for reason in self.cons],
        }


def explain(view: View, move: Move) -> Explanation:
    """The reasons for and against one of the seat's moves."""
    outlook = Outlook(view, move)
    own = {"capture": _for_capture, "build": _for_build, "trail": _for_trail}[move.verb]
    pros = [*own(outlook, move), *_for_what_is_left(outlook, move)]
    return Explanation(move, tuple(pros[:MOST_PROS]), tuple([*_against(outlook, move)][:MOST_CONS]))


def contrast(view: View, better: Move, worse: Move, is_exact: bool) -> tuple[Explanation, Explanation]:
    """Two moves explained. In a solved ending, the first reason of each is what lies between them."""
    first, second = explain(view, better), explain(view, worse)
    if is_exact and (stakes := gains(view, better, worse)):
        first = replace(first, pros=(Phrase("coach.why.saves", stakes=stakes), *first.pros)[:MOST_PROS])
        second = replace(second, cons=(Phrase("coach.why.costs", stakes=stakes), *second.cons)[:MOST_CONS])
    return first, second


def safety(outlook: Outlook, build: Build) -> Phrase | None:
    """Why no opponent can ever touch one of this side's builds, if that is so."""
    if not outlook.is_untouchable(build):
        return None
    others = outlook.values.backers[build.value] & ~outlook.hand
    if not others:
        return Phrase("coach.why.safe_held")
    return Phrase(f"coach.why.safe_gone.{others.bit_count()}", cards=kinds(others))


def overlooked(outlook: Outlook, move: Move) -> int:
    """A further group that the capturing card could have taken as well, or 0."""
    if move.verb != "capture" or move.played.bit_count() > 1:
        return 0
    for group in outlook.groups(move.played):
        larger = move._replace(taken=move.taken | group)
        if larger in outlook.view.options(larger.cards, larger.loose, larger.builds).moves:
            return group
    return 0


def _for_capture(outlook: Outlook, move: Move) -> Iterator[Phrase]:
    view, won = outlook.view, outlook.won
    scoring = won & prizes(view.rules)
    if outlook.swept:
        yield Phrase("coach.why.sweep")
    if scoring & ~move.played:
        yield Phrase("coach.why.takes_prizes", cards=prize_names(scoring & ~move.played))
    if scoring & move.played:
        yield Phrase("coach.why.banks", cards=prize_names(scoring & move.played))
    for build in view.builds:
        if build.value in move.builds and build.owner not in view.sides[view.side]:
            yield Phrase("coach.why.steals", value=build.value)
    if _clinches(view, won, ALL_CARDS):
        yield Phrase("coach.why.clinches_cards")
    if award_named(view.rules, "most_spades").points and _clinches(view, won, SPADES):
        yield Phrase("coach.why.clinches_spades")
    if spades := (won & SPADES).bit_count():
        yield Phrase("coach.why.wins_spades", cards=won.bit_count(), count=spades)
    else:
        yield Phrase("coach.why.wins_cards", cards=won.bit_count())


def _clinches(view: View, won: int, counted: int) -> bool:
    """Whether these cards put the side's lead among the counted cards out of reach."""
    piles = [sum(mask_of(view.captured[seat]) for seat in side) & counted for side in view.sides]
    counts = [pile.bit_count() for pile in piles]
    own = counts.pop(view.side)
    lead = own - max(counts)
    open_cards, gained = counted.bit_count() - sum(piles).bit_count(), (won & counted).bit_count()
    return lead <= open_cards and lead + gained > open_cards - gained


def _made(outlook: Outlook, move: Move) -> Build:
    return next(build for build in outlook.builds if build.value == move.value)


def _for_build(outlook: Outlook, move: Move) -> Iterator[Phrase]:
    view, build = outlook.view, _made(outlook, move)
    backing = outlook.hand & outlook.values.backers[build.value]
    survival = outlook.survival(build)
    if safe := safety(outlook, build):
        yield safe
    elif survival >= SAFE_ENOUGH:
        yield Phrase("coach.why.survives", chance=outlook.percent(survival))
    for old in view.builds:
        if old.value in move.builds and old.owner not in view.sides[view.side]:
            yield Phrase("coach.why.takes_over", value=old.value)
    count = build.mask.bit_count() + 1
    if survival < HOPELESS:
        yield Phrase("coach.why.bait")
    elif scoring := (build.mask | (backing if backing.bit_count() == 1 else 0)) & prizes(view.rules):
        yield Phrase("coach.why.gathers_prizes", count=count, cards=prize_names(scoring))
    else:
        yield Phrase("coach.why.gathers", count=count)
    if build.multiple and view.rules.extend == "anyone":
        yield Phrase("coach.why.multiple")


def _for_trail(outlook: Outlook, move: Move) -> Iterator[Phrase]:
    card, rivals = move.played, outlook.next_rival()
    takers = outlook.takers(card)
    chance = outlook.chance(rivals, takers.__and__)
    if rivals and not takers & outlook.unseen:
        yield Phrase("coach.why.trail_safe", card=in_words(card))
    elif rivals and chance <= UNLIKELY:
        yield Phrase("coach.why.trail_unlikely", card=in_words(card), chance=outlook.percent(chance))
    elif rivals and _is_hardest_to_take(outlook, card):
        yield Phrase("coach.why.trail_safest", card=in_words(card))
    if 1 - chance < HOPELESS:
        yield Phrase("coach.why.bait")
    elif mine := takers & outlook.hand:
        yield Phrase("coach.why.sets_up", card=in_words(card), cards=in_words(mine))
    scoring = prizes(outlook.rules)
    if card & scoring:
        return
    if kept := outlook.hand & scoring:
        yield Phrase("coach.why.keeps_prizes", cards=prize_names(kept))
    elif not card & SPADES:
        yield Phrase("coach.why.cheap", card=in_words(card))


def _is_hardest_to_take(outlook: Outlook, card: int) -> bool:
    """Whether every other trail would be taken at least as often, and one of them more often."""
    view, chances = outlook.view, {}
    for trail in (move for each in view.hand for move in view.options([each]).moves):
        takers = Outlook(view, trail).takers(trail.played)
        chances[trail.played] = outlook.chance(outlook.next_rival(), takers.__and__)
    return chances[card] == min(chances.values()) < max(chances.values())


def _for_what_is_left(outlook: Outlook, move: Move) -> Iterator[Phrase]:
    rivals = outlook.next_rival()
    if not rivals:
        return
    if not outlook.table and not outlook.builds:
        yield Phrase("coach.why.empties")
    elif not (capturers := outlook.capturers()):
        yield Phrase("coach.why.leaves_nothing")
    elif move.verb == "capture" and (chance := outlook.chance(rivals, capturers.__and__)) <= UNLIKELY:
        yield Phrase("coach.why.leaves_little", chance=outlook.percent(chance))
    for card in bits_of(outlook.table & ~move.played):
        takers = outlook.takers(card)
        if (mine := takers & outlook.hand) and not takers & outlook.unseen:
            yield Phrase("coach.why.can_wait", card=in_words(card), cards=in_words(mine & -mine))
            break
    one_card_left = not outlook.view.stock_count and outlook.hand.bit_count() == 1
    if one_card_left and outlook.rules.leftovers == "last_capturer" and any(outlook.groups(outlook.hand)):
        yield Phrase("coach.why.last_capture", card=in_words(outlook.hand))


def _against(outlook: Outlook, move: Move) -> Iterator[Phrase]:
    rivals = outlook.next_rival()
    if group := overlooked(outlook, move):
        yield Phrase("coach.why.overlooks", card=in_words(move.played), cards=in_words(group))
    if move.verb == "build" and (survival := outlook.survival(_made(outlook, move))) < SAFE_ENOUGH:
        yield Phrase("coach.why.risky_build", chance=outlook.percent(1 - survival))
    if (chance := outlook.chance(rivals, outlook.sweepers().__and__)) >= WORTH_A_WARNING:
        yield Phrase("coach.why.allows_sweep", chance=outlook.percent(chance))
    for card in reversed(bits_of(outlook.table & (prizes(outlook.rules) | move.played))):
        chance = outlook.chance(rivals, outlook.takers(card).__and__)
        if chance >= (WORTH_A_WARNING if card & prizes(outlook.rules) else UNLIKELY):
            yield Phrase("coach.why.exposes", card=prize_names(card), chance=outlook.percent(chance))
    if move.verb == "trail" and move.played & (prizes(outlook.rules) | SPADES):
        key = "coach.why.gives_prize" if move.played & prizes(outlook.rules) else "coach.why.gives_spade"
        yield Phrase(key, card=prize_names(move.played))
