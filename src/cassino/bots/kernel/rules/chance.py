"""Seeded random numbers (SplitMix64), and dealing."""

import numpy as np

from cassino.bots.kernel.compiler.instructions import lowest, size
from cassino.bots.kernel.compiler.jit import inner
from cassino.bots.kernel.layout import Record
from cassino.bots.kernel.rules.duties import joined

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)


@inner
def below(work: Record, bound: int) -> int:
    work.random += _STEP
    mixed = (work.random ^ work.random >> np.uint64(30)) * _FIRST
    mixed = (mixed ^ mixed >> np.uint64(27)) * _SECOND
    return np.int64(mixed >> np.uint64(33)) * bound >> 31  # type: ignore[return-value]


@inner
def fraction(work: Record) -> float:
    """Uniform between 0 and 1, and never either."""
    return (below(work, 1 << 30) + 0.5) / (1 << 30)


@inner
def any_card(work: Record, cards: int) -> int:
    for _ in range(below(work, size(cards))):
        cards &= cards - 1
    return lowest(cards)


@inner
def shuffle_stock(state: Record, work: Record, pool: int, count: int) -> None:
    """Makes a stock of `count` cards from the pool. The rest are out of play."""
    stock = state.stock
    pooled = size(pool)
    for place in range(pooled):
        other = below(work, place + 1)
        stock[place] = stock[other]
        stock[other] = lowest(pool)
        pool &= pool - 1
    state.stock_count = count
    state.live = joined(state.hands)
    for place in range(count):
        state.live |= 1 << stock[place]
