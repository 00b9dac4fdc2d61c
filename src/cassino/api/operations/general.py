"""Operations that concern no table."""

import time
from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field
from typing_extensions import TypedDict

from cassino import bots
from cassino.api.bodies import RulesBody
from cassino.api.desk import Desk
from cassino.api.errors import error_json
from cassino.api.limits import NAME_LENGTH
from cassino.api.registry import operation
from cassino.api.shapes.rules import TableRules, rules_json
from cassino.core.errors import InvalidRules
from cassino.core.game.terms import Terms
from cassino.core.rules.endings import ENDINGS
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.switches import SWITCHES, Rules
from cassino.i18n import phrases
from cassino.i18n.phrases import Phrase, languages
from cassino.learn.questions import GROUPS, QUESTIONS, REQUIRES, idle_switches
from cassino.tables.refusal import Missing


class Health(TypedDict):
    status: Literal["ok"]


class Time(TypedDict):
    now: float


class LanguageName(TypedDict):
    code: str
    name: str


class ServerInfo(TypedDict):
    """`share_url` is the address to put in links, or null for the page's own; `other_urls` are the same
    server's on other networks. `levels` rise in strength."""

    version: str
    share_url: str | None
    other_urls: Sequence[str]
    levels: Sequence[str]
    default_level: str
    languages: Sequence[LanguageName]
    limits: Mapping[str, int]


class PresetJson(TypedDict):
    target: int
    switches: Mapping[str, str | bool]
    idle: Sequence[str]


class RuleBook(TypedDict):
    """Each switch is among the `questions` or in one of the `groups`. One may `require` another's value."""

    presets: Mapping[str, PresetJson]
    switches: Mapping[str, Sequence[str | bool]]
    questions: Sequence[str]
    groups: Mapping[str, Sequence[str]]
    requires: Mapping[str, Sequence[str]]
    lowest_wins: Sequence[str]  # the values of `ending` under which it does


class CheckedRules(TableRules):
    """`endless` says why no game to the target asked about could be played by them, if none could."""

    target: int
    endless: str | None


class RulesToTarget(RulesBody):
    target: int | None = Field(None, ge=1)


@operation("GET", "/api/health")
def health(desk: Desk) -> Health:
    """Whether tables can be kept just now."""
    desk.check_health()
    return {"status": "ok"}


@operation("GET", "/api/time")
def now() -> Time:
    """The time that move clocks run by, in seconds since 1970."""
    return {"now": time.time()}


@operation("GET", "/api/server")
def server(desk: Desk) -> ServerInfo:
    """The levels, languages and limits."""
    return {
        "version": desk.version,
        "share_url": desk.share_url,
        "other_urls": desk.other_urls,
        "levels": bots.LEVELS,
        "default_level": bots.DEFAULT_LEVEL,
        "languages": [{"code": lang, "name": Phrase("server.language").text(lang)} for lang in languages()],
        "limits": {**desk.limits, "name_length": NAME_LENGTH},
    }


@operation("GET", "/api/rules")
def rule_book() -> RuleBook:
    """Every preset and switch."""
    presets = map(Rules.preset, PRESETS)
    return {
        "presets": {
            rules.name: {"target": rules.target, "switches": rules.switches(), "idle": idle_switches(rules)}
            for rules in presets
        },
        "switches": SWITCHES,
        "questions": QUESTIONS,
        "groups": GROUPS,
        "requires": REQUIRES,
        "lowest_wins": [name for name, ending in ENDINGS.items() if ending.favours_lowest],
    }


@operation("POST", "/api/rules")
def check_rules(body: RulesToTarget, lang: str) -> CheckedRules:
    """Check a rule set, for a game to `target` or else to the preset's own."""
    rules, endless = body.rules(), None
    try:
        Terms(rules, target=body.target)
    except InvalidRules as refusal:
        endless = error_json(refusal, lang)["message"]
    return {**rules_json(rules), "target": rules.target, "endless": endless}


@operation("GET", "/api/catalogue/{lang}")
def catalogue(lang: str) -> Mapping[str, str | Mapping[str, str]]:
    """The page's words, by key."""
    if lang not in languages():
        raise Missing("not_found")
    return {
        key: text for key, text in phrases.catalogue(lang).items() if not key.startswith(("cli.", "arena."))
    }
