"""Who plays every seat of a batch but 0."""

from random import Random

import numpy as np

from cassino import bots
from cassino.bots import weights
from cassino.bots.kernel import batch
from cassino.bots.packing import pack_move, unpack_move
from cassino.core.errors import CassinoError
from cassino.core.game.hand import Hand
from cassino.envs.batch_hands import Hands, Numbers
from cassino.i18n.text import quoted

EFFORT = 32  # of an opponent that searches, so that a seed fixes the hands
_COMPILED = {"random": batch.RANDOM, "builder": batch.BUILDER, "strong": batch.STRONG}


class Opponent:
    """Nobody: the caller plays every seat."""

    def see_deals(self, hands: Numbers) -> None:
        """These hands have just been dealt."""

    def see_moves(self, moves: Numbers) -> None:
        """Seat 0 has just made these, one in each hand."""

    def play(self) -> None:
        """Plays each hand on until seat 0 is to move, or it is over."""


class _InKernel(Opponent):
    def __init__(self, hands: Hands, name: str) -> None:
        network = weights.shipped().network(hands.terms.rules, hands.terms.players)
        self._arguments = *hands.records, _COMPILED[name], network

    def play(self) -> None:
        batch.play_opponents(*self._arguments)


class _ByViews(Opponent):
    """Any bot. The referee follows each hand, to give it the view and the history that it has at a table."""

    def __init__(self, hands: Hands, bot: bots.Bot) -> None:
        self._hands, self._bot = hands, bot
        self._followed: dict[int, Hand] = {}

    def see_deals(self, hands: Numbers) -> None:
        self._followed |= {number: Hand(self._hands.position(number)) for number in hands.tolist()}

    def see_moves(self, moves: Numbers) -> None:
        for number, hand in self._followed.items():
            hand.play(unpack_move(hand.position.view(0), int(moves[number])))

    def play(self) -> None:
        for number, hand in self._followed.items():
            while not hand.position.is_over and hand.position.turn:
                play = hand.play(self._bot.choose(self._hands.boards[number].view(hand, hand.position.turn)))
                self._hands.play(np.array([number]), np.array([pack_move(play.builds_before, play.move)]))


def opponent_for(hands: Hands, opponent: str | bots.Bot | None, random: Random) -> Opponent:
    if opponent is None:
        return Opponent()
    if not isinstance(opponent, str):
        if not callable(getattr(opponent, "choose", None)):
            raise CassinoError("unknown_bot", name=quoted(opponent), names=bots.NAMES)
        return _ByViews(hands, opponent)
    if opponent in _COMPILED:
        return _InKernel(hands, opponent)
    return _ByViews(hands, bots.create(opponent, seed=random.getrandbits(64), effort=EFFORT))
