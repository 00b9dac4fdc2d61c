import math
import random
from ctypes import c_double

import pytest

from cassino.bots.kernel.compiler.calls import ArrayOf
from cassino.bots.kernel.compiler.jit import entry
from cassino.bots.kernel.compiler.portable_math import exp, log


@entry(float, float, ArrayOf(c_double))
def both(power, number, results):
    results[0], results[1] = exp(power), log(number)


def exp_and_log(power, number):
    results = (c_double * 2)()
    both(power, number, results)
    return tuple(results)


def test_they_agree_with_the_system_library():
    rng = random.Random(1)
    for _ in range(5000):
        power = rng.uniform(-1, 1) * rng.choice([1e-9, 1, 30, 700])
        number = math.exp(power)
        assert exp_and_log(power, number) == pytest.approx((number, math.log(number)), rel=2e-15, abs=0)


def test_their_edges():
    assert exp_and_log(0.0, 1.0) == (1, 0)
    assert exp_and_log(-math.inf, 0.0) == exp_and_log(-800.0, 1e-310) == (0, -math.inf)
    assert exp_and_log(800.0, 1.0)[0] == math.inf
    assert math.isnan(exp_and_log(math.nan, 1.0)[0])
