"""What a hand is played for, taken apart: this ace, most cards, the sweeps, the game itself."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cassino.bots.kernel.layout import GAME_WORTH
from cassino.coach.points import game_winners
from cassino.coach.wording import prize_names
from cassino.core.cards.pack import SUITS, bits_of
from cassino.core.hand.view import View
from cassino.core.rules.awards import awards_of
from cassino.core.rules.scoring import Count
from cassino.core.rules.switches import Rules
from cassino.i18n.phrases import Phrase


class Stake(NamedTuple):
    """An award, or one `card` of an award that has only a few."""

    award: str
    card: int = 0
    points: int = 0  # the card's
    is_counted: bool = False  # sides score it so many times, as against getting it or not

    @property
    def name(self) -> object:
        return prize_names(self.card)[0] if self.card else Phrase(f"coach.stake.{self.award}")


GAME = Stake("game")  # won by the end of this hand
LEFTOVERS = Stake("leftovers")  # worth nothing by themselves

Result = dict[Stake, tuple[float, float]]  # the points of the seat's side, and of all the others


@lru_cache(maxsize=64)
def stakes_of(rules: Rules) -> tuple[Stake, ...]:
    """Those that the hand's points go to."""
    stakes: list[Stake] = []
    for award in awards_of(rules):
        if not award.contest and 0 < award.cards.bit_count() <= len(SUITS):
            stakes += [Stake(award.name, card, award.points) for card in bits_of(award.cards)]
        else:
            stakes.append(Stake(award.name, is_counted=award.whole != award.points))
    return tuple(stakes)


def result_of(view: View, count: Count, piles: Sequence[int]) -> Result:
    """How a hand ended, from the referee's count and each side's pile."""
    stakes, own = stakes_of(view.rules), view.side
    points = [[0] * len(stakes), [0] * len(stakes)]
    for side, (score, pile) in enumerate(zip(count.scores, piles, strict=True)):
        items, row = dict(score.items), points[side != own]
        for index, (award, card, worth, _) in enumerate(stakes):
            if award in items:
                row[index] += (worth if pile & card else 0) if card else items[award]
    result: Result = dict(zip(stakes, zip(*points, strict=True), strict=True))
    result[LEFTOVERS] = count.scores[own].tally.last_capture, 0
    winners = game_winners(view, count) if view.began else ()
    result[GAME] = GAME_WORTH / 2 * (own in winners), GAME_WORTH / 2 * any(side != own for side in winners)
    return result
