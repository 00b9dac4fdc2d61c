"""The levels' ratings, and how well a person's is found.

`levels` plays games to 21 in `strict` between neighbouring levels, and turns each win rate into an Elo gap.
`people` simulates newcomers of known rating, who take the suggested level and win as the Elo formula says.
"""

import argparse
import math
from itertools import combinations, pairwise
from random import Random
from statistics import fmean

from cassino import arena, bots
from cassino.coach import skill

GAMES, CROWD = 20, 2000
TRUE_RATINGS = (600, 900, 1200, 1500, 1800)


def gap(win_rate: float) -> float:
    return skill.ELO_SCALE * math.log(win_rate / (1 - win_rate))


def levels(deals: int, workers: int | None) -> None:
    ratings = {bots.LEVELS[0]: 0.0}
    for lower, higher in pairwise(bots.LEVELS):
        rate = arena.match(
            f"{higher}@100", lower, target=21, deals=deals, seed=2026, workers=workers
        ).win_rate
        ratings[higher] = ratings[lower] + gap(rate.mean)
        print(
            f"{higher} v {lower}: {rate.mean:.1%}, {gap(rate.low):.0f} to {gap(rate.high):.0f} Elo",
            flush=True,
        )
    print({level: round(1000 + rating - ratings["regular"]) for level, rating in ratings.items()})


def simulated(true_rating: float, dice: Random) -> skill.Skill:
    found = skill.NEWCOMER
    for _ in range(GAMES):
        level = skill.even_level(found)
        found = skill.after_game(found, level, dice.random() < skill.chance_against(true_rating, level))
    return found


def people() -> None:
    dice = Random(1)
    found = {true: [simulated(true, dice) for _ in range(CROWD)] for true in TRUE_RATINGS}
    for true, skills in found.items():
        covered = fmean(abs(each.rating - true) <= 2 * each.deviation for each in skills)
        mean, doubt = fmean(each.rating for each in skills), fmean(2 * each.deviation for each in skills)
        print(f"true {true}: rated {mean:.0f} ± {doubt:.0f}, which holds the truth for {covered:.0%}")
    for apart in (300, 600):
        pairs = [(low, high) for low, high in combinations(TRUE_RATINGS, 2) if high - low == apart]
        right = fmean(
            a.rating < b.rating for low, high in pairs for a, b in zip(found[low], found[high], strict=True)
        )
        print(f"after {GAMES} games, two people {apart} apart are ranked rightly {right:.1%} of the time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["levels", "people"])
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    levels(options.deals, options.workers) if options.what == "levels" else people()
