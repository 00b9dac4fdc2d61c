"""The moves that a plain-Python player considers."""

from itertools import islice

from cassino.core.cards.move import Move
from cassino.core.cards.pack import BIT, RANK, bits_of, cards_of, mask_of
from cassino.core.errors import IllegalMove
from cassino.core.hand.view import View
from cassino.core.rules.values import values_for

MOST_LISTED = 500


def require_turn(view: View) -> None:
    if view.counted_out:
        raise IllegalMove("hand_over.counted_out")
    if not any(view.hand_counts):
        raise IllegalMove("hand_over")
    if view.turn != view.seat:
        raise IllegalMove("not_your_turn")


def candidates(view: View) -> list[Move]:
    """Every legal move. On a crowded table: the first few hundred, and each card's biggest capture."""
    require_turn(view)
    moves = list(islice(view.legal_moves(), MOST_LISTED + 1))
    if len(moves) <= MOST_LISTED:
        return moves
    values = values_for(view.rules)
    table = mask_of(view.table)
    for card in view.hand:
        for value in values.in_hand[BIT[card]]:
            alone = table & values.equals[value]
            loose = alone | _pack(table & values.valued & ~alone, value)
            builds = [build.value for build in view.builds if build.value == value]
            if loose:
                moves += view.options([card], cards_of(loose), builds).moves
    return list(dict.fromkeys(moves))


def _pack(pool: int, value: int) -> int:
    """Groups of the value, taken until none is left. High cards go first, to save low ones for others."""
    groups = {0: 0}  # by sum
    for card in reversed(bits_of(pool)):
        groups = {
            total + RANK[card]: group | card for total, group in groups.items() if total < value
        } | groups
        if value in groups:
            return groups[value] | _pack(pool ^ groups[value], value)
    return 0
