"""What `expert` gains by playing for the game, from scores at which an ending can give it for one award.

Against itself playing every hand for the margin. Each score and deal is played twice with the sides swapped,
to the end of the game, so an even match is 50%.
"""

import argparse
import math
from dataclasses import replace
from random import Random
from statistics import fmean, stdev

from cassino import Rules, bots
from cassino.core.game.hand import Hand
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.shuffle import deal

TARGET = 21
# The rules, and the totals from which each side begins.
CASES = {
    "dominican, a side held to one award": (Rules.preset("dominican"), range(18, 21), range(14, 21)),
    "count_out, both sides near": (Rules(ending="count_out"), range(17, 21), range(17, 21)),
}


def wins(board: Scoreboard, seed: int, side: int, expert: bots.Bot) -> bool:
    while not board.is_over:
        hand = Hand(deal(board.setup, f"{seed} {board.hands_played}"))
        while not hand.position.is_over:
            view = board.view(hand, hand.position.turn)
            if view.seat != side:
                view = replace(view, totals=(0, 0), target=None, hands_left=1)
            hand.play(expert.choose(view))
        board = board.after_hand(hand)
    return side in board.winners


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--effort", type=int, default=16)
    options = parser.parse_args()
    expert, random = bots.create("expert", seed=1, effort=options.effort), Random(2026)
    for name, (rules, *ranges) in CASES.items():
        shares = []
        for seed in range(options.deals):
            totals = random.sample([random.choice(each) for each in ranges], 2)
            board = Scoreboard(Terms(rules, target=TARGET), tuple(totals))
            shares.append(fmean(wins(board, seed, side, expert) for side in (0, 1)))
        doubt = 1.96 * stdev(shares) / math.sqrt(len(shares))
        print(f"{name}: won {fmean(shares):.1%} ± {doubt:.1%} over {len(shares)} deals", flush=True)


if __name__ == "__main__":
    main()
