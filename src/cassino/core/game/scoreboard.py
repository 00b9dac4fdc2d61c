"""The one owner of a game's score."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, Self

from cassino.core.errors import IllegalMove
from cassino.core.game.hand import Hand
from cassino.core.game.terms import Terms
from cassino.core.hand.shuffle import Setup
from cassino.core.hand.view import View
from cassino.core.rules.endings import Pots, Verdict, score_so_far
from cassino.core.rules.scoring import Count


@dataclass(frozen=True)
class Scoreboard:
    """The score between two hands: each side's total, whether the game is over, and who won."""

    terms: Terms
    totals: tuple[int, ...]
    hands_played: int = 0
    pots: Pots = ()  # carried into the next hand by ties, as (award, points)
    verdict: Verdict | None = None  # where the ending itself has named the winner
    resigned: int | None = None  # the side that gave the game up

    @classmethod
    def blank(cls, terms: Terms) -> Self:
        """Before the first hand."""
        return cls(terms, (0,) * len(terms.sides))

    @property
    def is_over(self) -> bool:
        decided = self.verdict is not None or self.resigned is not None
        return decided or self.terms.is_over(self.totals, self.hands_played)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning side; several if a fixed number of hands ended level; none until the end."""
        if self.resigned is not None:
            return (1 - self.resigned,)
        if self.verdict is not None:
            return (self.verdict.side,)
        return self.terms.winners(self.totals) if self.is_over else ()

    @property
    def is_level_at_target(self) -> bool:
        """Whether the game goes on only because its leaders are level."""
        return self.terms.target is not None and max(self.totals) >= self.terms.target and not self.is_over

    @property
    def setup(self) -> Setup:
        """What the next hand is dealt under."""
        terms = self.terms
        began = score_so_far(terms.rules, self.totals, terms.target, self.pots)
        return Setup(terms.rules, terms.players, terms.partnerships, terms.dealer(self.hands_played), began)

    def after(self, count: Count) -> Self:
        """With one more hand counted."""
        totals = tuple(total + points for total, points in zip(self.totals, count.points, strict=True))
        return replace(
            self, totals=totals, hands_played=self.hands_played + 1, pots=count.pots, verdict=count.verdict
        )

    def after_resigning(self, side: int) -> Self:
        """With the game given up by one of two sides. The hand in play is not counted."""
        if self.is_over:
            raise IllegalMove("game_over")
        if len(self.totals) != 2 or side not in (0, 1):
            raise IllegalMove("cannot_resign")
        return replace(self, resigned=side)

    def after_hand(self, hand: Hand) -> Self:
        """With this hand counted, if it is finished."""
        return self.after(hand.position.count()) if hand.position.is_over else self

    def through(self, hands: Iterable[Hand]) -> list[Self]:
        """This scoreboard, then the one after each hand."""
        return list(accumulate(hands, type(self).after_hand, initial=self))

    def view(self, hand: Hand, seat: int) -> View:
        """What a seat knows of the hand that began at this score."""
        return hand.view(seat, self.terms, self.totals, self.hands_played)

    def to_json(self) -> dict[str, Any]:
        """All but the terms. What only some games need is left out of the others."""
        rare = {
            "pots": dict(self.pots) or None,
            "verdict": self.verdict and self.verdict._asdict(),
            "resigned": self.resigned,
        }
        given = {name: value for name, value in rare.items() if value is not None}
        return {"totals": list(self.totals), "hands_played": self.hands_played, **given}

    @classmethod
    def from_json(cls, data: dict[str, Any], terms: Terms) -> Self:
        """The scoreboard that `to_json` wrote. Other fields of `data` are ignored."""
        pots = tuple(data.get("pots", {}).items())
        verdict = Verdict(**data["verdict"]) if "verdict" in data else None
        return cls(terms, tuple(data["totals"]), data["hands_played"], pots, verdict, data.get("resigned"))
