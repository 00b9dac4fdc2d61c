"""Steps and whole moves a second in the PettingZoo environment, against PettingZoo's gin rummy.

Method: both environments as `env()` ships them, and again without wrappers, in one process. Every step reads
the observation and the mask with `last()` and takes a uniformly random allowed action; resets are timed too.
The contestants take turns in short rounds, and each one's figure is its median round, in CPU time. A whole
move is a turn: it ends when the next seat is to act. Gin rummy last shipped in PettingZoo 1.26.

    python -m benchmarks.envs [--seconds 20]
"""

import argparse
import random
import statistics
import time
from typing import Any

import numpy as np

from cassino.envs import pettingzoo
from cassino.envs.batch import Batch

try:
    from pettingzoo.classic.rlcard_envs import gin_rummy
except ImportError:
    raise SystemExit('This needs gin rummy: pip install "pettingzoo<1.27" rlcard pygame-ce') from None

ROUNDS = 5
MOVES_A_HAND = 48


def rates(environment: Any, seconds: float, seed: int) -> tuple[float, float]:
    rng = random.Random(seed)
    steps = moves = 0
    started = time.process_time()
    environment.reset(seed=seed)
    while (spent := time.process_time() - started) < seconds:
        for agent in environment.agent_iter():
            observation, _, terminated, truncated, _ = environment.last()
            if terminated or truncated:
                environment.step(None)
                continue
            environment.step(int(rng.choice(np.flatnonzero(observation["action_mask"]))))
            steps += 1
            moves += environment.agent_selection != agent
        environment.reset()
    return steps / spent, moves / spent


def batch_moves_a_second(seconds: float, seed: int) -> float:
    batch, dice = Batch(256, seed=seed), np.random.default_rng(seed)
    step = batch.step(dice.integers(batch.reset().move_counts))
    moves, started = 0, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        step = batch.step(dice.integers(step.move_counts))
        moves += len(step.done)
    return moves / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=20, help="for the whole run")
    seconds = parser.parse_args().seconds
    contestants = {
        "gin rummy": (gin_rummy.env(), "gin rummy"),
        "cassino strict": (pettingzoo.env(), "gin rummy"),
        "cassino casual, 4 players": (pettingzoo.env("casual", 4), "gin rummy"),
        "gin rummy, unwrapped": (gin_rummy.raw_env(), "gin rummy, unwrapped"),
        "cassino strict, unwrapped": (pettingzoo.raw_env(), "gin rummy, unwrapped"),
    }
    rounds = [
        {
            name: rates(each, seconds / ROUNDS / len(contestants), seed)
            for name, (each, _) in contestants.items()
        }
        for seed in range(ROUNDS)
    ]
    medians = {
        name: [statistics.median(run[name][i] for run in rounds) for i in (0, 1)] for name in contestants
    }
    print(f"{'':26}{'steps/s':>9}{'ratio':>7}{'moves/s':>9}{'ratio':>7}")
    for name, (_, yardstick) in contestants.items():
        figures = zip(medians[name], medians[yardstick], strict=True)
        print(f"{name:26}" + "".join(f"{rate:9,.0f}{rate / other:6.1f}×" for rate, other in figures))
    pairs = [(batch_moves_a_second(1, seed), rates(pettingzoo.env(), 1, seed)[1]) for seed in range(ROUNDS)]
    batch, single = map(statistics.median, zip(*pairs, strict=True))
    print(f"batch of 256: {batch / MOVES_A_HAND:,.0f} hands/s, {batch / single:.0f}× cassino strict")


if __name__ == "__main__":
    main()
