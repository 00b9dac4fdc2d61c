"""The deals that the coach imagines for a view, in rounds, and how a move turns out in them."""

from functools import lru_cache
from typing import NamedTuple

from cassino.bots import analysis
from cassino.bots.search.foresight import Foresight, Future
from cassino.coach.points import stand_in
from cassino.coach.stakes import Result, result_of
from cassino.core.cards.move import Move
from cassino.core.hand.position import Position
from cassino.core.hand.view import View
from cassino.core.referee.state import State

ROUND_DEALS = 256
FIRST_SEED = 100  # past those that rated the moves


class Sample(NamedTuple):
    """One imagined deal, and how it ends after a move."""

    start: State
    future: Future
    result: Result


@lru_cache(maxsize=8)
def _foresight(view: View, number: int) -> Foresight:
    return analysis.foresee(view, ROUND_DEALS, seed=FIRST_SEED + number)


@lru_cache(maxsize=8)
def imagined_states(view: View, number: int) -> list[State]:
    """One round of deals that fit all that the seat has seen."""
    blank = stand_in(view)
    return [blank._replace(hands=hands, stock=stock) for hands, stock in _foresight(view, number).deals()]


@lru_cache(maxsize=8)
def samples_of(view: View, move: Move, number: int) -> list[Sample]:
    """The move played to the end in one round of deals, which are the same for every move."""
    blank = stand_in(view)._replace(hands=(0,) * view.players, stock=())
    unused = (0,) * (view.players - len(view.sides))  # a side's winnings go to its first seat
    samples = []
    for start, future in zip(
        imagined_states(view, number), _foresight(view, number).futures(move), strict=True
    ):
        end = blank._replace(
            captured=future.piles + unused,
            sweeps=future.sweeps + unused,
            last_capturer=future.last_capturer,
            counted_out=future.counted_out,
        )
        samples.append(Sample(start, future, result_of(view, Position(end).count(), future.piles)))
    return samples
