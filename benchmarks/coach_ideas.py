"""How much of good play the coach's ideas explain: `python -m benchmarks.coach_ideas`.

`regular` and `strong` play seeded hands, half of them two-player `strict`. The coach judges one seat's
choices, and each fault's cost goes to the idea that is named for it. It is also asked for hints.
"""

import argparse
import time
from collections import Counter, defaultdict
from random import Random

from benchmarks.coach import self_play
from cassino import bots
from cassino.coach.advice.hints import hints
from cassino.coach.advice.reasons import is_forced

CHOICES_A_HAND = 10
LEVELS = ("regular", "strong")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hands", type=int, default=24)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    bots.warm_up()
    lost: defaultdict[str | None, float] = defaultdict(float)
    hinted: Counter[str | None] = Counter()
    faults, seconds = 0, []
    for number in range(options.hands):
        review = self_play(options.seed, number, LEVELS[number % 5 == 0])
        views = {index: review.view(index, review.hand.history[index].seat) for index in review.turns()}
        choices = [index for index, view in views.items() if not is_forced(view)]
        for index in choices:
            if review.hand.history[index].seat == 0 and (move := review.move(index)).better:
                lost[move.habit] += move.judgement.loss
                faults += 1
        for index in Random(number).sample(choices, min(CHOICES_A_HAND, len(choices))):
            start = time.process_time()
            idea = hints(views[index])[0].idea
            seconds.append(time.process_time() - start)
            hinted[idea and idea.name] += 1
    total = sum(lost.values())
    print(f"{'idea':14}{'points lost':>12}{'hints':>8}")
    for name in sorted({*lost, *hinted}, key=lambda name: (name is None, -lost[name], name)):
        print(f"{name or '(none)':14}{lost[name] / total:12.0%}{hinted[name] / hinted.total():8.0%}")
    print(f"Of {faults} faults, which lost {total:.0f} points, and {hinted.total()} hints with a choice.")
    print(f"Hints that name an idea (aim: 75% or more): {1 - hinted[None] / hinted.total():.0%}")
    print(f"A hint takes {sum(seconds) / len(seconds):.2f} s of CPU, {max(seconds):.2f} at most.")


if __name__ == "__main__":
    main()
