"""Whether the coach's sentences are true: `python -m benchmarks.coach_claims`.

The coach speaks about seeded self-play by `novice`, `regular` and `strong`, under every preset and seating in
turn, and under random switches in every fourth game. Each sentence is checked against its meaning in
`tests/coach/claims`, with the true hidden cards. A stated chance is a forecast, so those are set against how
often the thing came about.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from benchmarks.coach_chances import LEVELS, print_bands, tables
from tests.coach.claims.audit import Audit, self_play
from tests.coach.claims.scene import MEANINGS, Forecast

MOMENTS, SEARCHED = 20, 2  # in each hand


def audited(table: tuple, seed: int, number: int) -> Audit:
    audit = Audit()
    review = self_play(*table, f"claims {seed} {number}", LEVELS[number % len(LEVELS)])
    audit.hand(review, number, MOMENTS, SEARCHED)
    return audit


def compared(forecasts: Sequence[Forecast]) -> str:
    stated, actual = fmean(each.stated for each in forecasts), fmean(each.actual for each in forecasts)
    form = ".1%" if forecasts[0].is_chance else ".2f"
    return f"stated {stated:{form}}, found {actual:{form}}, in {len(forecasts)}"


def report(audits: Sequence[Audit]) -> None:
    checked = sum((audit.checked for audit in audits), Counter())
    for key in sorted({*MEANINGS, *checked}):
        forecasts = [each for audit in audits for each in audit.forecasts[key]]
        print(f"{key:32} {checked[key]:7}  {compared(forecasts) if forecasts else ''}".rstrip())
    print("\nStated chances, by band:")
    print_bands([audit.chances() for audit in audits])
    false = [each for audit in audits for each in audit.false]
    ideas = sum(count for key, count in checked.items() if key.startswith("idea."))
    print(*false, sep="\n")
    print(f"False sentences (aim: none): {len(false)} of {checked.total()}, of which {ideas} name an idea")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sentences", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    audits, sentences = [], 0
    for number, table in enumerate(tables(arguments.seed)):
        audits.append(audited(table, arguments.seed, number))
        sentences += audits[-1].checked.total()
        print(f"{sentences} sentences", end="\r", file=sys.stderr)
        if sentences >= arguments.sentences:
            break
    report(audits)
    sys.exit(any(audit.false for audit in audits))


if __name__ == "__main__":
    main()
