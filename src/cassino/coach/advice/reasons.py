"""What speaks for and against a move. Each reason is a fact about these cards, found through the referee."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from cassino.bots.analysis import is_for_game
from cassino.bots.candidates import candidates
from cassino.coach.advice.outlook import Outlook, items_of, outlook_of
from cassino.coach.points import game_winners, is_sure, piles_of, prizes, sweeps_score, wants_few
from cassino.coach.wording import chance_in_words, move_in_words, prize_names
from cassino.core.cards.move import Build, Move, in_words
from cassino.core.cards.pack import ALL_CARDS, SPADES, bits_of, build_bit
from cassino.core.hand.position import Position
from cassino.core.hand.view import View
from cassino.core.rules.awards import awards_of
from cassino.core.rules.values import values_for
from cassino.i18n.phrases import Phrase

MOST_REASONS = 3  # for a move, and against it
RISKY = 0.3  # a build that an opponent can touch more often is warned of
UNLIKELY = 0.2
WORTH_A_WARNING = 0.1


class Fact(NamedTuple):
    """Something true of a move. Where the fewest points win, one that `gains` speaks against it."""

    phrase: Phrase
    gains: bool


def _gain(phrase: Phrase) -> Fact:
    return Fact(phrase, True)


def _cost(phrase: Phrase) -> Fact:
    return Fact(phrase, False)


@dataclass(frozen=True)
class Explanation:
    """A move with its reasons, the weightiest first."""

    move: Move
    pros: tuple[Phrase, ...]
    cons: tuple[Phrase, ...]
    against: Move | None = None  # the move that its first reason compares it with

    def led_by(
        self, against: Move, pros: tuple[Phrase, ...] = (), cons: tuple[Phrase, ...] = ()
    ) -> "Explanation":
        """With these reasons, from a comparison, before its own."""
        pros, cons = (*pros, *self.pros)[:MOST_REASONS], (*cons, *self.cons)[:MOST_REASONS]
        return replace(self, pros=pros, cons=cons, against=against)

    def to_json(self, lang: str) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "label": move_in_words(self.move).text(lang),
            "pros": [reason.text(lang) for reason in self.pros],
            "cons": [reason.text(lang) for reason in self.cons],
            "against": self.against and str(self.against),
            "against_label": self.against and move_in_words(self.against).text(lang),
        }


def explain(view: View, move: Move) -> Explanation:
    """The reasons for and against one of the seat's moves."""
    outlook = outlook_of(view, move)
    own = {"capture": _of_capture, "build": _of_build, "trail": _of_trail}[move.verb]
    facts = [*own(outlook, move), *_of_what_is_passed_over(outlook, move), *_of_what_is_left(outlook, move)]
    pros = [fact.phrase for fact in facts if fact.gains != wants_few(view.rules)]
    cons = [fact.phrase for fact in facts if fact.gains == wants_few(view.rules)]
    if outlook.is_over and game_winners(view, Position(outlook.state).count()) == (view.side,):
        pros.insert(0, Phrase("coach.why.wins_game"))
    elif is_forced(view) and move.verb != "capture":  # nobody is praised for a move that was forced
        pros = [Phrase("coach.why.only")]
    return Explanation(move, tuple(pros[:MOST_REASONS]), tuple(cons[:MOST_REASONS]))


def is_forced(view: View) -> bool:
    return len([*islice(chain(view.legal_moves(), view.partner_moves()), 2)]) == 1


def safety(outlook: Outlook, build: Build) -> Phrase | None:
    """Why no opponent can touch one of this side's builds before its owner plays again, if that is so."""
    view, item, rivals = outlook.view, build_bit(build.value), outlook.rivals_before(build.owner)
    rules = view.rules
    may_be_opened = not build.multiple and (rules.builds_in_sums or rules.raise_with != "played_card")
    is_next_reply = view.players == 2 and outlook.state.turn != view.seat
    if wants_few(rules) or (may_be_opened and not is_next_reply):  # by a card trailed meanwhile
        return None
    if not outlook.is_untouchable(rivals, item):
        return None
    backers = values_for(rules).backers[build.value]
    others = backers & ~outlook.hand
    if others and not others & ~sum(piles_of(view)):
        return Phrase(
            "coach.why.safe_gone", value=build.value, cards=in_words(others), count=others.bit_count()
        )
    return Phrase("coach.why.safe", value=build.value)


