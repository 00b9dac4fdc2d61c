"""A puzzle: a position, the moves that led to it, and its answer."""

from dataclasses import dataclass
from functools import cached_property

from cassino.core.cards.move import Move
from cassino.core.game.hand import Hand
from cassino.core.hand.position import Position
from cassino.core.hand.view import View

GRADES = {"easy": 0, "medium": 800, "hard": 1150}  # the least rating of each


@dataclass(frozen=True)
class Puzzle:
    start: Position
    lead_in: tuple[Move, ...]  # played from the start, where the solver can read them
    best: Move
    lure: Move  # the wrong move that tempts most
    is_exact: bool  # a solved ending, which is played to its end
    idea: str | None
    rating: int  # 0 for a person's own mistake, which has none
    id: str = ""

    @cached_property
    def hand(self) -> Hand:
        """At the solver's turn."""
        hand = Hand(self.start)
        for move in self.lead_in:
            hand.play(move)
        return hand

    @property
    def seat(self) -> int:
        return self.hand.position.turn

    @property
    def view(self) -> View:
        """All that the solver is shown, and all that the search was given."""
        return view_at(self.hand)


def view_at(hand: Hand) -> View:
    return hand.position.view(hand.position.turn, hand.history)


def grade_of(rating: int) -> str:
    return [grade for grade, least in GRADES.items() if rating >= least][-1]


def own_mistake(hand: Hand, best: Move, played: Move, is_exact: bool, idea: str | None) -> Puzzle:
    """The position of a fault, with all of the hand that led to it, and without the game's score."""
    start = Position.from_json(hand.start.to_json() | {"score": None}, hand.start.rules)
    lead_in = tuple(play.move for play in hand.history if not play.refused)
    return Puzzle(start, lead_in, best, played, is_exact, idea, rating=0)
