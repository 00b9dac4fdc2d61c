"""The compiled kernel's speed, as two ratios from one run.

1. Random `strict` play, dealing included and with every legal move listed each turn, against OpenSpiel's
   `hearts` played at random from Python. Only the players' moves are counted, on both sides.
2. The deals that the expert's search gets through in a fixed time on two threads, against one thread,
   over the same positions. The two alternate, so that a change in the machine's load touches both.
"""

import random
import time

import pyspiel

from cassino import Game, Rules, View, bots
from cassino.bots import analysis
from cassino.bots.kernel.simple import random_hands
from cassino.bots.records import pack_rules, workspace

SECONDS = 3.0
SEARCH_SECONDS = 0.25


def kernel_moves_a_second() -> float:
    rules, work = pack_rules(Rules(), 2, False), workspace(1)
    random_hands(rules, work, 1)
    moves, start = 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < SECONDS:
        moves += random_hands(rules, work, 5000)
    return moves / spent


def hearts_moves_a_second() -> float:
    game, choice = pyspiel.load_game("hearts"), random.Random(1).choice
    moves, start = 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < SECONDS:
        state = game.new_initial_state()
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(choice(state.legal_actions()))
    return moves / spent


def positions() -> list[View]:
    game, bot = Game(Rules(), seed=1), bots.create("strong", seed=1)
    views = []
    for _ in range(36):
        views.append(game.view(game.turn))
        game.play(bot.choose(views[-1]))
    return views[::2]


def main() -> None:
    kernel, hearts = kernel_moves_a_second(), hearts_moves_a_second()
    print(f"kernel {kernel:,.0f} moves/s, OpenSpiel hearts {hearts:,.0f} moves/s: {kernel / hearts:.1f}x")
    deals, spent = {1: 0, 2: 0}, {1: 0.0, 2: 0.0}
    for view in positions():
        for threads in deals:
            start = time.perf_counter()
            deals[threads] += analysis.evaluate(view, seconds=SEARCH_SECONDS, threads=threads).samples.shape[
                1
            ]
            spent[threads] += time.perf_counter() - start
    one, two = (deals[threads] / spent[threads] for threads in deals)
    print(f"search: one thread {one:,.0f} deals/s, two threads {two:,.0f} deals/s: {two / one:.2f}x")


if __name__ == "__main__":
    main()
