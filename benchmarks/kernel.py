"""The compiled kernel's speed, from one run.

1. Random `strict` play, dealing included and with every legal move listed each turn, against OpenSpiel's
   `hearts` played at random from Python. Only the players' moves are counted, on both sides. They
   take turns, and the figure is each one's median round.
2. The deals that the expert's search gets through in a fixed time on two threads, against one thread,
   and on one thread against the last release's, over the same positions. They alternate,
   so that a change in the machine's load touches both.
3. The CPU time and memory to get ready in a new process, with an empty cache and then with a full one,
   against the last release.
4. Each level's slowest answer, with its own budget, in a hand where every card is trailed.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time

import pyspiel

from benchmarks.released import PACKAGE, as_released, released
from cassino import Game, Rules, View, bots
from cassino.bots import analysis
from cassino.bots.kernel.rules.dealing import random_hands
from cassino.bots.packed_rules import pack_rules
from cassino.bots.packing import workspace

ROUNDS = 7
SECONDS = 0.5
SEARCH_SECONDS = 0.25
# Linux only. `getrusage` would give this process's peak, which a child inherits.
WARM_UP = """
import re, pathlib
from {package} import bots
bots.warm_up()
print(int(re.search("VmHWM:(.*)kB", pathlib.Path("/proc/self/status").read_text())[1]) // 1024)
"""


def kernel_moves_a_second() -> float:
    rules, work = pack_rules(Rules(), 2, False), workspace(1)
    random_hands(rules, work, 1)
    moves, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        moves += random_hands(rules, work, 5000)
    return moves / spent


def hearts_moves_a_second() -> float:
    game, choice = pyspiel.load_game("hearts"), random.Random(1).choice
    moves, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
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


def warm_up_in(cache: str, package: str) -> str:
    start = sum(os.times()[2:4])
    environment = os.environ | {"NUMBA_CACHE_DIR": cache, "PYTHONPATH": os.pathsep.join(sys.path)}
    megabytes = int(
        subprocess.check_output([sys.executable, "-c", WARM_UP.format(package=package)], env=environment)
    )
    return f"{sum(os.times()[2:4]) - start:.1f} s and {megabytes} MB"


def slowest_answer(level: str) -> float:
    game, bot = Game(Rules.preset("royal"), seed=1, hands=1), bots.create(level, seed=1)
    slowest = 0.0
    while not game.is_over:
        view, start = game.view(game.turn), time.perf_counter()
        bot.choose(view)
        slowest = max(slowest, time.perf_counter() - start)
        game.play(f"{view.hand[0]} trails")
    return slowest


def main() -> None:
    rounds = [(kernel_moves_a_second(), hearts_moves_a_second()) for _ in range(ROUNDS)]
    kernel, hearts = map(statistics.median, zip(*rounds, strict=True))
    print(f"kernel {kernel:,.0f} moves/s, OpenSpiel hearts {hearts:,.0f} moves/s: {kernel / hearts:.1f}x")
    old = released(".bots.analysis").evaluate
    searches = [(analysis.evaluate, 1), (analysis.evaluate, 2), (old, 1)]
    deals, spent = [0] * len(searches), [0.0] * len(searches)
    bots.warm_up()
    released(".bots").warm_up()
    for view in positions():
        for at, (evaluate, threads) in enumerate(searches):
            seen, start = as_released(view) if evaluate is old else view, time.perf_counter()
            deals[at] += len(evaluate(seen, seconds=SEARCH_SECONDS, threads=threads).samples[0])
            spent[at] += time.perf_counter() - start
    one, two, before = (count / seconds for count, seconds in zip(deals, spent, strict=True))
    print(f"search: {one:,.0f} deals/s, {one / before:.2f}x the release's; two threads {two / one:.2f}x one")
    for package in "cassino", PACKAGE:
        with tempfile.TemporaryDirectory() as cache:
            first, later = (warm_up_in(cache, package) for _ in range(2))
            print(f"{package} is ready in {first} the first time, {later} afterwards")
    print("slowest answer:", ", ".join(f"{level} {slowest_answer(level):.3f} s" for level in bots.LEVELS))


if __name__ == "__main__":
    main()
