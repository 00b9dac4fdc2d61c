"""How play is likely to go on after a move, in a deal imagined from the seat's view: "Show me"."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cassino.bots import analysis
from cassino.coach.advice.comparison import Comparison, Place, played_out
from cassino.coach.advice.differences import main_stake
from cassino.coach.advice.ideas import idea_of
from cassino.coach.advice.imagining import DEALS, SEED, futures_of, imagined_states
from cassino.core.cards.move import Move
from cassino.core.game.hand import Hand
from cassino.core.hand.position import Position
from cassino.core.hand.view import View

LONGEST = 13  # moves shown while waiting for the cards in question to be taken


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
    rows = [futures_of(view, each, DEALS, SEED) for each in moves]
    deals, cards = _telling_deals(view, moves)
    replies = Counter(rows[-1][deal].codes[1] for deal in deals)

    def wait(deal: int) -> int:
        return min(max(row[deal].turn_of_capture(cards) for row in rows), LONGEST) if cards else 0

    deal = min(deals, key=lambda deal: (-replies[rows[-1][deal].codes[1]], wait(deal)))
    hands = [row[deal].played_from(Position(imagined_states(view)[deal])) for row in rows]
    length = max(wait(deal), 2 * view.players + 1)
    is_nearly_over = all(len(hand.history) <= length + 2 * view.players for hand in hands)
    return Lines(hands if is_nearly_over else [hand.earlier(length) for hand in hands], False)


def _telling_deals(view: View, moves: Sequence[Move]) -> tuple[Sequence[int], int]:
    """The deals in which the first move gains what it is better for, and the cards that this lies in."""
    if len(moves) > 1:
        comparison = Comparison(view, moves[0], moves[1], is_exact=False)
        if place := _place_of_gain(comparison):
            cards = place.cards | sum(stake.card for stake in place.stakes)
            return [deal for deal, gain in enumerate(comparison.gains(place)) if gain > 0], cards
    return range(DEALS), 0


def _place_of_gain(comparison: Comparison) -> Place | None:
    if idea := idea_of(comparison, loss=0):
        return idea.place
    stake = main_stake(comparison)
    return stake and Place(stakes=(stake,))
