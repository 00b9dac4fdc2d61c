"""Naming the kind of a fault, and the one kind that costs a player most."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from cassino.bots.baselines import worth
from cassino.coach.advice.outlook import Outlook, outlook_of
from cassino.coach.advice.reasons import overlooked
from cassino.coach.points import prizes, wants_few
from cassino.core.cards.move import Move
from cassino.core.cards.pack import ALL_CARDS, RANK, bits_of, rank_mask
from cassino.core.hand.view import View
from cassino.i18n.phrases import Phrase

# Each habit, with the lesson that trains it. Puzzles carry the same names as their themes.
LESSONS = {
    "missed_sums": "groups",
    "unsafe_builds": "safe_build",
    "generous_trails": "safe_trail",
    "missed_builds": "tens",
    "missed_points": "scoring",
    "timing": "scoring",
    "needless_points": "scoring",
}
FEWEST_HANDS = 3
FEWEST_FAULTS = 3
RISKY = 0.85  # a build that survives less often than this may be why points were lost


class Fault(NamedTuple):
    habit: str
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


def habit_of(view: View, played: Move, better: Move) -> str:
    """The kind of fault that it is to play one move where another was better."""
    mine, theirs = outlook_of(view, played), outlook_of(view, better)
    if wants_few(view.rules):
        return "needless_points" if worth(view.rules, mine.won) > worth(view.rules, theirs.won) else "timing"
    if better.verb == "capture" and _takes_a_sum(better) and _passes_over(view, played, better):
        return "missed_sums"
    if played.verb == "build":
        survival = _survival(mine, played)
        if survival < RISKY and (better.verb != "build" or _survival(theirs, better) > survival):
            return "unsafe_builds"
    if better.verb == "build":
        return "missed_builds"
    missed_prizes = theirs.won & ~mine.won & prizes(view, view.side) & ~better.played
    if missed_prizes or sum(theirs.state.sweeps) > sum(mine.state.sweeps):
        return "missed_points"
    if played.verb == "trail" and better.verb == "trail" and _gift(mine, played) > _gift(theirs, better):
        return "generous_trails"
    return "timing"


def _takes_a_sum(capture: Move) -> bool:
    return bool(capture.taken & ALL_CARDS & ~rank_mask(RANK.get(capture.played, 1)))


def _passes_over(view: View, played: Move, better: Move) -> bool:
    """Whether the sum was simply left, as against a build or another sum being chosen over it."""
    if played.verb == "capture" and played.played == better.played:
        return bool(overlooked(view, played))
    return played.verb == "trail" or (played.verb == "capture" and played.taken.bit_count() == 1)


def _survival(outlook: Outlook, move: Move) -> float:
    return 1.0 if outlook.is_crowded else 1 - outlook.risk(outlook.build(move.value))


def _gift(outlook: Outlook, trail: Move) -> float:
    """The worth that a trail can be expected to hand to the next opponent."""
    view, rival = outlook.view, outlook.next_rival
    if rival is None:
        return 0.0
    at_stake = bits_of(trail.played | outlook.state.table & prizes(view, rival % len(view.sides)))
    return sum(worth(view.rules, card) * outlook.chance_to_take(rival, card) for card in at_stake)


def advise(hands: Sequence[Sequence[Fault]]) -> Advice:
    """What to practise, given one player's faults in each of some hands."""
    losses = defaultdict(list)
    for faults in hands:
        for fault in faults:
            losses[fault.habit].append(fault.loss)
    by_cost = sorted(losses, key=lambda habit: -sum(losses[habit]))
    costs = {habit: (len(losses[habit]), sum(losses[habit]) / len(hands)) for habit in by_cost}
    if len(hands) < FEWEST_HANDS:
        return Advice(None, Phrase("coach.advice.too_few", count=FEWEST_HANDS - len(hands)), costs)
    # One blunder is an accident; a habit recurs.
    habit = next((habit for habit in by_cost if len(losses[habit]) >= FEWEST_FAULTS), None)
    if habit is None:
        return Advice(None, Phrase("coach.advice.none", hands=len(hands)), costs)
    count, points = costs[habit]
    what = Phrase(f"coach.habit_is.{habit}")
    sentence = Phrase("coach.advice.habit", habit=what, count=count, hands=len(hands), points=f"{points:.1f}")
    return Advice(habit, sentence, costs)
