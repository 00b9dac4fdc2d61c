import re
import subprocess
import sys

import pytest

from cassino import CassinoError, Move, Rules
from cassino.core.cards.pack import pretty
from cassino.core.rules.switches import SWITCHES, spelled
from cassino.learn.lessons import BASICS, LESSON_IDS, lesson_for
from cassino.learn.lessons.content import fitting, holds, load
from tests.learn.rule_sets import RULE_SETS

CARD = re.compile("(?:10|[2-9AJQK])[♠♥♦♣]")
STRICT = Rules()


@pytest.mark.parametrize("name", LESSON_IDS)
def test_a_lesson_plays_through_under_any_rules(name):
    for rules in RULE_SETS:
        lesson = lesson_for(name, rules)
        assert lesson.steps or not holds(load(f"data/{name}").get("when", True), rules), rules
        for step in lesson.steps:
            position = step.hand.position
            assert (step.right in step.answers) == bool(step.answers)
            assert bool(step.done) == bool(step.goal or step.answers)
            for move in step.goal:
                outcome = step.attempt(move)
                assert position.turn == 0
                assert outcome.passed, (rules, move, outcome.message)
                assert (outcome.hand.position == position) == bool(step.refused), (rules, move)
            for move in set(position.legal_moves()) - set(step.goal) if step.goal else ():
                outcome = step.attempt(move)
                assert not outcome.passed
                assert outcome.message.key.startswith("lesson.")
                assert outcome.hand.position == position


@pytest.mark.parametrize("name", LESSON_IDS)
def test_every_step_and_nudge_is_reached_under_some_rules(name):
    written = load(f"data/{name}")["steps"]
    assert all(any(fitting([step], rules) for rules in RULE_SETS) for step in written)
    steps = [step for rules in RULE_SETS[:8] for step in lesson_for(name, rules).steps]
    nudged = {move for step in steps for move in step.nudges if move in step.hand.position.legal_moves()}
    assert nudged == {move for step in steps for move in step.nudges}


@pytest.mark.parametrize("name", LESSON_IDS)
def test_conditions_name_real_switches(name):
    data = load(f"data/{name}")
    for item in (data, *data["steps"]):
        for term in item.get("when", "").split():
            switch, values = term.replace("!=", "=").split("=")
            assert set(values.split("|")) <= set(map(spelled, SWITCHES[switch]))


@pytest.mark.parametrize("name", sorted(set(LESSON_IDS) - {"scoring", "values"}))
def test_the_words_name_only_cards_in_sight_and_the_same_in_both_languages(name):
    for step in (step for rules in RULE_SETS[:8] for step in lesson_for(name, rules).steps):
        after = step.attempt(step.goal[0]).hand if step.goal else step.hand
        seen = {
            pretty(card)
            for position in (step.hand.position, after.position)
            for card in (*position.hands[0], *position.table)
        }
        for phrase in filter(None, (step.say, step.done, *step.nudges.values())):
            assert set(CARD.findall(phrase.text("en"))) == set(CARD.findall(phrase.text("zh"))) <= seen


def test_the_three_classic_mistakes_are_each_tried_and_refused():
    steps = lesson_for("mistakes", STRICT).steps
    assert [step.attempt(step.goal[0]).message.key for step in steps] == [
        "error.build_needs_one_card",
        "error.no_backing_card",
        "error.must_capture",
    ]


def test_another_illegal_move_does_not_pass_for_the_mistake():
    step = lesson_for("mistakes", STRICT).steps[2]
    assert not step.attempt(Move.parse("9S trails")).passed


def test_the_count_comes_to_eleven_and_a_sweep():
    step = lesson_for("scoring", STRICT).steps[-1]
    mine, theirs = step.attempt(step.goal[0]).hand.position.scores()
    assert (mine.total + theirs.total, mine.tally.cards + theirs.tally.cards) == (12, 52)
    assert ("sweeps", 1) in mine.items
    assert "11 points" in step.done.text()
    assert "24 points" in lesson_for("scoring", Rules.preset("spade")).steps[-1].done.text()


def test_lessons_on_building_are_left_out_where_there_is_none():
    left_out = {name for name in LESSON_IDS if not lesson_for(name, Rules.preset("finnish")).steps}
    assert left_out == {"build", "raise", "tens", "partner_build", "safe_build", "feed"} | {
        "read_hand",
        "force",
        "dodge",
    }


def test_the_course_is_about_ten_minutes_of_reading_and_tapping():
    steps = [step for name in BASICS for step in lesson_for(name, STRICT).steps]
    words = sum(len(phrase.text().split()) for step in steps for phrase in (step.say, step.done) if phrase)
    minutes = words / 160 + len(steps) * 10 / 60
    assert 7 < minutes < 12


def test_an_unknown_lesson_or_step_is_refused():
    with pytest.raises(CassinoError, match="no such lesson"):
        lesson_for("../guide", STRICT)
    with pytest.raises(CassinoError, match="no such lesson"):
        lesson_for("trail", STRICT).step(-1)


def test_learning_loads_no_compiler():
    modules = "cassino.learn.lessons, cassino.learn.rulings, cassino.learn.scorekeeper, cassino.cli.score"
    subprocess.run(
        [sys.executable, "-c", f"import sys, {modules}; assert 'numba' not in sys.modules"], check=True
    )
