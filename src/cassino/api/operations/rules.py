"""The presets and switches that a table can be played by."""

from collections.abc import Mapping, Sequence

from pydantic import Field
from typing_extensions import TypedDict

from cassino.api.bodies import RulesBody
from cassino.api.errors import error_json
from cassino.api.registry import operation
from cassino.api.shapes.rules import TableRules, rules_json
from cassino.core.errors import InvalidRules
from cassino.core.game.terms import Terms
from cassino.core.rules.endings import ENDINGS
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.seating import PLAYER_COUNTS
from cassino.core.rules.switches import SWITCHES, Rules
from cassino.learn.questions import FIRST_QUESTIONS, GROUPS, QUESTIONS, REQUIRES, Question, idle_switches


class PresetJson(TypedDict):
    target: int
    switches: Mapping[str, str | bool]
    idle: Sequence[str]
    first_question: Question | None  # what accounts of this preset differ on


class RuleBook(TypedDict):
    """Each switch is among the `questions` or in one of the `groups`. One may `require` another's value."""

    presets: Mapping[str, PresetJson]
    switches: Mapping[str, Sequence[str | bool]]
    questions: Sequence[str]
    groups: Mapping[str, Sequence[str]]
    requires: Mapping[str, Sequence[str]]
    lowest_wins: Sequence[str]  # the values of `ending` under which it does
    player_counts: Sequence[int]


class CheckedRules(TableRules):
    """`endless` says why no game to the target asked about could be played by them, if none could."""

    target: int
    endless: str | None


class RulesToTarget(RulesBody):
    target: int | None = Field(None, ge=1)


@operation("GET", "/api/rules", constant=True)
def rule_book() -> RuleBook:
    """Every preset and switch."""
    presets = map(Rules.preset, PRESETS)
    return {
        "presets": {
            rules.name: {
                "target": rules.target,
                "switches": rules.switches(),
                "idle": idle_switches(rules),
                "first_question": FIRST_QUESTIONS.get(rules.name),
            }
            for rules in presets
        },
        "switches": SWITCHES,
        "questions": QUESTIONS,
        "groups": GROUPS,
        "requires": REQUIRES,
        "lowest_wins": [name for name, ending in ENDINGS.items() if ending.favours_lowest],
        "player_counts": list(PLAYER_COUNTS),
    }


@operation("POST", "/api/rules")
def check_rules(body: RulesToTarget, lang: str) -> CheckedRules:
    """Check rules, for a game to `target` or the preset's."""
    rules, endless = body.rules(), None
    try:
        Terms(rules, target=body.target)
    except InvalidRules as refusal:
        endless = error_json(refusal, lang)["message"]
    return {**rules_json(rules), "target": rules.target, "endless": endless}
