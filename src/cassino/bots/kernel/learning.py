"""Self-play, and the gradient steps that fit the network to it. Only training compiles these."""

import math

import numpy as np

from cassino.bots.kernel.chance import fraction
from cassino.bots.kernel.features import describe_outcome, describe_turn
from cassino.bots.kernel.jit import entry, inner
from cassino.bots.kernel.layout import QUICK_LIMIT, UNIT, WIDTH, Array, Record
from cassino.bots.kernel.machine import add, copy_record, dot, loader, lowest, scale, store, where_positive
from cassino.bots.kernel.moves import list_moves
from cassino.bots.kernel.network import WORD, forward, load_narrow, rate_moves
from cassino.bots.kernel.play import place, play, side_of
from cassino.bots.kernel.scoring import margin
from cassino.bots.kernel.simple import deal

MOST_PLAYS = 48
load_wide = loader(WIDTH)
SAMPLE = np.dtype(
    [
        ("target", np.float32),  # the points that were still to come
        ("banked", np.float32),
        ("best", np.float32),  # the value of the best move, and of the one played
        ("chosen", np.float32),
        ("seat", np.int8),
        ("count", np.uint8),
        ("features", np.int16, 103),
    ],
    align=True,
)


@inner
def _explore(work: Record, temperature: float) -> int:
    """A move drawn in proportion to exp(value / temperature)."""
    chosen, highest = 0, -math.inf
    for index in range(work.move_count):
        noisy = work.values[index] - temperature * math.log(-math.log(fraction(work)))
        if noisy > highest:
            chosen, highest = index, noisy
    return chosen


@entry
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
        deal(state, rules, work)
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


@entry
def add_gradient(network: Record, work: Record, samples: Array, picks: Array, gradient: Record) -> float:
    """Adds the gradient of the picked samples' squared error, and returns that error."""
    squared = 0.0
    for pick in picks:
        sample = samples[pick]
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


@entry
def round_weights(learner: Record, network: Record) -> None:
    """Makes the network play by the learner's weights."""
    for index in range(len(network.first)):
        network.first[index] = np.int32(np.rint(learner.first[index] * np.float32(UNIT)))
    for index in range(len(network.second)):
        network.second[index] = learner.second[index]
    store(network.bias, 0, load_narrow(learner.bias, 0))
    store(network.third, 0, load_narrow(learner.third, 0))


@entry
def adam_step(weights: Array, gradient: Array, mean: Array, variance: Array, rate: float) -> None:
    """Moves the weights against the gradient, and clears it."""
    single = np.float32
    for index in range(len(weights)):
        # The tiny term keeps an unused weight's averages from becoming subnormal, which is slow.
        slope = gradient[index] + single(1e-12)
        gradient[index] = 0
        mean[index] += single(0.1) * (slope - mean[index])
        variance[index] += single(0.002) * (slope * slope - variance[index])
        weights[index] -= single(rate) * mean[index] / (np.sqrt(variance[index]) + single(0.1))
