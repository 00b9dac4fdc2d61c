"""A person's rating from games against the levels, by Weng and Lin's Bayesian method, on the Elo scale."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from openskill.models import BradleyTerryFull

# From arena matches: `python -m benchmarks.ratings levels`. `regular` is 1000 by definition.
LEVEL_RATINGS = {"novice": 825, "regular": 1000, "strong": 1320, "expert": 1480}
ELO_SCALE = 400 / math.log(10)
DRIFT = 12  # how far skill may move from one game to the next


class Skill(NamedTuple):
    rating: float
    deviation: float  # one standard deviation of doubt about it


NEWCOMER = Skill(1000, 350)
# The usual `gamma` holds a rating open for many players' sake. Against fixed opponents 1 is the honest value.
_MODEL = BradleyTerryFull(beta=ELO_SCALE / math.sqrt(2), tau=DRIFT, gamma=lambda *_: 1.0)


def after_game(skill: Skill, level: str, won: bool) -> Skill:
    return after_result(skill, LEVEL_RATINGS[level], won)


def after_result(skill: Skill, rating: float, won: bool) -> Skill:
    """Against a level or a puzzle of this rating."""
    players = [[_MODEL.rating(*skill)], [_MODEL.rating(rating, DRIFT)]]
    [[person], _] = _MODEL.rate(players, ranks=[0, 1] if won else [1, 0])
    return Skill(person.mu, person.sigma)


def history_of(results: Iterable[tuple[str, bool]]) -> list[Skill]:
    """Before the first game, and after each (level, won)."""
    history = [NEWCOMER]
    for level, won in results:
        history.append(after_game(history[-1], level, won))
    return history


def chance_against(rating: float, level: str) -> float:
    return 1 / (1 + math.exp((LEVEL_RATINGS[level] - rating) / ELO_SCALE))


def even_level(skill: Skill) -> str:
    return min(LEVEL_RATINGS, key=lambda level: abs(LEVEL_RATINGS[level] - skill.rating))
