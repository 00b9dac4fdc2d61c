"""How many cards are dealt, and to where."""

from typing import NamedTuple

from cassino.core.cards.pack import PACK
from cassino.core.rules.switches import Rules

HAND_SIZE = 4
DEALT_AT_A_TIME = 2
_MOST_COVERS = 3
# Two cards for the table leave a stock that five players can share.
_OPENINGS = {5: 2}
_USUAL_OPENING = 4


class Dealing(NamedTuple):
    """The first deal of a hand. Each seat gets `HAND_SIZE` cards, `DEALT_AT_A_TIME` in a round."""

    players: int
    opening: int  # cards face up on the table; an unclean opening is covered or turned again by as many
    covers: int  # times that an unclean opening may be covered

    @property
    def held(self) -> int:
        """The cards in all the hands."""
        return HAND_SIZE * self.players

    @property
    def stock(self) -> int:
        """The cards left, before any cover the opening."""
        return len(PACK) - self.held - self.opening

    def may_cover(self, cards: int) -> bool:
        """Whether so many cards can lie under the opening."""
        covers, odd = divmod(cards, self.opening)
        return not odd and covers <= self.covers


def dealing_of(rules: Rules, players: int) -> Dealing:
    covers = _MOST_COVERS if rules.opening == "covered" else 0
    return Dealing(players, _OPENINGS.get(players, _USUAL_OPENING), covers)
