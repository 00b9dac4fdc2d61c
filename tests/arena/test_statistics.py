import math
import random

import pytest

from cassino.arena.results.statistics import per_hand, share, student_t


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (4, 2.776), (5, 2.571), (10, 2.228), (499, 1.965)])
def test_student_t_matches_the_tables(freedom, t):
    assert student_t(freedom) == pytest.approx(t, abs=0.001)


def test_equal_lengths_give_the_plain_t_interval():
    margin = per_hand([2, 4, 6, 8], [2, 2, 2, 2])
    assert (margin.mean, margin.error) == pytest.approx((2.5, 3.182446 * math.sqrt(5 / 3) / 2))
    assert str(margin) == "+2.50 ± 2.05"


def test_one_deal_claims_nothing():
    margin = per_hand([6], [2])
    assert str(margin) == "+3.00 ± ∞"
    assert margin.to_json() == {"mean": 3, "low": None, "high": None}


def test_winning_every_game_still_leaves_doubt():
    rate = share([1.0] * 10)
    assert (rate.low, rate.high) == pytest.approx((0.7225, 1), abs=1e-4)


def test_the_intervals_hold_the_truth_nineteen_times_in_twenty():
    rng, margins, rates = random.Random(1), 0, 0
    for _ in range(2000):
        hands = [rng.randint(4, 12) for _ in range(30)]
        margin = per_hand([rng.gauss(1.5 * count, 4 * math.sqrt(count)) for count in hands], hands)
        rate = share(rng.choices([0, 0.5, 1], [0.1, 0.5, 0.4], k=30))
        margins += margin.low <= 1.5 <= margin.high
        rates += rate.low <= 0.65 <= rate.high
    assert (margins / 2000, rates / 2000) == pytest.approx((0.95, 0.95), abs=0.015)
