"""How play is likely to go on after a move, in a deal imagined from the seat's view: "Show me"."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cassino.bots import analysis
from cassino.coach.advice.comparison import Comparison, played_out
from cassino.coach.advice.imagining import Sample, samples_of
from cassino.core.cards.move import Move
from cassino.core.game.hand import Hand
from cassino.core.hand.position import Position
from cassino.core.hand.view import View

LONGEST = 13  # moves shown while waiting for the card in question to be taken


class Lines(NamedTuple):
    hands: list[Hand]  # one for each move, all from the same deal
    is_exact: bool  # they are best play with the true cards, which counting tells


def likely_lines(view: View, move: Move, against: Move | None = None) -> Lines:
    """After a move and, if one is given, after another that it is compared with.

    The deal is one that shows what parts the two, with the reply that is commonest in such deals.
    """
    moves = [view.check(each) for each in dict.fromkeys((move, against)) if each]
    if analysis.solve(view):
        return Lines([played_out(view, each) for each in moves], True)
    deals, card = _telling_deals(view, moves)
    replies = Counter(deal[-1].future.codes[1] for deal in deals)

    def wait(deal: Sequence[Sample]) -> int:
        return min(max(each.future.turn_of_capture(card) for each in deal), LONGEST) if card else 0

    deal = min(deals, key=lambda deal: (-replies[deal[-1].future.codes[1]], wait(deal)))
    hands = [each.future.played_from(Position(each.start)) for each in deal]
    length = max(wait(deal), 2 * view.players + 1)
    is_nearly_over = all(len(hand.history) <= length + 2 * view.players for hand in hands)
    return Lines(hands if is_nearly_over else [hand.earlier(length) for hand in hands], False)


def _telling_deals(view: View, moves: Sequence[Move]) -> tuple[list[tuple[Sample, ...]], int]:
    """Deals in which the first move gains what it is better for, and the card that this is, if it is one."""
    if len(moves) == 1:
        return [(sample,) for sample in samples_of(view, moves[0], 0)], 0
    comparison = Comparison(view, *moves)
    deals: list[tuple[Sample, ...]] = [*zip(*comparison.rows, strict=True)]
    if (stake := comparison.stake) is None:
        return deals, 0
    return [deal for deal, gain in zip(deals, comparison.gains(stake), strict=True) if gain > 0], stake.card
