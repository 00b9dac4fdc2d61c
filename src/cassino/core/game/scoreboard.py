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
    resigned: int | None = None  # the one of two sides that gave the game up
    retired: tuple[
        int, ...
    ] = ()  # those of three or more sides that did. Their seats play on, and cannot win
    called_off: bool = False  # ended before its time: too few were left to play it out, or a round was over

    @classmethod
    def blank(cls, terms: Terms) -> Self:
        """Before the first hand."""
        return cls(terms, (0,) * len(terms.sides))

    @property
    def is_over(self) -> bool:
        decided = self.verdict is not None or self.is_cut_short
        return decided or self.terms.is_over(self.totals, self.hands_played)

    @property
    def is_cut_short(self) -> bool:
        """Whether the game was ended by something other than its cards."""
        return self.resigned is not None or self.called_off

    @property
    def is_out_of_time(self) -> bool:
        """Whether it was called off though nobody had resigned, as at the end of a tournament's round."""
        return self.called_off and not self.retired

    @property
    def contenders(self) -> tuple[int, ...]:
        """The sides that have not resigned."""
        return tuple(side for side in range(len(self.totals)) if side not in (self.resigned, *self.retired))

    @property
    def winning_verdict(self) -> Verdict | None:
        """The verdict, unless it names a side that had resigned."""
        return self.verdict if self.verdict and self.verdict.side in self.contenders else None

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning side; several if they ended level; none until the end. Never one that resigned."""
        if verdict := self.winning_verdict:
            return (verdict.side,)
        if not self.is_over or not (sides := self.contenders):
            return ()
        return tuple(sides[index] for index in self.terms.winners([self.totals[side] for side in sides]))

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
        """With the game given up by a side. If one is left it ends, and the hand in play is not counted."""
        if self.is_over:
            raise IllegalMove("game_over")
        if side not in self.contenders:
            raise IllegalMove("cannot_resign", side=side)
        if len(self.totals) == 2:
            return replace(self, resigned=side)
        return replace(self, retired=(*self.retired, side), called_off=len(self.contenders) <= 2)

    def after_calling_off(self) -> Self:
        """With the game ended as it stands, if it is not over."""
        return self if self.is_over else replace(self, called_off=True)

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
            "retired": list(self.retired) or None,
            "called_off": self.called_off or None,
        }
        given = {name: value for name, value in rare.items() if value is not None}
        return {"totals": list(self.totals), "hands_played": self.hands_played, **given}

    @classmethod
    def from_json(cls, data: dict[str, Any], terms: Terms) -> Self:
        """The scoreboard that `to_json` wrote. Other fields of `data` are ignored."""
        pots = tuple(data.get("pots", {}).items())
        verdict = Verdict(**data["verdict"]) if "verdict" in data else None
        given_up = data.get("resigned"), tuple(data.get("retired", ())), data.get("called_off", False)
        return cls(terms, tuple(data["totals"]), data["hands_played"], pots, verdict, *given_up)
