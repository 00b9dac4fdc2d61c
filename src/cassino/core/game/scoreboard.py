"""The one owner of a game's score."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Self

from cassino.core.game.hand import Hand
from cassino.core.game.terms import Terms
from cassino.core.hand.shuffle import Setup
from cassino.core.hand.view import View
from cassino.core.rules.scoring import Count


@dataclass(frozen=True)
class Scoreboard:
    """The score between two hands: each side's total, whether the game is over, and who won."""

    terms: Terms
    totals: tuple[int, ...]
    hands_played: int = 0

    @classmethod
    def blank(cls, terms: Terms) -> Self:
        """Before the first hand."""
        return cls(terms, (0,) * len(terms.sides))

    @property
    def is_over(self) -> bool:
        return self.terms.is_over(self.totals, self.hands_played)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning side; several if a fixed number of hands ended level; none until the end."""
        return self.terms.winners(self.totals) if self.is_over else ()

    @property
    def is_level_at_target(self) -> bool:
        """Whether the game goes on only because its leaders are level."""
        return self.terms.target is not None and max(self.totals) >= self.terms.target and not self.is_over

    @property
    def setup(self) -> Setup:
        """What the next hand is dealt under."""
        terms = self.terms
        return Setup(terms.rules, terms.players, terms.partnerships, terms.dealer(self.hands_played))

    def after(self, count: Count) -> Self:
        """With one more hand counted."""
        totals = tuple(total + points for total, points in zip(self.totals, count.points, strict=True))
        return replace(self, totals=totals, hands_played=self.hands_played + 1)

    def after_hand(self, hand: Hand) -> Self:
        """With this hand counted, if it is finished."""
        return self.after(hand.position.count()) if hand.position.is_over else self

    def through(self, hands: Iterable[Hand]) -> list[Self]:
        """This scoreboard, then the one after each hand."""
        return list(accumulate(hands, type(self).after_hand, initial=self))

    def view(self, hand: Hand, seat: int) -> View:
        """What a seat knows of the hand that began at this score."""
        return hand.view(seat, self.terms, self.totals, self.hands_played)
