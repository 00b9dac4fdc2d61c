"""Luck, measured where it strikes: each deal and draw, against the others that were as likely.

The worth of the cards that came, less the mean worth of those that could have come, averages nil whatever
the players do and however rough the measure of worth. So bad play is never blamed on the cards.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from cassino.bots import analysis
from cassino.core.cards.pack import mask_of
from cassino.core.game.hand import Hand
from cassino.core.hand.position import Position
from cassino.core.hand.shuffle import Setup, deal

SAMPLES = 400  # shuffles of the stock in which a draw is weighed
SAMPLES_A_DEAL = 4  # for each of the other deals that the real one is weighed against


class Stroke(NamedTuple):
    """One deal or draw, and the margin that it brought each side."""

    after: int | None  # the entry of the history that it followed; None for the first deal
    cards: int  # those that came to the hands
    margins: tuple[float, ...]


def strokes_of(hand: Hand, setup: Setup, samples: int = SAMPLES) -> Iterator[Stroke]:
    """Every deal and draw. A hand that was set up, not dealt, has no luck in how it began."""
    random = Random(repr(hand.start.to_json()))
    if hand.shuffle:
        yield Stroke(None, _held(hand.start), _luck_of_deal(hand.start, setup, samples, random))
    positions = (*hand.positions, hand.position)
    for index, (before, now) in enumerate(pairwise(positions)):
        if (fresh := _held(now) & ~_held(before)) and not now.is_over:
            # A whole deal changes more than one card does, and so needs more samples.
            worths = analysis.weigh(
                now, fresh, samples * math.isqrt(fresh.bit_count()), seed=random.getrandbits(64)
            )
            yield Stroke(index, fresh, _difference(*worths))


def luck_of(strokes: Sequence[Stroke], side: int) -> float:
    return math.fsum(stroke.margins[side] for stroke in strokes)


def _held(position: Position) -> int:
    return sum(map(mask_of, position.hands))


def _luck_of_deal(start: Position, setup: Setup, samples: int, random: Random) -> tuple[float, ...]:
    def worth(position: Position, samples: int) -> tuple[float, ...]:
        return analysis.weigh(position, 0, samples, seed=random.getrandbits(64)).as_drawn

    deals = [deal(setup, f"{random.getrandbits(64)}") for _ in range(max(samples // 2, 1))]
    others = [worth(other, SAMPLES_A_DEAL) for other in deals]
    usual = [math.fsum(margins) / len(others) for margins in zip(*others, strict=True)]
    return _difference(worth(start, 2 * samples), usual)


def _difference(real: Sequence[float], usual: Sequence[float]) -> tuple[float, ...]:
    """Margins add up to nil, so what the sides' estimates have in common is error."""
    gains = [first - second for first, second in zip(real, usual, strict=True)]
    return tuple(gain - math.fsum(gains) / len(gains) for gain in gains)
