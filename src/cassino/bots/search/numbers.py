"""The search's arithmetic. Sums are exact, so that every version of Python gets the same result."""

import math
from collections.abc import Sequence
from operator import mul, sub


def highest(values: Sequence[float]) -> int:
    """The place of the first of the highest values."""
    return values.index(max(values))


def ranking(values: Sequence[float]) -> list[int]:
    """The places of the values from highest to lowest. Equal ones keep their order."""
    return sorted(range(len(values)), key=values.__getitem__, reverse=True)


def variance(values: Sequence[float]) -> float:
    mean = math.fsum(values) / len(values)
    deviations = [value - mean for value in values]
    return math.fsum(map(mul, deviations, deviations)) / len(values)


def paired_variance(one: Sequence[float], other: Sequence[float]) -> float:
    return variance([*map(sub, one, other)])
