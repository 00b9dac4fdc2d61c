"""Where suits cannot matter: cards of one rank that score and play alike."""

from cassino.core.cards.move import Move
from cassino.core.cards.pack import ALL_CARDS, RANK, bits_of
from cassino.core.referee.situation import Situation
from cassino.core.rules.awards import awards_of
from cassino.core.rules.endings import ending_of
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import CLEARING_CARDS, values_for


def powers(rules: Rules, card: int) -> tuple[tuple[int, ...], bool]:
    """What a card can do from the hand."""
    return values_for(rules).in_hand[card], card == CLEARING_CARDS[rules.clearing_card]


class Likeness:
    """Keys that are equal for cards, or moves, that differ in nothing that the rules care about."""

    def __init__(self, situation: Situation, unsuited: int = 0) -> None:
        self._rules = rules = situation.rules
        self._scored = [award.cards for award in awards_of(rules) if award.cards != ALL_CARDS]
        if ending_of(rules).counts_in_turn:
            self._scored += [card for award in awards_of(rules) for card in award.in_turn]
        self._unsuited = unsuited

    def of_card(self, card: int) -> tuple[object, ...]:
        awards = tuple(at for at, cards in enumerate(self._scored) if card & cards & ~self._unsuited)
        return RANK[card], awards, powers(self._rules, card)

    def of_move(self, move: Move) -> object:
        played, loose = (tuple(sorted(map(self.of_card, bits_of(cards & ALL_CARDS)))) for cards in move[1:3])
        return move.verb, move.value, move.builds, played, loose
