import pytest

from cassino import Rules
from cassino.coach.advice.comparison import Comparison
from cassino.coach.advice.hints import hints
from cassino.coach.advice.ideas import LESSONS, idea_of
from cassino.i18n.phrases import catalogue
from cassino.learn.lessons import lesson_for
from tests.coach.situations import ending, whole_pack

NINES = "9H 9D 9C"


def idea(position, better, worse):
    moves = position.check(better), position.check(worse)
    found = idea_of(Comparison(position.view(0), *moves, is_exact=not position.stock), loss=0)
    return found and found.sentence.text("en")


@pytest.mark.parametrize(
    ("position", "better", "worse", "words"),
    [
        (whole_pack("TS 6H", "TD 6C"), "TS takes TD", "6H takes 6C", "Take big cassino (10♦) now."),
        (
            whole_pack("7S KC", "7D 3H 4C QH"),
            "7S takes 7D 3H 4C",
            "7S takes 7D",
            "7♠ can take 3♥ and 4♣ as well",
        ),
        (whole_pack("AS 8D QC QH", "9H KC"), "8D trails", "AS trails", "Keep A♠ in your hand."),
        (
            whole_pack("2H 4H 7D 9S", "5H KD", NINES),
            "4H builds 9 with 5H",
            "2H builds 7 with 5H",
            "take it alone",
        ),
        (
            whole_pack("8C KD QH JH", "KH [8: 3H 5H @1]"),
            "8C takes [8]",
            "KD takes KH",
            "before its owner does",
        ),
        (ending(["6H KS", "3H 6C"], "6D 8D 9C KD"), "6H takes 6D", "KS takes KD", "Keep K♠ back"),
        (
            whole_pack("5H 9C", "AD 4C 9H", rules=Rules.preset("misere")),
            "9C takes 9H",
            "5H takes AD 4C",
            "Don't take A♦.",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_idea_is_about_these_very_cards(position, better, worse, words):
    assert words in idea(position, better, worse)
    assert words not in (idea(position, worse, better) or "")


def test_what_is_true_but_gains_nothing_is_not_named():
    """The ace can be taken now, but nobody else could take it later."""
    position = ending(["AS KH", "5C 9C"], "AD KD")
    assert "A♦" not in (idea(position, "AS takes AD", "KH takes KD") or "")


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (ending(["5H 6H", "KH QC"], ""), "It hardly matters"),
        (ending(["5H 6H", "5C 6C"], ""), "Every card here can be taken"),
        (ending(["5H", "KH"], ""), "Your only legal move"),
    ],
)
def test_a_hint_with_no_idea_says_just_that(position, words):
    best = hints(position.view(0))[0].to_json("en")
    assert best["idea"] is None
    assert best["lead"].startswith(words)


@pytest.mark.parametrize("name", LESSONS)
def test_each_idea_has_a_name_a_tip_and_a_lesson_with_a_move_to_make(name):
    assert {f"ideas.{name}.name", f"ideas.{name}.tip"} <= catalogue("en").keys()
    preset = lesson_for(LESSONS[name], Rules()).preset
    assert any(step.goal for step in lesson_for(LESSONS[name], Rules.preset(preset)).steps)
