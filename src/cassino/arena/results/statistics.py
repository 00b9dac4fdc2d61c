"""Means with 95% intervals. The unit of sampling is always the deal, never the single game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

_Z = 1.959963984540054
_T_FOR_FEW = {1: 12.706205, 2: 4.302653, 3: 3.182446, 4: 2.776445}


@dataclass(frozen=True)
class Estimate:
    """A measured mean and its 95% interval."""

    mean: float
    low: float
    high: float

    @property
    def error(self) -> float:
        """Half the interval's width: infinite where there was only one deal to go by."""
        return (self.high - self.low) / 2

    def to_json(self) -> dict[str, float | None]:
        fields = {"mean": self.mean, "low": self.low, "high": self.high}
        return {name: value if math.isfinite(value) else None for name, value in fields.items()}

    def __str__(self) -> str:
        return f"{self.mean:+z.2f} ± " + (f"{self.error:.2f}" if math.isfinite(self.error) else "∞")


def student_t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to three decimals (Cornish-Fisher expansion)."""
    if freedom in _T_FOR_FEW:
        return _T_FOR_FEW[freedom]
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))


def per_hand(points: Sequence[float], hands: Sequence[int]) -> Estimate:
    """Points a hand, from each deal's points and its number of hands.

    Whole games differ in length, so this is a ratio of sums. With equal lengths it is the plain t interval.
    """
    deals = len(points)
    mean = math.fsum(points) / sum(hands)
    if deals < 2:
        return Estimate(mean, -math.inf, math.inf)
    variance = math.fsum((p - mean * h) ** 2 for p, h in zip(points, hands, strict=True)) / (deals - 1)
    error = student_t(deals - 1) * math.sqrt(variance * deals) / sum(hands)
    return Estimate(mean, mean - error, mean + error)


def share(scores: Sequence[float]) -> Estimate:
    """The mean of each deal's share of games won, with a Wilson interval.

    A deal's two games are not independent, so the interval is that of as many coin flips as would give the
    variance seen. Where no variance was seen, a deal counts as one flip.
    """
    deals = len(scores)
    mean = math.fsum(scores) / deals
    spread = math.fsum((score - mean) ** 2 for score in scores)
    z, flips = _Z, float(deals)
    if spread > 1e-9:
        z, flips = student_t(deals - 1), mean * (1 - mean) * deals * (deals - 1) / spread
    centre = (mean + z * z / (2 * flips)) / (1 + z * z / flips)
    error = z * math.sqrt(mean * (1 - mean) / flips + (z / (2 * flips)) ** 2) / (1 + z * z / flips)
    return Estimate(mean, max(0.0, min(mean, centre - error)), min(1.0, max(mean, centre + error)))
