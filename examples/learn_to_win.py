"""A small agent that starts as `random` and learns to beat it, by policy gradient (REINFORCE)."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from cassino import Game, Move, View, arena, bots

Array = NDArray[np.float64]


def features(move: Move) -> list[float]:
    taken = move.loose + move.cards if move.verb == "capture" else ()
    prizes = sum(card[0] == "A" or card in ("2S", "TD") for card in taken)
    return [move.verb == "build", move.verb == "capture", len(move.loose), len(move.builds), prizes]


class Agent:
    """Picks each move with a probability that rises with its weighted features."""

    def __init__(self, weights: Array, seed: int) -> None:
        self.weights, self.dice = weights, np.random.default_rng(seed)
        self.gradient = np.zeros_like(weights)  # of the log-probability of all its choices so far

    def choose(self, view: View) -> Move:
        moves = list(view.legal_moves())
        table = np.array([features(move) for move in moves], dtype=float)
        scores = table @ self.weights
        odds = np.exp(scores - scores.max())
        chances = odds / odds.sum()
        chosen = self.dice.choice(len(moves), p=chances)
        self.gradient += table[chosen] - chances @ table
        return moves[chosen]


def train(hands: int) -> Array:
    weights, usual_margin = np.zeros(5), 0.0
    for seed in range(hands):
        game, agent = Game(seed=seed, hands=1), Agent(weights, seed)
        seats: list[bots.Bot] = [agent, bots.create("random", seed=seed)]
        while not game.is_over:
            game.play(seats[game.turn].choose(game.view(game.turn)))
        margin = game.totals[0] - game.totals[1]
        weights = weights + 0.005 * (margin - usual_margin) * agent.gradient
        usual_margin += 0.05 * (margin - usual_margin)
    return weights


if __name__ == "__main__":
    learned = arena.Player(partial(Agent, train(hands=500)), name="learner")
    print(arena.match(learned, "random", deals=150))
