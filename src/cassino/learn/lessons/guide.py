"""The rules page for one rule set, from `guide.toml`."""

from typing import Any

from cassino.core.cards.move import Move
from cassino.core.rules.awards import awards_of
from cassino.core.rules.presets import Setting
from cassino.core.rules.switches import SWITCHES, Rules, setting_in_words, spelled
from cassino.i18n.phrases import Phrase
from cassino.learn.lessons.content import fitting, load, phrase
from cassino.learn.lessons.count_examples import count_example
from cassino.learn.rulings import rule_on, typed_position


def guide_for(rules: Rules, lang: str) -> dict[str, Any]:
    guide = load("guide")
    return {
        "sections": [
            {
                "name": section["name"],
                "title": Phrase(section["title"]).text(lang),
                "parts": [
                    shown
                    for part in fitting(section["parts"], rules)
                    if (shown := shown_part(part, rules, lang))
                ],
            }
            for section in fitting(guide["sections"], rules)
        ],
        "choices": [_choice(choice, rules, lang) for choice in guide["choices"]],
        "switches": [
            {"switch": switch, "title": Phrase(f"switch.{switch}").text(lang)} | _setting(switch, value, lang)
            for switch, value in rules.switches().items()
        ],
    }


def _words(written: dict[str, Any], rules: Rules, lang: str) -> dict[str, Any]:
    return {field: phrase(written[field], rules).text(lang) for field in ("ask", "say") if field in written}


def shown_part(written: dict[str, Any], rules: Rules, lang: str) -> dict[str, Any]:
    if "points" in written:
        return {"points": _points(rules, lang)}
    if "count" in written:
        example = count_example(written, rules, lang)
        return {"count": example} if example else {}
    if "covered" in written:
        cards = {place: written[place].split() for place in ("covered", "table")}
        return {"opening": {**cards, "text": Phrase("guide.deal.covered_example").text(lang)}}
    if "move" not in written:
        return _words(written, rules, lang)
    position = typed_position(rules, written["hand"], written["table"])
    move = Move.parse(written["move"])
    return {
        "example": {
            "hand": position.hands[0],
            "table": position.table,
            "builds": [build.to_json() for build in position.builds],
            "picked": {"cards": move.cards, "loose": move.loose, "builds": move.builds},
            "ruling": rule_on(position, move).to_json(lang),
        }
    }


def _points(rules: Rules, lang: str) -> list[dict[str, Any]]:
    return [{"what": Phrase(f"guide.item.{a.name}").text(lang), "points": a.points} for a in awards_of(rules)]


def _setting(switch: str, value: Setting, lang: str) -> dict[str, Any]:
    return {"value": spelled(value), "text": setting_in_words(switch, value).text(lang)}


def _choice(written: dict[str, Any], rules: Rules, lang: str) -> dict[str, Any]:
    switch = written["switch"]
    return _words(written, rules, lang) | {
        "switch": switch,
        "others": [
            _setting(switch, value, lang) | {"chosen": value == getattr(rules, switch)}
            for value in SWITCHES[switch][1:]
        ],
    }
