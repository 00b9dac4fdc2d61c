"""The referee's speed.

Random `strict` play through the public API, all legal moves listed each turn and the deals included,
against python-chess's random play. The two take turns in one process; the figure is the median of the
rounds' ratios. Then the slowest ruling, and the slowest first 500 legal moves, on tables of 40 loose cards,
with any pause of the garbage collector that falls on them.
Last, the median time to import the package in a new process.
"""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

import chess

from cassino import Game, IllegalMove, Position, Rules
from cassino.core.cards.pack import PACK

ROUNDS = 9
ROUND_SECONDS = 1.0
CROWDED_TABLES = 300


def cassino_game(rng: random.Random) -> int:
    game = Game(Rules.preset("strict"), players=2, seed=rng.getrandbits(64))
    moves = 0
    while not game.is_over:
        game.play(rng.choice(list(game.position.legal_moves())))
        moves += 1
    return moves


def chess_game(rng: random.Random) -> int:
    """No test for a draw is made, which would slow chess down; a game stops at 200 half-moves."""
    board = chess.Board()
    while len(board.move_stack) < 200 and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
    return len(board.move_stack)


def moves_a_second(play_game: Callable[[random.Random], int], rng: random.Random) -> float:
    moves, start = 0, time.process_time()
    while (spent := time.process_time() - start) < ROUND_SECONDS:
        moves += play_game(rng)
    return moves / spent


def crowded_times(rng: random.Random) -> tuple[float, float]:
    pack = rng.sample(PACK, len(PACK))
    rules = Rules.preset(rng.choice(["strict", "casual", "classic", "royal", "finnish"]))
    position = Position.from_json({"hands": [pack[:4], pack[4:8]], "table": pack[8:48]}, rules)
    start = time.process_time()
    list(islice(position.legal_moves(), 500))
    listing = time.process_time() - start
    rulings = []
    for _ in range(50):
        move = f"{rng.choice(pack[:4])} takes {' '.join(rng.sample(pack[8:48], rng.randint(20, 40)))}"
        start = time.process_time()
        with suppress(IllegalMove):
            position.check(move)
        rulings.append(time.process_time() - start)
    return max(rulings), listing


def print_crowded(rng: random.Random) -> None:
    ruling, listing = map(max, zip(*(crowded_times(rng) for _ in range(CROWDED_TABLES)), strict=True))
    print(f"40 loose cards: slowest ruling {ruling * 1000:.1f} ms, slowest 500 moves {listing * 1000:.1f} ms")


def import_seconds() -> float:
    code = "import time; start = time.perf_counter(); import cassino; print(time.perf_counter() - start)"
    # -E lets Python keep its bytecode, as an installed package has it, whatever the environment says.
    return float(subprocess.check_output([sys.executable, "-E", "-c", code]))


def main() -> None:
    rng = random.Random(1)
    rounds = [(moves_a_second(cassino_game, rng), moves_a_second(chess_game, rng)) for _ in range(ROUNDS)]
    ours, theirs = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    print(f"cassino {ours:,.0f} moves/s, python-chess {theirs:,.0f} moves/s")
    print(f"ratio {statistics.median(cassino / chess for cassino, chess in rounds):.2f} (target 2)")
    print_crowded(rng)
    print(f"import cassino: {statistics.median(import_seconds() for _ in range(ROUNDS)) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