def overlooked(view: View, move: Move) -> int:
    """What the capturing card could have taken as well, or 0."""
    larger = [
        other.taken
        for other in _choices(view)
        if other.verb == move.verb == "capture"
        and other.played == move.played
        and not move.taken & ~other.taken
    ]
    return max(larger, key=int.bit_count, default=move.taken) ^ move.taken


@lru_cache(maxsize=16)
def _choices(view: View) -> tuple[Move, ...]:
    return tuple(candidates(view))


def _of_capture(outlook: Outlook, move: Move) -> Iterator[Fact]:
    view, taken, won = outlook.view, outlook.gathered, outlook.won
    scoring = taken & prizes(view, view.side)
    if outlook.state.sweeps != view.sweeps and sweeps_score(view, view.side):
        yield _gain(Phrase("coach.why.sweep"))
    if scoring & ~move.played:
        yield _gain(Phrase("coach.why.takes_prizes", cards=prize_names(scoring & ~move.played)))
    if scoring & move.played:
        yield _gain(Phrase("coach.why.banks", cards=prize_names(scoring & move.played)))
    for build in view.builds:
        if build.value in move.builds and build.owner not in view.sides[view.side]:
            yield _gain(Phrase("coach.why.steals", value=build.value))
    for award in awards_of(view.rules):
        if award.contest and is_sure(view, award, won) and not is_sure(view, award, 0):
            yield _gain(Phrase("coach.why.clinches", stake=Phrase(f"coach.stake.{award.name}")))
    if spades := (taken & SPADES).bit_count():
        yield _gain(Phrase("coach.why.wins_spades", cards=taken.bit_count(), count=spades))
    else:
        yield _gain(Phrase("coach.why.wins_cards", cards=taken.bit_count()))
    if leftovers := won ^ taken:
        yield _gain(Phrase("coach.why.leftovers", cards=in_words(leftovers)))


def _of_build(outlook: Outlook, move: Move) -> Iterator[Fact]:
    view, build = outlook.view, outlook.build(move.value)
    if not outlook.is_crowded and outlook.state.hands[view.seat] and outlook.rivals_before(view.seat):
        risk = outlook.risk(build)
        if safe := safety(outlook, build):
            yield _gain(safe)
        elif risk <= RISKY:
            yield _gain(Phrase("coach.why.survives", chance=chance_in_words(view, 1 - risk)))
    for old in view.builds:
        if old.value in move.builds and old.owner not in view.sides[view.side]:
            yield _gain(Phrase("coach.why.takes_over", value=old.value))
    count = build.mask.bit_count()
    if scoring := build.mask & prizes(view, view.side):
        yield _gain(Phrase("coach.why.gathers_prizes", count=count, cards=prize_names(scoring)))
    else:
        yield _gain(Phrase("coach.why.gathers", count=count))


def _of_trail(outlook: Outlook, move: Move) -> Iterator[Fact]:
    view, card, rival = outlook.view, move.played, outlook.next_rival
    if outlook.is_over:
        yield from _of_leftover(outlook, card)
        return
    scoring = prizes(view, view.side)
    if card & scoring:
        yield _cost(Phrase("coach.why.gives_prize", card=prize_names(card)))
    if not outlook.hand and not view.stock_count:
        yield _cost(Phrase("coach.why.last_card", card=in_words(card)))
        return
    if rival is not None:
        if outlook.is_untouchable([rival], card):
            yield _gain(Phrase("coach.why.trail_safe", card=in_words(card)))
        elif (chance := outlook.chance([rival], lambda reach: reach.touches & card)) <= UNLIKELY:
            words = chance_in_words(view, chance)
            yield _gain(Phrase("coach.why.trail_unlikely", card=in_words(card), chance=words))
    if capture := next((each for each in outlook.next_captures if each.taken & card), None):
        yield _gain(Phrase("coach.why.sets_up", card=in_words(capture.played), cards=in_words(capture.taken)))
    if not card & scoring and (kept := outlook.hand & scoring):
        yield _gain(Phrase("coach.why.keeps_prizes", cards=prize_names(kept)))


