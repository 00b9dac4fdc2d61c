"""How well the imagined deals predict the true hands.

`strong` plays two-player hands against an opponent. At every third of its turns while the stock lasts,
the share of imagined deals in which the opponent holds each unseen rank is set against the truth.
The Brier score is the mean squared error of those shares: lower is better.
"""

import argparse
from collections.abc import Iterator
from math import comb

import numpy as np

from cassino import Game, Rules, View, bots
from cassino.bots.budget import Budget
from cassino.bots.evaluator import ready
from cassino.bots.kernel.layout import Array
from cassino.bots.search.simulator import BATCH, LEARNED, Simulator
from cassino.bots.search.story import PROOF_ONLY, STUDYING, Inference
from cassino.core.cards.pack import mask_of, rank_mask

BATCHES = 8
BANDS = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.001)
Turn = tuple[View, int]


def turns(rules: Rules, opponent: str, hands: int) -> Iterator[Turn]:
    """Seat 0's views, each with the other seat's true hand."""
    players = bots.create("strong", seed=0), bots.create(opponent, seed=1, effort=100)
    for seed in range(hands):
        game = Game(rules, seed=seed, hands=1)
        while game.position.stock:
            view = game.view(game.turn)
            if view.seat == 0 and (len(view.history) // 2 + seed) % 3 == 0:
                yield view, mask_of(game.position.hands[1])
            game.play(players[view.seat].choose(view))


def unseen_ranks(view: View) -> list[int]:
    return [cards for rank in range(1, 14) if (cards := mask_of(view.unseen) & rank_mask(rank))]


def forecast(view: View, inference: Inference | None) -> list[float]:
    """The chance that the opponent holds each unseen rank. With no inference, by counting cards alone."""
    if inference is None:
        unseen, held = len(view.unseen), view.hand_counts[1]
        return [1 - comb(unseen - rank.bit_count(), held) / comb(unseen, held) for rank in unseen_ranks(view)]
    simulator = Simulator(view, 0, ready(), LEARNED._replace(inference=inference))
    simulator.study_players(Budget())
    hands = np.array([deal.hands[1] for batch in range(BATCHES) for deal in simulator.deals(batch, BATCH)])
    return [float(np.mean(hands & rank != 0)) for rank in unseen_ranks(view)]


def forecasts(sample: list[Turn], inference: Inference | None) -> tuple[Array, Array]:
    """Every forecast, and whether it came true."""
    chances = [chance for view, _ in sample for chance in forecast(view, inference)]
    return np.array(chances), np.array([bool(hand & r) for view, hand in sample for r in unseen_ranks(view)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", default="strict")
    parser.add_argument("--opponent", default="flat", choices=bots.NAMES)
    parser.add_argument("--hands", type=int, default=100)
    options = parser.parse_args()
    sample = list(turns(Rules.preset(options.preset), options.opponent, options.hands))
    for name, inference in ("counting cards", None), ("proofs", PROOF_ONLY), ("expert", STUDYING):
        chances, truths = forecasts(sample, inference)
        print(f"{name}: Brier score {np.mean((chances - truths) ** 2):.4f} over {len(truths)} forecasts")
    bands = np.digitize(chances, BANDS)
    for band in np.unique(bands):
        said, true = chances[bands == band], truths[bands == band]
        print(f"expert said {said.mean():4.0%}, true {true.mean():4.0%} of {len(true)}")


if __name__ == "__main__":
    main()
