"""Trains the networks from nothing, by self-play and TD(λ). The same seed gives the same weights."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from cassino.bots.kernel import learning
from cassino.bots.kernel.layout import NETWORK, Array, Record, blank
from cassino.bots.packing import pack_rules, workspace
from cassino.bots.weights import as_network, families
from cassino.core.errors import InvalidRules
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.switches import SWITCHES, Rules


class Course(NamedTuple):
    """How one network is trained."""

    hands: int
    start: str | None = None  # the network that it begins as; with none, random weights
    learning_rate: float = 1.3e-3  # at first; it falls evenly to nothing
    trace_decay: float = 0.4


COURSES = {
    "forced_two": Course(6_000_000, learning_rate=3e-3, trace_decay=0.6),
    "free_two": Course(10_000_000),
    "forced_more": Course(3_000_000, "forced_two"),
    "free_more": Course(1_500_000, "free_two"),
    "classic_two": Course(10_000_000, "free_two"),
}
BATCH_HANDS = 500
ROUND_BATCHES = 4  # played with the same weights, then learned from together
STEP_SAMPLES = 1024
TEMPERATURE = 0.06  # points; how far self-play strays from the best move
HOUSE_RULES = 0.2  # the share of games with switches changed at random
TABLE_HANDS = 25  # played under one set of rules


class Batch(NamedTuple):
    course: str
    weights: Array
    hands: int
    seed: int


Map = Callable[[Callable[[Batch], Array], Sequence[Batch]], Iterable[Array]]


@cache
def _games(course: str) -> list[Record]:
    """A fixed sample of the rules and tables that a course's network is for."""
    random = Random(course)
    tables = [(2, False)] if course.endswith("two") else [(3, False), (4, True), (4, True), (4, False)]
    presets = [Rules.preset(name) for name in PRESETS] + 2 * [Rules.preset("classic", sweeps="every")]
    presets = [rules for rules in presets if course in families(rules, tables[0][0])]
    games: list[Record] = []
    while len(games) < 400:
        rules, (players, partnerships) = random.choice(presets), random.choice(tables)
        if random.random() < HOUSE_RULES:
            changes = {switch: random.choice(SWITCHES[switch]) for switch in random.sample([*SWITCHES], 6)}
            try:
                rules = Rules.preset("strict", **rules.switches() | changes)
            except InvalidRules:
                continue
        if course in families(rules, players):
            games.append(pack_rules(rules, players, partnerships))
    return games


def play_batch(batch: Batch) -> Array:
    """The samples from one batch of self-play."""
    random = Random(batch.seed)
    network = as_network(batch.weights)
    samples = np.zeros(batch.hands * learning.MOST_PLAYS, learning.SAMPLE)
    decay = COURSES[batch.course].trace_decay
    count = 0
    for played in range(0, batch.hands, TABLE_HANDS):
        rules = random.choice(_games(batch.course))
        work = workspace(random.getrandbits(64))
        hands = min(TABLE_HANDS, batch.hands - played)
        count += learning.self_play(rules, network, work, hands, TEMPERATURE, decay, samples[count:])
    return samples[:count]


def _with_flat_view(network: Record) -> tuple[Record, Array]:
    return network, np.frombuffer(network, np.float32)


def first_weights(random: np.random.Generator) -> Array:
    network, weights = _with_flat_view(blank(NETWORK))
    for layer, spread in ("first", 0.04), ("second", 0.12), ("third", 0.1):
        getattr(network, layer)[:] = random.normal(0, spread, len(getattr(network, layer)))
    return weights


def run_course(
    course: str,
    start: Array,
    hands: int,
    random: np.random.Generator,
    map: Map = map,
    report: Callable[[str], object] | None = None,
) -> Array:
    """The weights after learning from about this many hands."""
    network, weights = _with_flat_view(as_network(start))
    gradient, slopes = _with_flat_view(blank(NETWORK))
    mean, variance = np.zeros_like(weights), np.full_like(weights, 100)
    rounds = -(-hands // (BATCH_HANDS * ROUND_BATCHES))
    batch_hands = -(-hands // (rounds * ROUND_BATCHES))
    for done in range(rounds):
        seeds = random.integers(1 << 62, size=ROUND_BATCHES).tolist()
        batches = [Batch(course, weights, batch_hands, seed) for seed in seeds]
        # Joined as bytes, which NumPy copies many times faster than it does records.
        parts = [part.view(np.uint8) for part in map(play_batch, batches)]
        samples = np.concatenate(parts).view(learning.SAMPLE)
        order = random.permutation(len(samples))
        work = workspace()
        work.base[:] = [0] * len(work.base)  # a sample lists all of its features
        rate = COURSES[course].learning_rate * (1 - done / rounds)
        error = 0.0
        for first in range(0, len(order), STEP_SAMPLES):
            picks = order[first : first + STEP_SAMPLES]
            error += learning.add_gradient(network, work, samples, picks, gradient)
            learning.adam_step(weights, slopes, mean, variance, rate)
        if report and (done + 1) * 20 // rounds > done * 20 // rounds:
            report(f"{course}: {(done + 1) / rounds:4.0%}, mean squared error {error / len(order):.3f}")
    return weights


def train(
    seed: int = 1, scale: float = 1.0, map: Map = map, report: Callable[[str], object] | None = None
) -> dict[str, Array]:
    """Every network's weights. `scale` multiplies the self-play, and `map` may share it out in any way."""
    networks: dict[str, Array] = {}
    for number, (name, course) in enumerate(COURSES.items()):
        random = np.random.default_rng([seed % 2**64, number])
        start = networks[course.start] if course.start else first_weights(random)
        networks[name] = run_course(name, start, max(int(course.hands * scale), 1), random, map, report)
    return networks
