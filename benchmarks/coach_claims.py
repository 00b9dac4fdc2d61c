"""Whether the coach's sentences are true: `python -m benchmarks.coach_claims`.

The coach speaks about seeded self-play by `regular`, under every preset and seating in turn, and under random
switches in every fourth game. Each sentence is checked against its meaning in `tests/coach/claims`, with the
true hidden cards. A stated chance is a forecast, so those are set against how often the thing came about.
"""

import argparse
import sys
from collections.abc import Sequence
from itertools import count
from random import Random
from statistics import fmean

from tests.coach.claims.audit import SEATINGS, TABLES, Audit, self_play
from tests.coach.claims.scene import MEANINGS, Forecast
from tests.core.samples import random_rules

MOMENTS, SEARCHED = 32, 3  # in each hand
BANDS = 10


def gathered(sentences: int, seed: int) -> Audit:
    audit, random = Audit(), Random(seed)
    tables = random.sample(TABLES, len(TABLES))
    for number in count():
        table = tables[number % len(tables)]
        if random.random() < 0.25:
            table = (random_rules(random), *random.choice(SEATINGS))
        audit.hand(self_play(*table, f"claims {seed} {number}"), number, MOMENTS, SEARCHED)
        print(f"{audit.checked.total()} sentences, {len(audit.false)} false", end="\r", file=sys.stderr)
        if audit.checked.total() >= sentences:
            break
    return audit


def compared(forecasts: Sequence[Forecast]) -> str:
    stated, actual = fmean(each.stated for each in forecasts), fmean(each.actual for each in forecasts)
    form = ".1%" if forecasts[0].is_chance else ".2f"
    return f"stated {stated:{form}}, found {actual:{form}}, in {len(forecasts)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sentences", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    audit = gathered(arguments.sentences, arguments.seed)
    for key in sorted({*MEANINGS, *audit.checked}):
        forecasts = audit.forecasts[key]
        print(f"{key:32} {audit.checked[key]:7}  {compared(forecasts) if forecasts else ''}".rstrip())
    chances = [each for forecasts in audit.forecasts.values() for each in forecasts if each.is_chance]
    print("\nStated chances, by band:")
    for band in range(BANDS):
        if within := [each for each in chances if int(each.stated * BANDS + 1e-9) == band]:
            print(f"  from {band / BANDS:4.0%}: {compared(within)}")
    print(
        *audit.false,
        f"\nFalse sentences (aim: none): {len(audit.false)} of {audit.checked.total()}",
        sep="\n",
    )
    sys.exit(bool(audit.false))


if __name__ == "__main__":
    main()
