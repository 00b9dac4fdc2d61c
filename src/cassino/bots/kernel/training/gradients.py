"""The gradient steps that fit a network's layers to samples."""

from ctypes import c_float, c_int64

import numpy as np

from cassino.bots.kernel.compiler.calls import ArrayOf
from cassino.bots.kernel.compiler.instructions import (
    add,
    dot,
    loader,
    lowest,
    scale,
    square_root,
    store,
    where_positive,
)
from cassino.bots.kernel.compiler.jit import entry, inner
from cassino.bots.kernel.layout import UNIT, WIDTH, WORK, Array, Record
from cassino.bots.kernel.network.layers import LAYERS, LEARNER
from cassino.bots.kernel.network.rating import WORD, forward, load_narrow
from cassino.bots.kernel.training.samples import SAMPLE

_ROUNDER = np.float32(1.5 * 2**23)  # adding it and taking it away rounds to a whole number
load_wide = loader(WIDTH)


@inner
def _error(layers: Record, work: Record, sample: Record) -> float:
    work.feature_count = sample.count
    for index in range(sample.count):
        work.features[index] = sample.features[index]
    return forward(layers, work) - sample.target


@inner
def _backward(layers: Record, work: Record, error: float, gradient: Record) -> None:
    narrow = load_narrow(work.narrow, 0)
    store(gradient.third, 0, add(load_narrow(gradient.third, 0), scale(narrow, error)))
    blame = where_positive(narrow, scale(load_narrow(layers.third, 0), error))
    store(gradient.bias, 0, add(load_narrow(gradient.bias, 0), blame))
    wide = work.wide
    store(wide, 0, where_positive(load_wide(wide, 0), load_wide(wide, 0)))
    for word in range(WIDTH // WORD):
        active = work.active[word]
        while active:
            unit = WORD * word + lowest(active)
            active &= active - 1
            store(gradient.second, unit, add(load_narrow(gradient.second, unit), scale(blame, wide[unit])))
            wide[unit] = dot(load_narrow(layers.second, unit), blame)
    wide_blame = load_wide(wide, 0)
    for index in range(work.feature_count):
        row = work.features[index]
        store(gradient.first, row, add(load_wide(gradient.first, row), wide_blame))


@entry(LAYERS, WORK, ArrayOf(SAMPLE), ArrayOf(c_int64), float, LEARNER)
def add_gradient(
    layers: Record, work: Record, samples: Array, turns: Array, forgiven: float, gradient: Record
) -> float:
    """Adds the gradient of the squared error in the turns that start at these samples, and returns that error.

    An error that all of a turn's moves share changes no choice, so a share of it is `forgiven`.
    """
    squared = 0.0
    for turn in range(len(turns)):
        first, rivals = turns[turn], samples[turns[turn]].rivals
        shared = 0.0
        for index in range(first, first + rivals if forgiven else first):
            shared += forgiven * _error(layers, work, samples[index]) / rivals
        for index in range(first, first + rivals):
            error = _error(layers, work, samples[index]) - shared
            squared += error * error
            _backward(layers, work, error, gradient)
    return squared


@entry(LEARNER, LAYERS, vectorise=True)
def round_weights(learner: Record, layers: Record) -> None:
    """Makes the layers play by the learner's weights."""
    for index in range(len(layers.first)):
        layers.first[index] = np.int32(learner.first[index] * np.float32(UNIT) + _ROUNDER - _ROUNDER)
    for index in range(len(layers.second)):
        layers.second[index] = learner.second[index]
    store(layers.bias, 0, load_narrow(learner.bias, 0))
    store(layers.third, 0, load_narrow(learner.third, 0))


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
