"""Computers that always answer a position alike, so that all who play a set deal meet the same one."""

from collections.abc import Sequence

from cassino import bots
from cassino.core.game.hand import Hand
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.position import Position

SEED = 0
EFFORT = 200


def repeatable_bot(level: str) -> bots.Bot:
    return bots.create(level, seed=SEED, effort=EFFORT)


def played_by(start: Position, levels: Sequence[str]) -> Hand:
    """The hand as these computers, one a seat, play it."""
    board, hand = Scoreboard.blank(one_hand(start)), Hand(start)
    players = [repeatable_bot(level) for level in levels]
    while not hand.position.is_over:
        turn = hand.position.turn
        hand.play(players[turn].choose(board.view(hand, turn)))
    return hand


def one_hand(start: Position) -> Terms:
    return Terms(start.rules, start.players, start.partnerships, hands=1)
