"""Trains the networks by self-play and TD(λ). The same seed and start give the same weights."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from cassino.bots.kernel import learning
from cassino.bots.kernel.layout import Array, Record, blank
from cassino.bots.kernel.network.layers import LEARNER, NETWORK
from cassino.bots.packed_rules import pack_rules
from cassino.bots.packing import workspace
from cassino.bots.weights import Weights, families
from cassino.core.errors import InvalidRules
from cassino.core.rules.endings import ScoreSoFar
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.switches import SWITCHES, Rules


class Course(NamedTuple):
    """How one network is trained."""

    hands: int
    start: str | None = None  # the network that it begins as if there are no weights to go on from
    further: int | None = None  # the hands for weights that have learned their game already, if fewer do
    learning_rate: float = 1.3e-3  # at first; it falls evenly to nothing
    trace_decay: float = 0.4
    temperature: float = 0.06  # points; how far self-play strays from the best move


COURSES = {
    "forced_two": Course(8_000_000, further=3_000_000),
    "free_two": Course(2_500_000),
    "forced_more": Course(3_000_000, "forced_two", further=2_000_000),
    "free_more": Course(1_000_000, "free_two"),
    "classic_two": Course(5_000_000, "free_two", further=2_000_000),
    "lowest_two": Course(2_000_000, learning_rate=2e-3),
    "lowest_more": Course(700_000, "lowest_two"),
}
GOING_ON = 0.4  # of the learning rate, for weights that have learned their game already
BATCH_HANDS = 500
ROUND_BATCHES = 4  # played with the same weights, then learned from together
STEP_SAMPLES = 1024
HOUSE_RULES = 0.2  # the share of games with switches changed at random
TABLE_HANDS = 25  # played under one set of rules
_SAMPLE = np.dtype(learning.SAMPLE)


class Batch(NamedTuple):
    name: str
    course: Course
    network: bytes
    hands: int
    seed: int
    rival: bytes | None = None  # a frozen network that plays the other side


Map = Callable[[Callable[[Batch], Array], Sequence[Batch]], Iterable[Array]]


@cache
def _games(course: str) -> list[Record]:
    """A fixed sample of the rules and tables that a course's network is for."""
    random = Random(course)
    tables = [(2, False)] if course.endswith("two") else [(3, False), (4, True), (4, True), (4, False)]
    presets = [Rules.preset(name) for name in PRESETS] + 2 * [Rules.preset("classic", sweeps="every")]
    presets += 4 * [Rules()]
    presets = [rules for rules in presets if course in families(rules, tables[0][0])]
    games: list[Record] = []
    while len(games) < 400:
        rules, (players, partnerships) = random.choice(presets), random.choice(tables)
        if random.random() < HOUSE_RULES:
            changes = {switch: random.choice(SWITCHES[switch]) for switch in random.sample([*SWITCHES], 8)}
            try:
                rules = Rules.preset("strict", **rules.switches() | changes)
            except InvalidRules:
                continue
        if course in families(rules, players):
            # A limit on sweeps has been reached in about half of a game's hands.
            totals = (random.choice([0, rules.target - 1]),) * (2 if partnerships else players)
            games.append(pack_rules(rules, players, partnerships, began=ScoreSoFar(totals)))
    return games


def _unpacked(network: bytes) -> Record:
    record = blank(NETWORK)
    memoryview(record).cast("B")[:] = network
    return record


def play_batch(batch: Batch) -> Array:
    """The samples from one batch of self-play."""
    random = Random(batch.seed)
    network = _unpacked(batch.network)
    rival = _unpacked(batch.rival) if batch.rival else network
    samples = np.zeros(batch.hands * learning.MOST_PLAYS, _SAMPLE)
    straying = batch.course.temperature, batch.course.trace_decay
    count = 0
    for played in range(0, batch.hands, TABLE_HANDS):
        rules = random.choice(_games(batch.name))
        work = workspace(random.getrandbits(64))
        hands = min(TABLE_HANDS, batch.hands - played)
        seats = random.choice([0b0101, 0b1010]) if batch.rival else 0
        count += learning.self_play(rules, network, rival, seats, work, hands, *straying, samples[count:])
    return samples[:count]


def _learner(weights: Array = 0) -> tuple[Record, Array]:
    """A learner with these weights, and the same memory as one flat array."""
    learner = blank(LEARNER)
    flat = np.frombuffer(learner, np.float32)
    flat[:] = weights
    return learner, flat


def as_network(weights: Array) -> Record:
    network = blank(NETWORK)
    learning.round_weights(_learner(weights)[0], network)
    return network


def first_weights(random: np.random.Generator) -> Array:
    learner, weights = _learner()
    for layer, spread in ("first", 0.04), ("second", 0.12), ("third", 0.1):
        getattr(learner, layer)[:] = random.normal(0, spread, len(getattr(learner, layer)))
    return weights


def run_course(
    name: str,
    course: Course,
    start: Array,
    random: np.random.Generator,
    map: Map = map,
    report: Callable[[str], object] | None = None,
    rival: Record | None = None,
) -> Array:
    """The weights after learning from about so many hands against themselves, or against a frozen rival."""
    learner, weights = _learner(start)
    network = as_network(weights)
    gradient, slopes = _learner()
    mean, variance = np.zeros_like(weights), np.full_like(weights, 100)
    rounds = -(-course.hands // (BATCH_HANDS * ROUND_BATCHES))
    batch_hands = -(-course.hands // (rounds * ROUND_BATCHES))
    for done in range(rounds):
        seeds = random.integers(1 << 62, size=ROUND_BATCHES).tolist()
        playing, frozen = bytes(network), rival and bytes(rival)
        batches = [Batch(name, course, playing, batch_hands, seed, frozen) for seed in seeds]
        # Joined as bytes, which NumPy copies many times faster than it does records.
        parts = [part.view(np.uint8) for part in map(play_batch, batches)]
        samples = np.concatenate(parts).view(_SAMPLE)
        order = random.permutation(len(samples))
        work = workspace()
        work.base[:] = [0] * len(work.base)  # a sample lists all of its features
        rate = course.learning_rate * (1 - done / rounds)
        error = 0.0
        for first in range(0, len(order), STEP_SAMPLES):
            picks = order[first : first + STEP_SAMPLES]
            error += learning.add_gradient(network, work, samples, picks, gradient)
            learning.adam_step(weights, slopes, mean, variance, rate)
            learning.round_weights(learner, network)
        if report and (done + 1) * 20 // rounds > done * 20 // rounds:
            report(f"{name}: {(done + 1) / rounds:4.0%}, mean squared error {error / len(order):.3f}")
    return weights


def train(
    seed: int = 1,
    scale: float = 1.0,
    map: Map = map,
    report: Callable[[str], object] | None = None,
    start: Weights | None = None,
    names: Iterable[str] = COURSES,
) -> dict[str, Array]:
    """The named networks' weights, going on from those of `start` where it has them.

    `scale` multiplies the self-play, and `map` may share it out in any way.
    """
    networks: dict[str, Array] = {}
    for name in names:
        course = COURSES[name]
        random = np.random.default_rng([seed % 2**64, list(COURSES).index(name)])
        if start and name in start.names:
            weights = start.unrounded(name)
            course = course._replace(
                hands=course.further or course.hands, learning_rate=GOING_ON * course.learning_rate
            )
        else:
            weights = networks[course.start] if course.start in networks else first_weights(random)
        course = course._replace(hands=max(int(course.hands * scale), 1))
        networks[name] = run_course(name, course, weights, random, map, report)
    return networks
