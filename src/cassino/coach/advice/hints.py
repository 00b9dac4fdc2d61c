"""The best few moves for the seat to play, each with its reasons."""

from typing import Any, NamedTuple

from cassino.bots.analysis import Evaluation, is_for_game
from cassino.coach.advice.comparison import contrast
from cassino.coach.advice.judgement import NOISE
from cassino.coach.advice.reasons import Explanation, explain, is_forced
from cassino.coach.advice.weighing import FINALISTS, distinct, for_the_hand, weigh_moves
from cassino.coach.wording import share_of_game, tenths
from cassino.core.cards.move import Move
from cassino.core.hand.view import View
from cassino.i18n.phrases import Phrase

NEGLIGIBLE = 0.15
MOST_ANALYSED = 5  # on the analysis board


class Hint(NamedTuple):
    explanation: Explanation
    margin: float  # the points by which the seat's side can expect to end the hand ahead
    error: float  # the standard error of that
    standing: Phrase  # how it compares with the other moves

    def to_json(self, lang: str) -> dict[str, Any]:
        return self.explanation.to_json(lang) | {
            "margin": tenths(self.margin),
            "error": round(self.error, 2),
            "standing": self.standing.text(lang),
        }


def hints(view: View, most: int = FINALISTS) -> list[Hint]:
    """Best first, and only one of moves that differ in nothing that counts. A view always gets the same."""
    weighed = weigh_moves(view, most)
    moves = distinct(view, weighed.moves)[:most]
    explanations = {move: explain(view, move) for move in moves}
    for move in reversed(moves):  # so the best move is left compared with the nearest that is worse
        if _is_worse(weighed, move):
            explanations[weighed.best], explanations[move] = contrast(view, weighed.best, move, weighed.exact)
    by_margin = for_the_hand(view, weighed, moves)
    margins = [tenths(by_margin.margin(move)) for move in moves]
    return [
        Hint(
            explanations[move],
            margin,
            by_margin.own_error(move),
            _standing(view, weighed, move, margins[0] - margin),
        )
        for move, margin in zip(moves, margins, strict=True)
    ]


def _is_worse(weighed: Evaluation, move: Move) -> bool:
    return weighed.loss(move) > max(NOISE * weighed.error(move), NEGLIGIBLE)


def _standing(view: View, weighed: Evaluation, move: Move, gap: float) -> Phrase:
    """`gap` is that between the margins as they are shown."""
    for_game = is_for_game(view)
    if _is_worse(weighed, move) and for_game:
        return Phrase("coach.standing.worse_for_game", percent=share_of_game(weighed.loss(move)))
    if _is_worse(weighed, move):
        return Phrase("coach.standing.worse", points=f"{gap:.1f}")
    if move != weighed.best:
        return Phrase("coach.standing.level")
    if is_forced(view):
        return Phrase("coach.standing.only")
    if for_game:
        return Phrase("coach.standing.best_for_game")
    return Phrase("coach.standing.exact" if weighed.exact else "coach.standing.best")
