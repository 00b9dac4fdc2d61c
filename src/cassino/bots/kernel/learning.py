"""Self-play, and the gradient steps that fit the network to it. Only training compiles these."""

import math
from ctypes import c_float, c_int16, c_int64

import numpy as np

from cassino.bots.kernel.compiler.calls import ArrayOf
from cassino.bots.kernel.compiler.instructions import (
    add,
    copy_record,
    dot,
    loader,
    lowest,
    scale,
    square_root,
    store,
    where_positive,
)
from cassino.bots.kernel.compiler.jit import entry, inner
from cassino.bots.kernel.compiler.portable_math import log
from cassino.bots.kernel.layout import QUICK_LIMIT, RULES, UNIT, WIDTH, WORK, Array, Record, record
from cassino.bots.kernel.network.features import describe_outcome, describe_turn
from cassino.bots.kernel.network.layers import LEARNER, NETWORK
from cassino.bots.kernel.network.passes import play
from cassino.bots.kernel.network.rating import WORD, forward, load_narrow, rate_moves
from cassino.bots.kernel.rules.chance import fraction
from cassino.bots.kernel.rules.dealing import deal
from cassino.bots.kernel.rules.moves import list_moves
from cassino.bots.kernel.rules.play import place, side_of
from cassino.bots.kernel.rules.scoring import margin

MOST_PLAYS = 50
_ROUNDER = np.float32(1.5 * 2**23)  # adding it and taking it away rounds to a whole number
load_wide = loader(WIDTH)
SAMPLE = record(
    "Sample",
    [
        ("target", c_float),  # the points that were still to come
        ("banked", c_float),
        ("best", c_float),  # the value of the best move, and of the one played
        ("chosen", c_float),
        ("seat", c_int16),
        ("count", c_int16),
        ("features", c_int16 * 102),
    ],
)


@inner
def _explore(work: Record, temperature: float) -> int:
    """A move drawn in proportion to exp(value / temperature)."""
    chosen, highest = 0, -math.inf
    for index in range(work.move_count):
        noisy = work.values[index] - temperature * log(-log(fraction(work)))
        if noisy > highest:
            chosen, highest = index, noisy
    return chosen


@entry(RULES, NETWORK, NETWORK, int, WORK, int, float, float, ArrayOf(SAMPLE))
def self_play(
    rules: Record,
    network: Record,
    rival: Record,
    rival_seats: int,
    work: Record,
    hands: int,
    temperature: float,
    decay: float,
    samples: Array,
) -> int:
    """Plays hands, records each move with its TD(λ) target, and returns the number of samples.

    Bit s of `rival_seats`: seat s plays the rival network's best moves, and they are not recorded.
    """
    state, after = work.state, work.after
    count = 0
    for _ in range(hands):
        deal(state, rules, work, rules.players - 1)
        first, ends_hand = count, False
        while state.live:
            list_moves(state, rules, work, QUICK_LIMIT)
            if rival_seats >> state.turn & 1:
                play(state, rules, work.moves[rate_moves(state, rules, rival, work)])
                continue
            best = rate_moves(state, rules, network, work)
            chosen = _explore(work, temperature)
            sample = samples[count]
            count += 1
            sample.seat, sample.best, sample.chosen = state.turn, work.values[best], work.values[chosen]
            copy_record(after, state)
            place(after, rules, work.moves[chosen])
            sample.banked = margin(after, rules, work, side_of(rules, state.turn))
            describe_turn(state, rules, work)
            describe_outcome(after, rules, work)
            sample.count = min(work.feature_count, len(sample.features))
            for index in range(sample.count):
                sample.features[index] = work.features[index]
            play(state, rules, work.moves[chosen])
            ends_hand = not state.live  # then nothing is to come, and there is nothing to learn
        for seat in range(rules.players):
            outcome = margin(state, rules, work, side_of(rules, seat))
            for index in range(count - 1, first - 1, -1):
                sample = samples[index]
                if sample.seat == seat:
                    sample.target = outcome - sample.banked
                    # Counting from the best move takes the cost of exploring out of the target.
                    outcome = sample.best + decay * (outcome - sample.chosen)
        count -= ends_hand
    return count


@entry(NETWORK, WORK, ArrayOf(SAMPLE), ArrayOf(c_int64), LEARNER)
def add_gradient(network: Record, work: Record, samples: Array, picks: Array, gradient: Record) -> float:
    """Adds the gradient of the picked samples' squared error, and returns that error."""
    squared = 0.0
    for pick in range(len(picks)):
        sample = samples[picks[pick]]
        work.feature_count = sample.count
        for index in range(sample.count):
            work.features[index] = sample.features[index]
        error = forward(network, work) - sample.target
        squared += error * error

        narrow = load_narrow(work.narrow, 0)
        store(gradient.third, 0, add(load_narrow(gradient.third, 0), scale(narrow, error)))
        blame = where_positive(narrow, scale(load_narrow(network.third, 0), error))
        store(gradient.bias, 0, add(load_narrow(gradient.bias, 0), blame))
        wide = work.wide
        store(wide, 0, where_positive(load_wide(wide, 0), load_wide(wide, 0)))
        for word in range(WIDTH // WORD):
            active = work.active[word]
            while active:
                unit = WORD * word + lowest(active)
                active &= active - 1
                slope = scale(blame, wide[unit])
                store(gradient.second, unit, add(load_narrow(gradient.second, unit), slope))
                wide[unit] = dot(load_narrow(network.second, unit), blame)
        wide_blame = load_wide(wide, 0)
        for index in range(work.feature_count):
            row = work.features[index]
            store(gradient.first, row, add(load_wide(gradient.first, row), wide_blame))
    return squared


@entry(LEARNER, NETWORK, vectorise=True)
def round_weights(learner: Record, network: Record) -> None:
    """Makes the network play by the learner's weights."""
    for index in range(len(network.first)):
        network.first[index] = np.int32(learner.first[index] * np.float32(UNIT) + _ROUNDER - _ROUNDER)
    for index in range(len(network.second)):
        network.second[index] = learner.second[index]
    store(network.bias, 0, load_narrow(learner.bias, 0))
    store(network.third, 0, load_narrow(learner.third, 0))


@entry(*[ArrayOf(c_float)] * 4, float, vectorise=True)
def adam_step(weights: Array, gradient: Array, mean: Array, variance: Array, rate: float) -> None:
    """Moves the weights against the gradient, and clears it."""
    single = np.float32
    for index in range(len(weights)):
        # The tiny term keeps an unused weight's averages from becoming subnormal, which is slow.
        slope = gradient[index] + single(1e-12)
        gradient[index] = 0
        mean[index] += single(0.1) * (slope - mean[index])
        variance[index] += single(0.002) * (slope * slope - variance[index])
        weights[index] -= single(rate) * mean[index] / (square_root(variance[index]) + single(0.1))
