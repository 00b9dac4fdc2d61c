"""What the players agree before the first deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from cassino.core.errors import InvalidRules
from cassino.core.rules.awards import awards_of
from cassino.core.rules.dealing import Dealing, dealing_of
from cassino.core.rules.endings import ending_of
from cassino.core.rules.seating import Seating, Sides, seating_of
from cassino.core.rules.switches import Rules
from cassino.i18n.text import quoted


@dataclass(frozen=True, init=False)
class Terms:
    """The rules, the seats, and either a `target` or a fixed number of `hands`."""

    rules: Rules
    players: int
    partnerships: bool
    target: int | None
    hands: int | None

    def __init__(
        self,
        rules: Rules,
        players: int = 2,
        partnerships: bool | None = None,
        target: int | None = None,
        hands: int | None = None,
    ) -> None:
        if not isinstance(rules, Rules):
            raise InvalidRules("not_rules", value=quoted(repr(rules)))
        seating = seating_of(players, partnerships)
        if target is not None and hands is not None:
            raise InvalidRules("target_and_hands")
        for reason, length in (("game_length.target", target), ("game_length.hands", hands)):
            if length is not None and (type(length) is not int or length < 1):
                raise InvalidRules(reason, value=quoted(length))
        vars(self).update(
            rules=rules,
            players=players,
            partnerships=seating.partnerships,
            target=rules.target if target is None and hands is None else target,
            hands=hands,
        )
        self._refuse_endless()

    @property
    def seating(self) -> Seating:
        return Seating(self.players, self.partnerships)

    @property
    def sides(self) -> Sides:
        return self.seating.sides

    @property
    def dealing(self) -> Dealing:
        return dealing_of(self.rules, self.players)

    def dealer(self, hand_index: int) -> int:
        """The last seat deals first, so seat 0 leads; the deal then passes left."""
        return (hand_index - 1) % self.players

    def is_over(self, totals: Sequence[int], hands_played: int) -> bool:
        """Judged at the end of a hand."""
        if self.target is None:
            return hands_played == self.hands
        return max(totals) >= self.target and len(self.winners(totals)) == 1

    def winners(self, totals: Sequence[int]) -> tuple[int, ...]:
        """The sides with the best total: several if they are level."""
        return ending_of(self.rules).best(totals)

    def to_json(self) -> dict[str, Any]:
        return {
            "preset": self.rules.name,
            "switches": self.rules.changes(),
            "players": self.players,
            "partnerships": self.partnerships,
            "target": self.target,
            "hands": self.hands,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        rules = Rules.preset(data["preset"], **data["switches"])
        return cls(rules, data["players"], data["partnerships"], data["target"], data["hands"])

    def _refuse_endless(self) -> None:
        rules, target = self.rules, self.target
        if target is None or any(award.whole for award in awards_of(rules)):
            return
        if not awards_of(rules) or rules.sweep_limit == "0":
            raise InvalidRules("endless", target=target)
        # Only sweeps score, so the game must be sure to be decided before their limit stops them.
        one_scores_at_a_time = len(self.sides) == 2 and (rules.sweeps == "final_play" or rules.cancel_sweeps)
        if rules.sweep_limit != "none" and not (one_scores_at_a_time and int(rules.sweep_limit) >= target):
            raise InvalidRules("endless.sweep_limit", target=target, limit=rules.sweep_limit)
