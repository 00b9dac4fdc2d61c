"""Solved endings: how best play goes on, and what one move wins there that another does not."""

from cassino import bots
from cassino.coach.outlook import prizes, stand_in
from cassino.coach.wording import prize_names
from cassino.core.cards.move import Move
from cassino.core.cards.pack import mask_of
from cassino.core.game.hand import Hand
from cassino.core.hand.position import Position
from cassino.core.hand.view import View
from cassino.i18n.phrases import Phrase

_ITEMS = ("most_cards", "most_spades", "spades", "sweeps", "last_capture")  # those that are not one card


def played_out(view: View, move: Move) -> Hand:
    """The move, then best play to the end. The other seat must hold every unseen card."""
    bots.warm_up()
    from cassino.bots import analysis  # loads Numba

    hand = Hand(Position(stand_in(view)))
    hand.play(move)
    while not hand.position.is_over:
        hand.play(analysis.evaluate(hand.position.view(hand.position.turn)).best)
    return hand


def gains(view: View, better: Move, worse: Move) -> tuple[object, ...]:
    """What the seat ends up winning, or keeping from its opponent, by the one move and not by the other."""
    ends = [played_out(view, move).position for move in (better, worse)]
    piles = [mask_of(end.captured[view.seat]) & prizes(view.rules) for end in ends]
    items = [name for name in _ITEMS if _lead(ends[0], view.seat, name) > _lead(ends[1], view.seat, name)]
    return *prize_names(piles[0] & ~piles[1]), *(Phrase(f"coach.stake.{name}") for name in items)


def _lead(end: Position, seat: int, item: str) -> int:
    points = [dict(score.items).get(item, 0) for score in end.scores()]
    return points[seat] - points[1 - seat]
