"""The deals that the coach imagines for a view, and how a move turns out in them."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from cassino.bots import analysis
from cassino.bots.evaluator import ready
from cassino.bots.search.futures import Future, Futures
from cassino.bots.search.simulator import FLAT, Simulator
from cassino.coach.points import stand_in
from cassino.coach.stakes import Result, result_of
from cassino.core.cards.move import Move
from cassino.core.hand.position import Position
from cassino.core.hand.view import View
from cassino.core.referee.state import State

DEALS = 160  # in which moves are played to the end
UNREAD_DEALS = 32  # more for counting chances
SEED = 100  # past those that weighed the moves


class Finish(NamedTuple):
    """How a hand ends."""

    piles: tuple[int, ...]  # by side
    result: Result


@lru_cache(maxsize=8)
def _futures_in(view: View, seed: int) -> Futures:
    return analysis.foresee(view, DEALS, seed=seed)


@lru_cache(maxsize=8)
def imagined_states(view: View) -> list[State]:
    """Deals that fit all that the seat has seen.

    The first take the others' choices as evidence. The rest take only what was legal, since a player may not
    have seen the better move: without them, chances come out too sure against a beginner.
    """
    unread = Futures(Simulator(view, SEED, ready(None), FLAT), UNREAD_DEALS)
    blank, deals = stand_in(view), [*_futures_in(view, SEED).deals(), *unread.deals()]
    return [blank._replace(hands=hands, stock=stock) for hands, stock in deals]


@lru_cache(maxsize=8)
def futures_of(view: View, move: Move, deals: int, seed: int) -> list[Future]:
    """The move played to the end in the first so many deals, which are the same for every move."""
    return [*islice(_futures_in(view, seed).futures(move), deals)]


@lru_cache(maxsize=8)
def finishes_of(view: View, move: Move, deals: int, seed: int) -> list[Finish]:
    """Those futures, as the referee counts them."""
    blank = stand_in(view)._replace(hands=(0,) * view.players, stock=())
    unused = (0,) * (view.players - len(view.sides))  # a side's winnings go to its first seat
    finishes = []
    for future in futures_of(view, move, deals, seed):
        end = blank._replace(
            captured=future.piles + unused,
            sweeps=future.sweeps + unused,
            last_capturer=future.last_capturer,
            counted_out=future.counted_out,
        )
        finishes.append(Finish(future.piles, result_of(view, Position(end).count(), future.piles)))
    return finishes
