"""Trains the networks by self-play and TD(λ). The same seed and start give the same weights."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from cassino.bots.kernel import learning
from cassino.bots.kernel.layout import RULES, WIDTH, Array, Record, blank
from cassino.bots.kernel.network.layers import LEARNER, NETWORK
from cassino.bots.kernel.network.rows import TRAIT
from cassino.bots.packing import workspace
from cassino.bots.training.courses import COURSES, GOING_ON, NEW_TRAITS, Course, games_of
from cassino.bots.traits import TRAITS
from cassino.bots.weights import Weights

BATCH_HANDS = 500
ROUND_BATCHES = 4  # played with the same weights, then learned from together
STEP_SAMPLES = 1024
TABLE_HANDS = 25  # played under one set of rules
_SAMPLE = np.dtype(learning.SAMPLE)


class Task(NamedTuple):
    """A network's course, and what it is restricted to."""

    name: str
    course: Course
    traits: frozenset[int] | None = None  # only these traits' rows are learned, from the games that have one
    rival: bytes | None = None  # a frozen network that plays the other side
    game: bytes | None = None  # the only rules to play


class Batch(NamedTuple):
    task: Task
    network: bytes
    hands: int
    seed: int


Map = Callable[[Callable[[Batch], Array], Sequence[Batch]], Iterable[Array]]
Report = Callable[[str], object]


def _unpacked(kind: Record, content: bytes) -> Record:
    record = blank(kind)
    memoryview(record).cast("B")[:] = content
    return record


def play_batch(batch: Batch) -> Array:
    """The samples from one batch of self-play."""
    random, task = Random(batch.seed), batch.task
    network = _unpacked(NETWORK, batch.network)
    rival = _unpacked(NETWORK, task.rival) if task.rival else network
    games = [_unpacked(RULES, task.game)] if task.game else games_of(task.name, task.traits)
    samples = np.zeros(batch.hands * learning.MOST_PLAYS, _SAMPLE)
    straying = task.course.temperature, task.course.trace_decay
    count = 0
    for played in range(0, batch.hands, TABLE_HANDS):
        rules, work = random.choice(games), workspace(random.getrandbits(64))
        hands = min(TABLE_HANDS, batch.hands - played)
        seats = random.choice([0b0101, 0b1010]) if task.rival else 0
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
    task: Task, start: Array, random: np.random.Generator, map: Map = map, report: Report | None = None
) -> Array:
    """The weights after learning from about so many hands against themselves, or against a frozen rival."""
    course = task.course
    learner, weights = _learner(start)
    network = as_network(weights)
    gradient, slopes = _learner()
    moments = np.zeros_like(weights), np.full_like(weights, 100)
    trait_rows = [slice((TRAIT + trait) * WIDTH, (TRAIT + trait + 1) * WIDTH) for trait in task.traits or ()]
    learned = [[each[part] for each in (weights, slopes, *moments)] for part in trait_rows or [slice(None)]]
    rounds = -(-course.hands // (BATCH_HANDS * ROUND_BATCHES))
    batch_hands = -(-course.hands // (rounds * ROUND_BATCHES))
    for done in range(rounds):
        seeds, playing = random.integers(1 << 62, size=ROUND_BATCHES).tolist(), bytes(network)
        batches = map(play_batch, [Batch(task, playing, batch_hands, seed) for seed in seeds])
        # Joined as bytes, which NumPy copies many times faster than it does records.
        samples = np.concatenate([batch.view(np.uint8) for batch in batches]).view(_SAMPLE)
        order = random.permutation(len(samples))
        work = workspace()
        work.base[:] = [0] * len(work.base)  # a sample lists all of its features
        rate = course.learning_rate * (1 - done / rounds)
        error = 0.0
        for first in range(0, len(order), STEP_SAMPLES):
            picks = order[first : first + STEP_SAMPLES]
            error += learning.add_gradient(network, work, samples, picks, gradient)
            for part in learned:
                learning.adam_step(*part, rate)
            learning.round_weights(learner, network)
        if report and (done + 1) * 20 // rounds > done * 20 // rounds:
            report(f"{task.name}: {(done + 1) / rounds:4.0%}, mean squared error {error / len(order):.3f}")
    return weights


def train(
    seed: int = 1,
    scale: float = 1.0,
    map: Map = map,
    report: Report | None = None,
    start: Weights | None = None,
    names: Iterable[str] = COURSES,
    new_rules_only: bool = False,
) -> dict[str, Array]:
    """The named networks' weights, going on from those of `start` where it has them.

    With `new_rules_only` those learn just the traits that `start` lacks, and play all other games as before.
    `scale` multiplies the self-play, and `map` may share it out in any way.
    """
    networks: dict[str, Array] = {}
    for name in names:
        course, traits = COURSES[name], None
        random = np.random.default_rng([seed % 2**64, list(COURSES).index(name)])
        if not start or name not in start.names:
            weights = networks[course.start] if course.start in networks else first_weights(random)
        elif new_rules_only:
            weights, course = np.array(start.unrounded(name), np.float32), NEW_TRAITS
            traits = frozenset(place for place, trait in enumerate(TRAITS) if trait not in start.traits)
        else:
            weights, rate = start.unrounded(name), GOING_ON * course.learning_rate
            course = course._replace(hands=course.further or course.hands, learning_rate=rate)
        task = Task(name, course._replace(hands=max(int(course.hands * scale), 1)), traits)
        networks[name] = run_course(task, weights, random, map, report) if games_of(name, traits) else weights
    return networks
