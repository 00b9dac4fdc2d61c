"""Trains the networks on their own play. The same seed and start give the same weights."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from cassino.bots.kernel.layout import FRAME, LATE_CARDS, RULES, WIDTH, Array, Record, array_of, blank
from cassino.bots.kernel.network import rows
from cassino.bots.kernel.network.layers import LEARNER, NETWORK
from cassino.bots.kernel.training import gradients, samples
from cassino.bots.packing import workspace
from cassino.bots.training.courses import (
    COURSES,
    GOING_ON,
    LATE_COURSES,
    NEW_TRAITS,
    Course,
    LateCourse,
    games_of,
)
from cassino.bots.traits import TRAITS
from cassino.bots.weights import LATE, Weights

BATCH_HANDS = 500
ROUND_BATCHES = 4  # played with the same weights, then learned from together
STEP_SAMPLES = 1024
TABLE_HANDS = 25  # played under one set of rules
_SAMPLE = np.dtype(samples.SAMPLE)


class Task(NamedTuple):
    """A network's course, and what it is restricted to."""

    name: str
    course: Course | LateCourse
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
    random, task, course = Random(batch.seed), batch.task, batch.task.course
    network = _unpacked(NETWORK, batch.network)
    rival = _unpacked(NETWORK, task.rival) if task.rival else network
    games = [_unpacked(RULES, task.game)] if task.game else games_of(task.name, task.traits)
    found = np.empty(batch.hands * samples.MOST_PLAYS * samples.MOST_COMPARED, _SAMPLE)
    count = 0
    for played in range(0, batch.hands, TABLE_HANDS):
        rules, work = random.choice(games), workspace(random.getrandbits(64))
        hands = min(TABLE_HANDS, batch.hands - played)
        if isinstance(course, LateCourse):
            lesson = samples.LESSON(course.temperature, course.horizon, course.trace_decay, course.every_turn)
            frames = array_of(FRAME, 1 + course.solved * (rules.players == 2))()
            count += samples.study_endings(rules, network, lesson, work, hands, frames, found[count:])
        else:
            seats = random.choice([0b010101, 0b101010]) if task.rival else 0
            straying = course.temperature, course.trace_decay
            count += samples.self_play(rules, network, rival, seats, work, hands, *straying, found[count:])
    return found[:count]


def _learner(weights: Array = 0) -> tuple[Record, Array]:
    """A learner with these weights, and the same memory as one flat array."""
    learner = blank(LEARNER)
    flat = np.frombuffer(learner, np.float32)
    flat[:] = weights
    return learner, flat


def as_network(weights: Array, late: Array = None) -> Record:
    network = blank(NETWORK)
    gradients.round_weights(_learner(weights)[0], network.main)
    if late is not None:
        network.has_late = True
        gradients.round_weights(_learner(late)[0], network.late)
    return network


def first_weights(random: np.random.Generator) -> Array:
    learner, weights = _learner()
    for layer, spread in ("first", 0.04), ("second", 0.12), ("third", 0.1):
        getattr(learner, layer)[:] = random.normal(0, spread, len(getattr(learner, layer)))
    weights[rows.LATE * WIDTH : rows.TRAIT * WIDTH] = 0
    return weights


def run_course(
    task: Task, start: Array, random: np.random.Generator, map: Map = map, report: Report | None = None
) -> Array:
    """The weights that are learned from `start`. In a late course, `start` goes on playing the earlier plays."""
    course = task.course
    is_late = isinstance(course, LateCourse) and not course.every_turn
    forgiven, passes = (course.forgiven, course.passes) if isinstance(course, LateCourse) else (0.0, 1)
    learner, weights = _learner(start)
    network = as_network(start, start if is_late else None)
    layers = network.late if is_late else network.main
    gradient, slopes = _learner()
    state = weights, slopes, np.zeros_like(weights), np.full_like(weights, 100)
    if task.traits is None:
        edges = 0, rows.LATE * WIDTH, rows.TRAIT * WIDTH, len(weights)
        parts = [tuple(each[start:stop] for each in state) for start, stop in pairwise(edges)]
    else:
        starts = [(rows.TRAIT + trait) * WIDTH for trait in task.traits]
        parts = [tuple(each[at : at + WIDTH] for each in state) for at in starts]  # type: ignore[misc]
    rounds = -(-course.hands // (BATCH_HANDS * ROUND_BATCHES))
    batch_hands = -(-course.hands // (rounds * ROUND_BATCHES))
    for done in range(rounds):
        seeds, playing = random.integers(1 << 62, size=ROUND_BATCHES).tolist(), bytes(network)
        batches = map(play_batch, [Batch(task, playing, batch_hands, seed) for seed in seeds])
        # Joined as bytes, which NumPy copies many times faster than it does records.
        found = np.concatenate([batch.view(np.uint8) for batch in batches]).view(_SAMPLE)
        turns = np.flatnonzero(found["rivals"])
        order = np.concatenate([random.permutation(turns) for _ in range(passes)])
        work = workspace()
        work.base[:] = [0] * len(work.base)  # a sample lists all of its features
        error = 0.0
        for step in np.array_split(order, -(-passes * len(found) // STEP_SAMPLES)):
            error += gradients.add_gradient(layers, work, found, step, forgiven, gradient)
            for place, part in enumerate(parts):
                haste = 8 if is_late and place == 1 else 1  # the late rows start from nothing
                gradients.adam_step(*part, haste * course.learning_rate * (1 - done / rounds))
            gradients.round_weights(learner, layers)
        if report and (done + 1) * 20 // rounds > done * 20 // rounds:
            name, mean = task.name + LATE * is_late, error / passes / len(found)
            report(f"{name}: {(done + 1) / rounds:4.0%}, mean squared error {mean:.3f}")
    return weights


def train(
    seed: int = 1,
    scale: float = 1.0,
    map: Map = map,
    report: Report | None = None,
    start: Weights | None = None,
    names: Iterable[str] = COURSES,
    keep_levels: bool = False,
) -> dict[str, Array]:
    """The named networks' weights and their late ones, going on from those of `start` where it has them.

    With `keep_levels`, those of `start` learn only traits that are new to them, and play other games as before.
    `scale` multiplies the self-play, and `map` may share it out in any way.
    """

    def run(task: Task, weights: Array) -> Array:
        course = task.course._replace(hands=max(int(task.course.hands * scale), 1))
        stream = [seed % 2**64, list(COURSES).index(task.name), isinstance(course, LateCourse)]
        return run_course(task._replace(course=course), weights, np.random.default_rng(stream), map, report)

    networks: dict[str, Array] = {}
    for name in names:
        course = COURSES[name]
        if not start or name not in start.names:
            random = np.random.default_rng([seed % 2**64, list(COURSES).index(name), 2])
            weights = networks[course.start] if course.start in networks else first_weights(random)
            networks[name] = run(Task(name, course), weights)
        elif keep_levels:
            new = frozenset(place for place, trait in enumerate(TRAITS) if trait not in start.traits)
            weights = np.array(start.unrounded(name), np.float32)
            networks[name] = run(Task(name, NEW_TRAITS, new), weights) if games_of(name, new) else weights
        else:
            rate = GOING_ON * course.learning_rate
            course = course._replace(hands=course.further or course.hands, learning_rate=rate)
            networks[name] = run(Task(name, course), start.unrounded(name))
        if name in LATE_COURSES:
            networks[name + LATE] = run(Task(name, LATE_COURSES[name]), networks[name])
    return networks
