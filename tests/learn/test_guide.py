import json

import pytest

from cassino import Rules
from cassino.core.rules.switches import SWITCHES
from cassino.learn.lessons import guide_for
from cassino.learn.lessons.content import fitting, holds, load
from cassino.learn.lessons.guide import shown_part
from cassino.learn.rulings import typed_position
from tests.learn.rule_sets import RULE_SETS


def parts_under(rules):
    sections = fitting(load("guide")["sections"], rules)
    return [part for section in sections for part in fitting(section["parts"], rules)]


def section(rules, name, lang="en"):
    return next((each["parts"] for each in guide_for(rules, lang)["sections"] if each["name"] == name), None)


def scoring_parts(rules):
    """The section on scoring alone, since ruling on the other sections' examples takes long."""
    [written] = [each for each in load("guide")["sections"] if each["name"] == "scoring"]
    return [shown_part(part, rules, "en") for part in fitting(written["parts"], rules)]


def test_the_referee_agrees_with_every_example_under_any_rules():
    for rules in RULE_SETS:
        for part in parts_under(rules):
            if "move" in part:
                moves = map(str, typed_position(rules, part["hand"], part["table"]).legal_moves())
                assert (part["move"] in moves) == holds(part["legal"], rules), (rules, part)


def test_every_part_shows_under_some_rules():
    shown = {id(part) for rules in RULE_SETS for part in parts_under(rules)}
    assert shown == {id(part) for each in load("guide")["sections"] for part in each["parts"]}


@pytest.mark.parametrize("switch", SWITCHES)
def test_each_setting_changes_the_prose(switch):
    base = {"courts": "pair_only"} if switch == "court_takes" else {}
    pages = {
        tuple(part.get("say") for part in parts_under(Rules.preset("strict", **base, **{switch: value})))
        + tuple(map(str, scoring_parts(Rules.preset("strict", **base, **{switch: value}))))
        for value in SWITCHES[switch][:8]
    }
    same_as_usual = switch.endswith("_points")  # one of the numbers is the usual one
    assert len(pages) == len(SWITCHES[switch][:8]) - same_as_usual


@pytest.mark.parametrize(
    ("preset", "total", "target"),
    [("strict", 11, 21), ("spade", 24, 61), ("finnish", 10, 16), ("swedish", 11, 16)],
)
def test_points_and_target_follow_the_rules(preset, total, target):
    text = json.dumps(section(Rules.preset(preset), "scoring"))
    assert f"That is {total} points" in text
    assert f"reach {target} wins" in text


@pytest.mark.parametrize(
    ("switches", "totals", "says"),
    [
        ({"ties": "carry"}, (5, 3), "3 points are carried"),
        ({"ties": "split"}, (6, 4), ""),
        ({"sweep_limit": 10}, (15, 6), "No sweep scores"),
        ({"ending": "lowest"}, (24, 13), "Opponent won"),
        ({"ending": "in_order"}, (23, 28), "You led alone at 21 first, with most cards"),
        ({"ending": "count_out"}, (23, 20), "You counted out"),
        ({"ending": "dominican"}, (21, 25), "You needed big cassino"),
    ],
)
def test_a_rule_of_scoring_has_a_pictured_count(switches, totals, says):
    count = [part["count"] for part in section(Rules.preset(**switches), "scoring") if "count" in part][-1]
    assert count["totals"] == totals
    assert says in " ".join(count["notes"])


def test_the_page_can_be_made_under_any_rules_and_says_that_it_is_not_gambling():
    for rules in [*RULE_SETS[:14], *RULE_SETS[-6:]]:
        assert "nothing to do with gambling" in json.dumps(guide_for(rules, "en"))
    assert "与赌博毫无关系" in str(section(Rules(), "brief", "zh"))


def test_the_table_of_points():
    [rows] = [part["points"] for part in section(Rules(), "scoring") if "points" in part]
    assert [row["points"] for row in rows] == [3, 1, 2, 1, 1, 1]


def test_the_usual_questions_are_answered_for_the_rules_in_force():
    strict, casual = (section(Rules.preset(name), "questions") for name in ("strict", "casual"))
    assert [part["ask"] for part in strict[:3]] == [
        "May two cards take a build?",
        "What if I can do nothing?",
        "How many points win?",
    ]
    assert (strict[0]["say"][:2], casual[0]["say"][:3]) == ("No", "Yes")
    assert section(Rules.preset("swedish"), "build") is None


def test_each_choice_of_strict_names_its_switch():
    choices = guide_for(Rules.preset("casual"), "zh")["choices"]
    assert [each["switch"] for each in choices] == [
        "extend",
        "must_capture",
        "build_duty",
        "sweeps",
        "opening",
        "leftovers",
    ]
    in_force = [other["value"] for each in choices for other in each["others"] if other["chosen"]]
    assert in_force == ["anyone", "off", "every", "as_dealt"]
