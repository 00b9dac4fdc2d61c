"""How well the coach tells mistakes from best moves: `python -m benchmarks.coach`.

Positions come from seeded self-play by `regular`: half of them two-player `strict`, the rest from the other
presets and table sizes. Only positions with a choice count, and not solved endings, where the coach is exact.
The reference rates *every* move of a position in deals that the coach never sees, ten times as many as the
coach ever gives one move. The coach then judges, as it would in a review,

- the reference's best move, and
- one planted mistake, drawn evenly from the moves that the reference puts 1.5 points or more behind.

The reference plays out its deals as the coach does, so this measures the coach's sampling and its thresholds,
not the judgement of the policy that they share. Effort is fixed, so only the times depend on the machine.
"""

import argparse
import math
import random
import statistics
import sys
import time
from collections.abc import Iterator
from itertools import count, islice

from cassino import Game, Rules, bots
from cassino.bots import analysis
from cassino.coach.advice import weighing
from cassino.coach.advice.hints import hints
from cassino.coach.review.hand import Review
from cassino.core.hand.view import View
from cassino.core.rules.presets import PRESETS

_OTHER_TABLES = [
    *((name, 2) for name in PRESETS if name != "strict"),
    ("strict", 4),
    ("strict", 3),
    ("strict", 6),
]
TABLES = [table for other in _OTHER_TABLES for table in (("strict", 2), other)]
DEEPER = 10
COSTLY = 1.5
POSITIONS_A_HAND = 6
TIMED_HANDS = 2
REFERENCE_SEED = 1000


def self_play(seed: int, number: int, level: str = "regular") -> Review:
    preset, players = TABLES[number % len(TABLES)]
    game = Game(Rules.preset(preset), players, f"coach benchmark {seed} {number}", hands=1)
    while not game.is_over:
        game.play(bots.create(level, seed=number).choose(game.view(game.turn)))
    return Review(game.record(), 1)


def views_of(review: Review) -> list[View]:
    return [review.view(index, review.hand.history[index].seat) for index in review.turns()]


def positions(seed: int) -> Iterator[View]:
    for number in count():
        views = [
            view for view in views_of(self_play(seed, number)) if len([*islice(view.legal_moves(), 2)]) > 1
        ]
        random.Random(number).shuffle(views)
        yield from islice((view for view in views if analysis.solve(view) is None), POSITIONS_A_HAND)


def share(flags: list[bool]) -> str:
    """With its 95% Wilson interval."""
    n, hits, z = len(flags), sum(flags), 1.96
    if not n:
        return "no cases"
    middle, reach = hits + z * z / 2, z * math.sqrt(hits * (n - hits) / n + z * z / 4)
    low, high = (max(middle + side * reach, 0) / (n + z * z) for side in (-1, 1))
    return f"{hits} of {n} = {hits / n:.1%} ({low:.1%} to {high:.1%})"


def measure_accuracy(seed: int, wanted: int) -> None:
    rng = random.Random(seed)
    caught, false_alarms, misses, hint_losses = [], [], [], []
    for done, view in enumerate(islice(positions(seed), wanted)):
        print(f"{done} of {wanted} positions", end="\r", file=sys.stderr)
        effort = DEEPER * (weighing.survey_deals(view) + weighing.MOST_ROUNDS * weighing.ROUND_DEALS)
        reference = analysis.evaluate(view, seed=REFERENCE_SEED, effort=effort)
        false_alarms.append(weighing.judge(view, reference.best).is_fault)
        hint_losses.append(reference.loss(hints(view)[0].explanation.move))
        if mistakes := [move for move in reference.moves if reference.loss(move) >= COSTLY]:
            judgement = weighing.judge(view, rng.choice(mistakes))
            caught.append(judgement.is_fault)
            misses.append(abs(judgement.loss - reference.loss(judgement.played)))
    print(f"Planted mistakes flagged (aim: 90% or more): {share(caught)}")
    print(f"Best moves flagged (aim: under 2%):          {share(false_alarms)}")
    if misses:
        print(f"Mean error in a mistake's cost:              {statistics.mean(misses):.2f} points")
    print(f"Mean loss of the first hint:                 {statistics.mean(hint_losses):.3f} points")


def measure_time(seed: int) -> None:
    hint_times, review_times = [], []
    for number in range(TIMED_HANDS):
        review = self_play(seed, number)
        start = time.process_time()
        for index in review.turns():
            review.move(index)
        review_times.append(time.process_time() - start)
        for view in views_of(review):
            start = time.process_time()
            hints(view)
            hint_times.append(time.process_time() - start)
    for what, times in (
        ("A hint (aim: under 1 s)", hint_times),
        ("A review (aim: under 5 s)", review_times),
    ):
        print(f"{what}: {statistics.mean(times):.2f} s of CPU, {max(times):.2f} at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--positions", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    bots.warm_up()
    measure_time(arguments.seed)
    if arguments.positions:
        measure_accuracy(arguments.seed, arguments.positions)


if __name__ == "__main__":
    main()
