"""The counting drill: a hand is watched from one seat, and stopped for questions on what is still out."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from cassino.coach.advice.outlook import shown_lacking
from cassino.coach.points import piles_of, prizes
from cassino.coach.puzzles.mining import self_played
from cassino.coach.wording import kinds
from cassino.core.cards.move import in_words
from cassino.core.cards.pack import RANK, SUITS, bits_of, mask_of, rank_mask
from cassino.core.game.hand import Hand
from cassino.core.hand.view import View
from cassino.core.rules.switches import Rules
from cassino.i18n.phrases import Phrase

PLAYS_APART = 6
DECOYS = 2


class Question(NamedTuple):
    after: int  # plays of the hand
    text: Phrase
    answers: tuple[object, ...]
    right: object
    why: Phrase


def drill(rules: Rules, seed: str) -> tuple[Hand, list[Question]]:
    """A hand of two players, and questions for seat 0 at its turns. The kinds of question take turns."""
    hand, random = self_played(rules, 2, f"counting {seed}"), Random(seed)
    askers, questions = [_rank_out, _ruled_out, _prize_out], list[Question]()
    for plays, position in enumerate(hand.positions):
        if position.turn == 0 and plays >= (questions[-1].after if questions else 0) + PLAYS_APART:
            view = position.view(0, hand.history[:plays])
            asked = ((ask, question) for ask in askers for question in ask(view, random))
            if found := next(asked, None):
                askers.sort(key=lambda ask: ask is found[0])
                questions.append(found[1])
    return hand, questions


def _rank_out(view: View, random: Random) -> Iterator[Question]:
    """About a rank in the hand of which some are captured, where there is one."""
    cards, gone = bits_of(mask_of(view.hand)), sum(piles_of(view))
    card = random.choice([card for card in cards if rank_mask(RANK[card]) & gone] or cards)
    out = rank_mask(RANK[card]) & mask_of(view.unseen)
    why = Phrase("coach.read.prizes_out", cards=in_words(out)) if out else Phrase("drill.why.none")
    text = Phrase("drill.ask.rank", card=in_words(card))
    yield Question(len(view.history), text, (*range(len(SUITS)),), out.bit_count(), why)


def _prize_out(view: View, random: Random) -> Iterator[Question]:
    scoring = prizes(view, view.side)
    out, gone = scoring & mask_of(view.unseen), scoring & sum(piles_of(view))
    if out and gone:
        why = Phrase("coach.read.prizes_out", cards=in_words(out))
        yield _one_among(view, Phrase("drill.ask.prize"), out, gone, why, random)


def _ruled_out(view: View, random: Random) -> Iterator[Question]:
    unseen, lacked = mask_of(view.unseen), shown_lacking(view, 1)
    if lacked and unseen & ~lacked:
        why = Phrase("coach.read.lacked", name=Phrase("coach.who.opponent"), cards=kinds(lacked, unseen))
        yield _one_among(view, Phrase("drill.ask.lacked"), lacked, unseen & ~lacked, why, random)


def _one_among(view: View, text: Phrase, right: int, wrong: int, why: Phrase, random: Random) -> Question:
    card, decoys = (
        random.choice(bits_of(right)),
        random.sample(bits_of(wrong), min(DECOYS, wrong.bit_count())),
    )
    return Question(len(view.history), text, in_words(card | sum(decoys)), in_words(card)[0], why)
