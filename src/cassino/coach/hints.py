"""The best few moves for the seat to play, each with its reasons."""

from typing import Any, NamedTuple

from cassino import bots
from cassino.coach.judgement import NOISE
from cassino.coach.reasons import Explanation, contrast, explain
from cassino.coach.wording import tenths
from cassino.core.hand.view import View
from cassino.i18n.phrases import Phrase

NEGLIGIBLE = 0.15


class Hint(NamedTuple):
    explanation: Explanation
    margin: float  # the points by which the seat's side can expect to end the hand ahead
    standing: Phrase  # how it compares with the other moves

    def to_json(self, lang: str) -> dict[str, Any]:
        return self.explanation.to_json(lang) | {
            "margin": tenths(self.margin),
            "standing": self.standing.text(lang),
        }


def hints(view: View) -> list[Hint]:
    """Best first. The same view always gets the same hints."""
    bots.warm_up()
    from cassino.coach.rating import FINALISTS, rate  # loads Numba

    rating = rate(view)
    moves = rating.moves[:FINALISTS]
    explanations = {move: explain(view, move) for move in moves}
    if rating.exact:
        for move in filter(rating.loss, reversed(moves)):
            explanations[rating.best], explanations[move] = contrast(view, rating.best, move, is_exact=True)
    found = []
    for move in moves:
        loss = rating.loss(move)
        if len(rating.moves) == 1:
            standing = Phrase("coach.standing.only")
        elif move == rating.best:
            standing = Phrase("coach.standing.exact" if rating.exact else "coach.standing.best")
        elif loss <= max(NOISE * rating.error(move), NEGLIGIBLE):
            standing = Phrase("coach.standing.level")
        else:
            standing = Phrase("coach.standing.worse", points=f"{loss:.1f}")
        found.append(Hint(explanations[move], rating.margin(move), standing))
    return found