def _of_leftover(outlook: Outlook, card: int) -> Iterator[Fact]:
    view = outlook.view
    for seat, pile in enumerate(outlook.state.captured):
        if pile & card and seat in view.sides[view.side]:
            yield _gain(Phrase("coach.why.leftover_kept", card=prize_names(card)))
        elif pile & card:
            yield _cost(Phrase("coach.why.leftover_lost", card=prize_names(card)))


def _of_what_is_passed_over(outlook: Outlook, move: Move) -> Iterator[Fact]:
    view = outlook.view
    if group := overlooked(view, move):
        yield _cost(Phrase("coach.why.overlooks", card=in_words(move.played), cards=in_words(group)))
    theirs = sum(build_bit(b.value) for b in view.builds if b.owner not in view.sides[view.side])
    worth_taking = (theirs | prizes(view, view.side)) & ~move.taken & ~group
    captures = [other for other in _choices(view) if other.verb == "capture" and other.taken & worth_taking]
    if captures:
        other = max(captures, key=lambda other: (other.taken & worth_taking).bit_count())
        left = in_words(other.taken & worth_taking)
        yield _cost(Phrase("coach.why.passes_over", cards=left, card=in_words(other.played)))


def _of_what_is_left(outlook: Outlook, move: Move) -> Iterator[Fact]:
    view, rival = outlook.view, outlook.next_rival
    if rival is None:
        return
    for build in outlook.state.builds:
        if (
            build.owner == view.seat
            and outlook.state.hands[view.seat]
            and (risk := outlook.risk(build)) > RISKY
        ):
            yield _cost(
                Phrase("coach.why.risky_build", value=build.value, chance=chance_in_words(view, risk))
            )
    side = rival % len(view.sides)
    chance = outlook.chance([rival], lambda reach: reach.sweeps)
    if chance >= WORTH_A_WARNING and sweeps_score(view, side):
        yield _cost(Phrase("coach.why.allows_sweep", chance=chance_in_words(view, chance)))
    yield from _exposed(outlook, rival, prizes(view, side), move.played)
    if not items_of(outlook.state):
        yield _gain(Phrase("coach.why.empties"))
    elif outlook.is_out_of_reach([rival], lambda reach: reach.takes):
        yield _gain(Phrase("coach.why.leaves_nothing"))
    elif move.verb == "capture" and (chance := outlook.chance_to_take(rival, ~0)) <= UNLIKELY:
        yield _gain(Phrase("coach.why.leaves_little", chance=chance_in_words(view, chance)))
    may_be_diverted = view.rules.build_duty == "at_once" or is_for_game(view)
    if view.players == 2 and not wants_few(view.rules) and not may_be_diverted:
        yield from _able_to_wait(outlook, rival, move.played)


def _exposed(outlook: Outlook, rival: int, scoring: int, played: int) -> Iterator[Fact]:
    at_risk = bits_of(outlook.state.table & (scoring | played))
    chances = {card: outlook.chance_to_take(rival, card) for card in at_risk}
    for card in sorted(chances, key=lambda card: (not card & scoring, -chances[card])):
        if chances[card] >= (WORTH_A_WARNING if card & scoring else UNLIKELY):
            words = chance_in_words(outlook.view, chances[card])
            yield _cost(Phrase("coach.why.exposes", card=prize_names(card), chance=words))


def _able_to_wait(outlook: Outlook, rival: int, played: int) -> Iterator[Fact]:
    """A capture that will still be there after the opponent's turn."""
    for _, card, taken, _ in outlook.next_captures:
        if taken < ALL_CARDS and not taken & played and outlook.is_untouchable([rival], taken):
            yield _gain(Phrase("coach.why.can_wait", cards=in_words(taken), card=in_words(card)))
            return
