"""Rating a seat's moves by search, and judging the one that it played."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from cassino.bots.candidates import candidates
from cassino.core.move import Move
from cassino.core.view import View

if TYPE_CHECKING:
    from cassino.bots.analysis import Evaluation

# Effort is counted in playouts, so that a position with many moves takes no longer than one with few.
SURVEY_PLAYOUTS = 1200
CHECK_DEALS = 400
FEWEST_DEALS, MOST_DEALS = 40, 300
MOST_RATED = 40
FINALISTS = 3

NOISE = 2.5  # a loss within this many standard errors is never a fault
FAULTS = {"blunder": 3.0, "mistake": 1.5, "slip": 0.7}  # the least loss in points for each


@dataclass(frozen=True)
class Judgement:
    """Margins are the points by which the mover's side can expect to end the hand ahead."""

    played: Move
    best: Move
    margin: float  # after the move played
    loss: float
    error: float  # the standard error of the loss; 0 where the ending was solved
    is_exact: bool
    is_forced: bool = False

    @property
    def verdict(self) -> str:
        """One of "forced", "best", "fine" and the `FAULTS`."""
        if self.is_forced:
            return "forced"
        if self.loss <= NOISE * self.error:
            return "fine" if self.loss else "best"
        return next((name for name, least in FAULTS.items() if self.loss >= least), "fine")

    @property
    def is_fault(self) -> bool:
        return self.verdict in FAULTS


def survey_deals(view: View) -> int:
    moves = min(len(candidates(view)), MOST_RATED)
    return min(max(SURVEY_PLAYOUTS // moves, FEWEST_DEALS), MOST_DEALS)


def rate(view: View, played: Move | None = None, *, depth: float = 1, seed: int = 0) -> "Evaluation":
    """Surveys every move, then rates the best few again, and the move played, in deals not yet used.

    Fresh deals matter: the winner of a noisy survey is flattered by it, so its lead would be overstated.
    """
    from cassino.bots import analysis  # loads Numba

    include = (played,) if played else ()
    survey = analysis.evaluate(view, seed=2 * seed, effort=round(depth * survey_deals(view)), include=include)
    if survey.exact or len(survey.moves) == 1:
        return survey
    finalists = [*dict.fromkeys((*survey.moves[:FINALISTS], *include))]
    check = analysis.evaluate(view, finalists, seed=2 * seed + 1, effort=round(depth * CHECK_DEALS))
    return replace(check, exact=False)  # the finalists may have been solved, but not the rest


def judge(view: View, played: Move, *, seed: int = 0) -> Judgement:
    """How a move compares with the best, by what the seat could know."""
    rating = rate(view, played, seed=seed)
    loss = rating.loss(played)
    return Judgement(
        played=played,
        best=rating.best if loss else played,
        margin=rating.margin(played),
        loss=loss,
        error=rating.error(played),
        is_exact=rating.exact,
        is_forced=len(rating.moves) == 1,
    )
