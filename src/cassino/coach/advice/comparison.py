"""Where the points go after each of two moves, in the same deals."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from operator import mul
from statistics import fmean
from typing import NamedTuple

from cassino.bots import analysis
from cassino.bots.search.numbers import variance
from cassino.coach.advice.imagining import DEALS, SEED, Finish, finishes_of
from cassino.coach.points import stand_in, wants_few
from cassino.coach.stakes import LEFTOVERS, Stake, result_of, stakes_of
from cassino.core.cards.move import Move
from cassino.core.cards.pack import mask_of
from cassino.core.game.hand import Hand
from cassino.core.hand.position import Position
from cassino.core.hand.view import View
from cassino.core.rules.awards import award_named

CLEAR = 2.0  # standard errors by which a gain stands out


class Gain(NamedTuple):
    """The points of margin that the better move gains somewhere, and their standard error."""

    points: float
    error: float

    def reaches(self, least: float) -> bool:
        return self.points >= max(least, CLEAR * self.error)


class Place(NamedTuple):
    """Where a gain may lie: in who ends with some cards, or in some stakes."""

    cards: int = 0
    stakes: tuple[Stake, ...] = ()


class Comparison:
    """A better and a worse move, played to the end in the same deals; or in a solved ending, perfectly."""

    def __init__(
        self, view: View, better: Move, worse: Move, is_exact: bool, deals: int = DEALS, seed: int = SEED
    ) -> None:
        self.view, self.better, self.worse, self.is_exact = view, better, worse, is_exact
        self._deals, self._seed = deals, seed
        self._gains: dict[Stake, list[float]] = {}
        self._prices: dict[Stake, float] = {}

    @cached_property
    def rows(self) -> list[list[Finish]]:
        """Each deal's finish after the better move, and after the worse."""
        moves = self.better, self.worse
        if self.is_exact:
            return [[_perfect_finish(self.view, move)] for move in moves]
        return [finishes_of(self.view, move, self._deals, self._seed) for move in moves]

    def gain(self, place: Place) -> Gain:
        gains = self.gains(place)
        return Gain(fmean(gains), math.sqrt(variance(gains) / len(gains)))

    def gains(self, place: Place) -> list[float]:
        """Deal by deal."""
        columns = [*map(self._gains_in_stake, place.stakes)]
        for stake in stakes_of(self.view.rules) if place.cards else ():
            if stake.card & place.cards:
                columns.append(self._gains_in_stake(stake))
            elif not stake.card and (
                counted := award_named(self.view.rules, stake.award).cards & place.cards
            ):
                price = self._price(stake)
                columns.append([price * swing for swing in _differences(self._net_cards(counted))])
        return [math.fsum(deal) for deal in zip([0.0] * len(self.rows[0]), *columns, strict=True)]

    def shares(self, stake: Stake, of_others: bool = False) -> tuple[float, float]:
        """After each move: how often the side gets a stake, or its mean points where those are counted."""
        taken = [[finish.result[stake][of_others] for finish in row] for row in self.rows]
        first, second = (fmean(row if stake.is_counted else [*map(bool, row)]) for row in taken)
        return first, second

    def _gains_in_stake(self, stake: Stake) -> list[float]:
        """The leftovers score nothing themselves: theirs is all that is gained where they change hands."""
        if stake not in self._gains:
            gains = _differences(self._leads_in(stake))
            if stake == LEFTOVERS:
                whole = self.gains(Place(stakes=stakes_of(self.view.rules)))
                gains = [each if change else 0.0 for each, change in zip(whole, gains, strict=True)]
            self._gains[stake] = gains
        return self._gains[stake]

    def _leads_in(self, stake: Stake) -> list[list[float]]:
        """A stake's part of the margin, in each finish."""
        goal, rivals = -1 if wants_few(self.view.rules) else 1, len(self.view.sides) - 1
        results = ((finish.result[stake] for finish in row) for row in self.rows)
        return [[goal * (own - theirs / rivals) for own, theirs in row] for row in results]

    def _net_cards(self, cards: int) -> list[list[float]]:
        """How many of some cards the side ends with, less the others' mean."""
        side, sides = self.view.side, len(self.view.sides)
        return [
            [
                ((piles[side] & cards).bit_count() * sides - (sum(piles) & cards).bit_count()) / (sides - 1)
                for piles, _ in row
            ]
            for row in self.rows
        ]

    def _price(self, stake: Stake) -> float:
        """What one more card is worth in an award that counts many: nil once the race is settled."""
        if stake not in self._prices:
            counts = _differences(self._net_cards(award_named(self.view.rules, stake.award).cards))
            together = math.fsum(map(mul, counts, self._gains_in_stake(stake)))
            self._prices[stake] = together / (math.fsum(map(mul, counts, counts)) or 1)
        return self._prices[stake]


def _differences(rows: Sequence[Sequence[float]]) -> list[float]:
    return [first - second for first, second in zip(*rows, strict=True)]


@lru_cache(maxsize=8)
def played_out(view: View, move: Move) -> Hand:
    """The move, then best play to the end. The other seat must hold every unseen card."""
    hand, for_game = Hand(Position(stand_in(view))), analysis.is_for_game(view)
    hand.play(move)
    while not hand.position.is_over:
        hand.play(analysis.evaluate(hand.position.view(hand.position.turn), for_game=for_game).best)
    return hand


def _perfect_finish(view: View, move: Move) -> Finish:
    end = played_out(view, move).position
    piles = tuple(map(mask_of, end.captured))
    return Finish(piles, result_of(view, end.count(), piles))
