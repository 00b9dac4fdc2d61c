"""The best few moves for the seat to play, each with its idea and its reasons."""

from itertools import product
from typing import Any, NamedTuple

from cassino.bots.analysis import Evaluation, is_for_game
from cassino.bots.candidates import candidates
from cassino.coach.advice.comparison import Comparison
from cassino.coach.advice.differences import contrast
from cassino.coach.advice.ideas import LEAST_POINTS, Idea, idea_in_sight, idea_of
from cassino.coach.advice.imagining import DEALS
from cassino.coach.advice.judgement import NOISE
from cassino.coach.advice.outlook import outlook_of
from cassino.coach.advice.reasons import Explanation, explain, is_forced
from cassino.coach.advice.weighing import FINALISTS, distinct, for_the_hand, weigh_moves, worse_than
from cassino.coach.points import wants_few
from cassino.coach.wording import share_of_game, tenths
from cassino.core.cards.move import Move
from cassino.core.hand.view import View
from cassino.i18n.phrases import Phrase

NEGLIGIBLE = 0.15
MOST_ANALYSED = 5  # on the analysis board
MOST_CONTRASTED = 3  # worse moves against which an idea is looked for


class Hint(NamedTuple):
    explanation: Explanation
    idea: Idea | None
    lead: Phrase  # the one sentence that it is given with
    margin: float  # the points by which the seat's side can expect to end the hand ahead
    error: float  # the standard error of that
    standing: Phrase  # how it compares with the other moves

    def to_json(self, lang: str) -> dict[str, Any]:
        return self.explanation.to_json(lang) | {
            "idea": self.idea and self.idea.to_json(lang),
            "lead": self.lead.text(lang),
            "margin": tenths(self.margin),
            "error": round(self.error, 2),
            "standing": self.standing.text(lang),
        }


class Case(NamedTuple):
    """The case for a move: the worse one that shows it best, and the idea that parts them."""

    comparison: Comparison | None = None
    idea: Idea | None = None


def case_for(view: View, move: Move, worse: dict[Move, float], is_exact: bool, deals: int = DEALS) -> Case:
    """Against the first of some worse moves, given with their losses, that an idea tells it from."""
    others = [*worse]
    del others[MOST_CONTRASTED - 1 : -1]  # the nearest, and the worst
    comparisons = [Comparison(view, move, other, is_exact, deals) for other in others]
    for find, comparison in product((idea_in_sight, idea_of), comparisons):
        if idea := find(comparison, worse[comparison.worse]):
            return Case(comparison, idea)
    return Case(next(iter(comparisons), None))


def hints(view: View, most: int = FINALISTS) -> list[Hint]:
    """Best first, and only one of moves that differ in nothing that counts. A view always gets the same."""
    weighed = weigh_moves(view, most)
    moves = distinct(view, weighed.moves)[:most]
    by_margin = for_the_hand(view, weighed, moves)
    found: list[Hint] = []
    for move in moves:
        margin = tenths(by_margin.margin(move))
        standing = _standing(view, weighed, move, tenths(by_margin.margin(moves[0])) - margin)
        explanation, idea = _explained(view, weighed, move)
        lead = idea.sentence if idea else standing if found else _without_idea(view, explanation, standing)
        found.append(Hint(explanation, idea, lead, margin, by_margin.own_error(move), standing))
    return found


def _explained(view: View, weighed: Evaluation, move: Move) -> tuple[Explanation, Idea | None]:
    if _is_worse(weighed, move):
        return contrast(Comparison(view, weighed.best, move, weighed.exact))[1], None
    comparison, idea = case_for(view, move, worse_than(view, move, LEAST_POINTS, weighed), weighed.exact)
    return contrast(comparison)[0] if comparison else explain(view, move), idea


def _without_idea(view: View, best: Explanation, standing: Phrase) -> Phrase:
    if is_forced(view):
        return standing
    moves = candidates(view)
    if not wants_few(view.rules) and all(
        move.verb == "trail" and outlook_of(view, move).takers(move.played) for move in moves
    ):
        return Phrase("coach.lead.all_bad")
    return Phrase("coach.lead.no_idea" if best.against else "coach.lead.close")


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
