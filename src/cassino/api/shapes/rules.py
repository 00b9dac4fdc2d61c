"""Rules as the API writes them."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import cast

from pydantic_core import to_json
from typing_extensions import TypedDict

from cassino.api.shapes.cards import Cards
from cassino.core.cards.pack import cards_of
from cassino.core.rules.awards import Award, awards_of
from cassino.core.rules.endings import ending_of
from cassino.core.rules.switches import Rules
from cassino.learn.questions import idle_switches


class AwardJson(TypedDict):
    """Given for a `field` of the counts: in a `contest` for the most, else for each of its `cards`."""

    name: str
    field: str
    contest: bool
    cancels: bool
    cards: Cards


class TableRules(TypedDict):
    """Every switch, the `changes` from the preset, those that are `idle` here, and the `awards` in order."""

    preset: str
    switches: Mapping[str, str | bool]
    changes: Mapping[str, str | bool]
    idle: Sequence[str]
    awards: Sequence[AwardJson]
    lowest_wins: bool


class WrittenRules(dict[str, object]):
    """`TableRules` that keep their JSON, since every state repeats it."""

    @cached_property
    def text(self) -> str:
        return to_json(self).decode()


@lru_cache(256)
def rules_json(rules: Rules) -> TableRules:
    shown: TableRules = {
        "preset": rules.name,
        "switches": rules.switches(),
        "changes": rules.changes(),
        "idle": idle_switches(rules),
        "awards": [_award_json(award, rules) for award in awards_of(rules)],
        "lowest_wins": ending_of(rules).favours_lowest,
    }
    return cast(TableRules, WrittenRules(shown))


def _award_json(award: Award, rules: Rules) -> AwardJson:
    cards = () if award.contest else cards_of(award.cards)
    return {
        "name": award.name,
        "field": award.field,
        "contest": award.contest,
        "cancels": award.is_cancelled(rules),
        "cards": cards,
    }
