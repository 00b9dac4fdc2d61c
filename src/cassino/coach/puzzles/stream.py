"""A solver's rating, and the puzzle to set next. The tries stay with the solver, who sends them each time."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from random import Random
from typing import NamedTuple

from cassino.coach.puzzles.shelf import Entry, entries_of, entry_named
from cassino.coach.skill import NEWCOMER, Skill, after_result
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.switches import Rules

RATED_TRIES = 150  # the latest, since earlier ones no longer move the rating
EASIER = 120  # than the solver's rating, so that about two in three are solved
SPREAD = 150  # within which puzzles are as good a match
OFF_THE_IDEA = 300
FEWEST_TRIES = 3  # at an idea, before it is called the weakest
DAILY_RATINGS = range(900, 1400)


class Try(NamedTuple):
    """A first try. The rating and the idea of a puzzle on the shelf need not be given."""

    id: str
    won: bool
    rating: int = 0
    idea: str | None = None


def completed(tries: Iterable[Try]) -> list[Try]:
    """Those whose puzzles have a rating."""
    known = ((each, None if each.rating else entry_named(each.id)) for each in tries)
    whole = (each._replace(rating=entry.rating, idea=entry.idea) if entry else each for each, entry in known)
    return [each for each in whole if each.rating]


def skill_of(tries: Sequence[Try]) -> Skill:
    skill = NEWCOMER
    for each in tries[-RATED_TRIES:]:
        skill = after_result(skill, each.rating, each.won)
    return skill


def results_by_idea(tries: Iterable[Try]) -> dict[str, list[bool]]:
    results = defaultdict(list)
    for each in tries:
        if each.idea:
            results[each.idea].append(each.won)
    return results


def weakest_idea(tries: Sequence[Try]) -> str | None:
    """The one that is missed most often of late."""
    results = results_by_idea(tries[-RATED_TRIES:])
    missed = {
        idea: won.count(False) / (len(won) + 1) for idea, won in results.items() if len(won) >= FEWEST_TRIES
    }
    return max((idea for idea in missed if missed[idea]), key=missed.__getitem__, default=None)


def next_entry(
    rules: Rules, done: Collection[str], rating: float, idea: str | None = None, only_idea: bool = False
) -> Entry | None:
    """One not yet done, near the rating and by preference on the idea. None when the shelf has no more."""
    shelf = [] if rules.changes() else [*entries_of(rules.name).values()]
    if only_idea and shelf and all(each.idea != idea for each in shelf):  # these rules lack it
        shelf = [each for preset in PRESETS for each in entries_of(preset).values()]
    fresh = [each for each in shelf if each.id not in done and (each.idea == idea or not only_idea)]
    random = Random(len(done))

    def distance(entry: Entry) -> float:
        is_off = idea is not None and entry.idea != idea
        return abs(entry.rating - rating) + OFF_THE_IDEA * is_off + SPREAD * random.random()

    return min(fresh, key=distance, default=None)


def daily_entry(day: date) -> Entry:
    """The same for everyone, and none again until all have had their day."""
    fitting = sorted(each for each in entries_of(Rules().name).values() if each.rating in DAILY_RATINGS)
    return fitting[day.toordinal() % len(fitting)]
