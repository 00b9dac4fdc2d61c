"""Whether luck averages nil for a weak player as for a strong one: `python -m benchmarks.coach_luck`.

`novice` plays `expert` in `strict`, on separate deals, taking the seats in turn. With two sides one's luck is
minus the other's. Each hand's luck is measured as a review does, but in fewer samples, which adds no bias.
"""

import argparse
import math
from statistics import correlation, fmean, stdev

from cassino import Game, bots
from cassino.coach.points import final_margin
from cassino.coach.review.luck import luck_of, strokes_of


def hand(seed: int, samples: int) -> tuple[float, float]:
    """The novice's luck, and its margin."""
    game, novice = Game(seed=f"luck {seed}", hands=1), seed % 2
    setup = game.scoreboard.setup
    players = [bots.create(level, seed=seed, effort=32) for level in ("novice", "expert")]
    while not game.is_over:
        game.play(players[game.turn ^ novice].choose(game.view(game.turn)))
    strokes = list(strokes_of(game.hands[0], setup, samples))
    return luck_of(strokes, novice), final_margin(game.position, novice)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1500)
    parser.add_argument("--samples", type=int, default=60)
    options = parser.parse_args()
    lucks, margins = zip(*(hand(seed, options.samples) for seed in range(options.hands)), strict=True)
    error = 1.96 * stdev(lucks) / math.sqrt(len(lucks))
    print(f"luck a hand: novice {fmean(lucks):+.2f} ± {error:.2f}, expert {-fmean(lucks):+.2f} (aim: ±0.3)")
    print(
        f"novice's margin {fmean(margins):+.2f}; its correlation with luck {correlation(lucks, margins):.2f}"
    )


if __name__ == "__main__":
    main()
