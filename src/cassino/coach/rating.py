"""Rating a seat's moves by search, and judging the one that it played.

A survey of every move picks the finalists, which are then checked in deals not yet used. Fresh deals matter:
the winner of a noisy survey is flattered by it, so its lead would be overstated.
"""

from collections.abc import Callable, Sequence

from cassino.bots import analysis
from cassino.bots.analysis import Evaluation
from cassino.bots.candidates import candidates
from cassino.coach.judgement import FAULTS, NOISE, Judgement
from cassino.core.cards.move import Move
from cassino.core.hand.view import View

# A survey is counted in playouts, so that a position with many moves takes no longer than one with few.
SURVEY_PLAYOUTS = 800
FEWEST_DEALS, MOST_DEALS = 20, 120
FINALISTS = 3
ROUND_DEALS = 80
MOST_ROUNDS = 6

PRECISE = 0.3  # the standard error at which a fault's cost is known well enough


def survey_deals(view: View) -> int:
    moves = min(len(candidates(view)), analysis.MOST_COMPARED)
    return min(max(SURVEY_PLAYOUTS // moves, FEWEST_DEALS), MOST_DEALS)


def rate(view: View) -> Evaluation:
    """The best few moves, or every move of a solved ending."""
    survey = analysis.evaluate(view, effort=survey_deals(view))
    if survey.exact or len(survey.moves) == 1:
        return survey
    return _checked(view, survey.moves[:FINALISTS], lambda _: False)


def judge(view: View, played: Move) -> Judgement:
    """How a move compares with the best, by what the seat could know."""
    rating = survey = analysis.evaluate(view, effort=survey_deals(view), include=[played])
    rivals = [move for move in survey.moves if move != played and _may_beat(survey, move, played)]
    if rivals and not survey.exact:
        rating = _checked(view, [played, *rivals[:FINALISTS]], lambda so_far: _is_settled(so_far, played))
    loss = rating.loss(played)
    return Judgement(
        played=played,
        best=rating.best if loss else played,
        margin=rating.margin(played),
        loss=loss,
        error=rating.error(played),
        is_exact=survey.exact,
        is_forced=len(survey.moves) == 1,
    )


def _may_beat(rating: Evaluation, move: Move, played: Move) -> bool:
    """Whether the move could yet prove better by enough to make the one played a fault."""
    lead = rating.margin(move) - rating.margin(played)
    return lead + NOISE * rating.error(move, played) >= FAULTS["slip"]


def _is_settled(rating: Evaluation, played: Move) -> bool:
    error = rating.error(played)
    is_clear_fault = error <= PRECISE and rating.loss(played) - error >= max(FAULTS["slip"], NOISE * error)
    return is_clear_fault or not any(_may_beat(rating, move, played) for move in rating.moves)


def _checked(view: View, moves: Sequence[Move], is_enough: Callable[[Evaluation], bool]) -> Evaluation:
    """Rounds of fresh deals, until they are enough or the effort is spent."""
    rating = None
    for seed in range(1, MOST_ROUNDS + 1):
        more = analysis.evaluate(view, moves, seed=seed, effort=ROUND_DEALS)
        rating = rating.extended(more) if rating else more
        if is_enough(rating):
            break
    assert rating
    return rating
