"""The ideas that explain why one move is better than another.

An idea is named only where it is both true and the cause: the better move has it, the worse one lacks it,
and in the same deals played out, much of the gain lies where the idea says.
"""

import math

from cassino.coach.advice.comparison import Comparison
from cassino.coach.advice.ideas import building, keeping, scoring, taking, trailing
from cassino.coach.advice.ideas.idea import LESSONS, Choice, Idea
from cassino.coach.points import wants_few

__all__ = ["LEAST_POINTS", "LESSONS", "Idea", "idea_in_sight", "idea_of"]

LEAST_POINTS = 0.05
LEAST_SHARE = 1 / 3  # of what the worse move loses
NEARLY = 0.6  # of the largest gain, which is enough for an idea that says more

# Those that say most come first.
_FOR_POINTS = (
    scoring.play_to_the_score,
    scoring.sweeps,
    taking.prizes,
    keeping.hold_back,
    building.feed,
    building.read_hand,
    building.safe_build,
    scoring.last_capture,
    scoring.races,
    taking.builds,
    taking.sums,
    building.build_up,
    trailing.dead_rank,
    trailing.no_sums,
    keeping.set_up,
    keeping.set_up_build,
    trailing.hard_to_take,
    building.risky_build,
    taking.take_first,
    trailing.force,
    keeping.best_prospect,
)
_AGAINST_POINTS = (scoring.play_to_the_score, scoring.dodge, scoring.last_capture, trailing.force)


def idea_of(comparison: Comparison, loss: float) -> Idea | None:
    """What makes the better move better by `loss` points, if one idea does."""
    return idea_in_sight(comparison, loss) or scoring.look_ahead(comparison, _least(loss))


def idea_in_sight(comparison: Comparison, loss: float) -> Idea | None:
    """One that the cards show, with no need to look further ahead."""
    choice = Choice(comparison)
    finders = _AGAINST_POINTS if wants_few(comparison.view.rules) else _FOR_POINTS
    gains = [(idea, comparison.gain(idea.place)) for find in finders for idea in find(choice)]
    causes = [(idea, gain.points) for idea, gain in gains if gain.reaches(_least(loss))]
    # What cards gain beyond the whole loss is given back elsewhere. A stake may hold those very cards.
    most = min(max((points for idea, points in causes if idea.place.cards), default=0), loss or math.inf)
    named = (idea for idea, points in causes if points >= NEARLY * most)
    return next(named, None)


def _least(loss: float) -> float:
    return max(LEAST_POINTS, LEAST_SHARE * loss)
