"""The terms of a game, as a member asks for them."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from cassino.api.bodies import Body, Count, Name
from cassino.clubs.game_terms import TableTerms
from cassino.core.game.terms import Terms
from cassino.core.rules.switches import Rules
from cassino.tables.pace import Pace
from cassino.tables.refusal import Refusal


def _not_blank(title: str) -> str:
    if not title:
        raise Refusal("bad_request.title")
    return title


Title = Annotated[Name, AfterValidator(_not_blank)]


class HouseRules(Body):
    """What is left out is the club's own."""

    preset: str | None = None
    switches: dict[str, str | bool | int] | None = None
    target: Count | None = None
    hands: Count | None = None

    def terms(self, own: Terms, players: int = 2, partnerships: bool | None = None) -> Terms:
        rules = own.rules
        if self.preset is not None or self.switches is not None:
            rules = Rules.preset(self.preset or rules.name, **(self.switches or {}))
        keeps_length = rules == own.rules and self.target is None and self.hands is None
        target, hands = (own.target, own.hands) if keeps_length else (self.target, self.hands)
        return Terms(rules, players, partnerships, target, hands)


class WantedTable(HouseRules):
    players: Count = 2
    partnerships: bool | None = None
    hints: bool = False
    pace: Literal["live", "slow"] = "live"
    clock: Count | None = None
    days: Count | None = None

    def table_terms(self, own: Terms) -> TableTerms:
        pace = Pace(self.pace == "slow", self.clock, self.days)
        return TableTerms(self.terms(own, self.players, self.partnerships), self.hints, pace)
