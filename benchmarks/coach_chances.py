"""Whether the coach's chances come true as often as it says: `python -m benchmarks.coach_chances`.

`novice`, `regular` and `strong` take turns to play a hand among themselves: every other one two-player
`strict`, the rest under every preset and seating, or random switches. At a few moments of each, the coach
reads the table and explains the moves, and each chance that it states is set against the true hidden cards.
"""

import argparse
import math
import sys
from collections.abc import Iterator, Sequence
from itertools import count, islice
from random import Random

from cassino import Rules
from tests.coach.claims.audit import SEATINGS, TABLES, Audit, scene_at, self_play
from tests.coach.claims.scene import Forecast
from tests.core.samples import random_rules

LEVELS = ("novice", "regular", "strong")
MOMENTS = 6  # in each hand, since those of one deal tell much the same
BANDS = 10


def tables(seed: int) -> Iterator[tuple[Rules, int, bool]]:
    """Every preset and seating in turn, and random switches at one table in four."""
    random = Random(seed)
    listed = random.sample(TABLES, len(TABLES))
    for number in count():
        is_random = random.random() < 0.25
        yield (random_rules(random), *random.choice(SEATINGS)) if is_random else listed[number % len(listed)]


class ChanceAudit(Audit):
    def check(self, scene, phrase):
        if "chance" in phrase.values:
            super().check(scene, phrase)


def audits(seed: int) -> Iterator[tuple[str, Audit]]:
    """One for each hand, with the level that played it."""
    others = tables(seed)
    for number in count():
        table = next(others) if number % 2 else (Rules.preset("strict"), 2, False)
        level, audit, name = LEVELS[number % len(LEVELS)], ChanceAudit(), f"chances {seed} {number}"
        review = self_play(*table, name, level, lengths=[1])
        for index in Random(name).sample(review.turns(), MOMENTS):
            audit.reasons(scene := scene_at(review, index))
            audit.reading(scene)
        yield level, audit


def compared(hands: Sequence[Sequence[Forecast]]) -> str:
    """The 95% interval is of the gap, and takes each hand as one observation."""
    sizes = [len(hand) for hand in hands if hand]
    gaps = [sum(each.actual - each.stated for each in hand) for hand in hands if hand]
    total = sum(sizes)
    stated, gap = sum(each.stated for hand in hands for each in hand) / total, sum(gaps) / total
    spread = sum((own - gap * size) ** 2 for own, size in zip(gaps, sizes, strict=True))
    reach = 1.96 * math.sqrt(spread * len(sizes) / (len(sizes) - 1)) / total if len(sizes) > 1 else math.inf
    return f"stated {stated:5.1%}, found {stated + gap:5.1%} ± {reach:4.1%}, in {total} of {len(sizes)} hands"


def print_bands(hands: Sequence[Sequence[Forecast]], bands: int = BANDS) -> None:
    for band in range(bands):
        within = [[each for each in hand if _band_of(each, bands) == band] for hand in hands]
        if any(within):
            print(f"  from {band / bands:4.0%}: {compared(within)}")


def _band_of(forecast: Forecast, bands: int) -> int:
    return int(forecast.stated * bands + 1e-9)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hands", type=int, default=180)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    hands: dict[str, list[list[Forecast]]] = {level: [] for level in LEVELS}
    for done, (level, audit) in enumerate(islice(audits(arguments.seed), arguments.hands), 1):
        hands[level].append(audit.chances())
        print(f"{done} of {arguments.hands} hands", end="\r", file=sys.stderr)
    print("Stated chances, by band (aim: each within 3 points):")
    print_bands([hand for level in LEVELS for hand in hands[level]])
    for level in LEVELS:
        print(f"Among players like {level}:")
        print_bands(hands[level], 3)


if __name__ == "__main__":
    main()
