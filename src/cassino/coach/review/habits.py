"""The one idea whose neglect costs a player most."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from cassino.coach.advice.ideas import LESSONS
from cassino.i18n.phrases import Phrase

# The names under which earlier releases stored faults. "timing" stood for any other.
STORED_HABITS = {
    "missed_sums": "sums",
    "unsafe_builds": "safe_build",
    "generous_trails": "safe_trail",
    "missed_builds": "build_up",
    "missed_points": "prizes",
    "needless_points": "dodge",
    "timing": None,
}
FEWEST_HANDS = 3
FEWEST_FAULTS = 3


class Fault(NamedTuple):
    habit: str | None  # the idea that was missed, if one explains it
    loss: float


class Advice(NamedTuple):
    """`habit` is None when there is too little to judge by, or nothing stands out."""

    habit: str | None
    sentence: Phrase
    costs: dict[str, tuple[int, float]]  # by habit, costliest first: how often, and the points a hand

    def to_json(self, lang: str) -> dict[str, Any]:
        return {
            "habit": self.habit,
            "text": self.sentence.text(lang),
            "lesson": LESSONS[self.habit] if self.habit else None,
            "costs": [
                {"habit": habit, "count": count, "points": round(points, 1)}
                for habit, (count, points) in self.costs.items()
            ],
        }


def idea_named(habit: str | None) -> str | None:
    return STORED_HABITS.get(habit, habit) if habit else None


def costs_of(hands: Sequence[Sequence[Fault]]) -> dict[str, tuple[int, float]]:
    losses = defaultdict(list)
    for fault in (fault for faults in hands for fault in faults):
        if habit := idea_named(fault.habit):
            losses[habit].append(fault.loss)
    by_cost = sorted(losses, key=lambda habit: -sum(losses[habit]))
    return {habit: (len(losses[habit]), sum(losses[habit]) / len(hands)) for habit in by_cost}


def advise(hands: Sequence[Sequence[Fault]]) -> Advice:
    """What to practise, given one player's faults in each of some hands."""
    costs = costs_of(hands)
    if len(hands) < FEWEST_HANDS:
        return Advice(None, Phrase("coach.advice.too_few", count=FEWEST_HANDS - len(hands)), costs)
    # One blunder is an accident; a habit recurs.
    habit = next((habit for habit, (count, _) in costs.items() if count >= FEWEST_FAULTS), None)
    if habit is None:
        return Advice(None, Phrase("coach.advice.none", hands=len(hands)), costs)
    count, points = costs[habit]
    values = {"count": count, "hands": len(hands), "points": f"{points:.1f}"}
    return Advice(habit, Phrase("coach.advice.habit", idea=Phrase(f"ideas.{habit}.name"), **values), costs)
