import pytest
from hypothesis import given
from hypothesis import strategies as st

from cassino import AmbiguousMove, IllegalMove, Move, UnreadableMove
from cassino.core.cards.notation import parse_table
from tests.core.samples import set_up

TYPED = {
    "TD takes 4H 6S [10]": [
        "td TAKES [10] 6s,4h",
        "10d take 4h+6s + [ 10 ]",
        "10♦ captures 4♥、6♠、【10】",
        "♦10 吃 ♥4 ♠6 [10]",
        "♦️10 takes ♥️4, ♠️6 and [T]",
        "方块10吃红桃4、黑桃6【10】",
        "ＴＤ　ｔａｋｅｓ　４Ｈ，６Ｓ　［１０］",
        "  10 d   takes\t4 h 6 s [10].\n",
        "TDtakes4H6S[10]",
        "take 4H 6S [10] with TD",
        "用方块10吃红桃4和黑桃6【10】",
        "ten of diamonds takes the 4 of hearts and 6 of spades [10]",
    ],
    "7H trails": ["7h trail", "trail 7H", "红桃7垫", "垫牌 7♥", "\ufeff7H trails"],
    "3S builds 8 with 5H": [
        "3s build 8 5h",
        "3S builds [8] with 5H",
        "黑桃3 组合成 8 用 红桃5",
        "3Sbuilds8with5H",
    ],
    "2H builds 9 with [7] [9]": ["2h builds 9 with [9],[7]"],
    "AS builds 12 with JH": ["as builds Q with jh"],
    "3S+5H takes [8]": ["5h 3s takes [8]", "3S、5H 吃 【8】"],
}


@pytest.mark.parametrize(
    ("canonical", "typed"), [(key, each) for key in TYPED for each in [key, *TYPED[key]]]
)
def test_moves_are_read_as_people_type_them(canonical, typed):
    assert str(Move.parse(typed)) == canonical


@pytest.mark.parametrize(
    ("typed", "error", "cause"),
    [
        ("7 takes 7", AmbiguousMove, "no suit"),
        ("8D takes 8", AmbiguousMove, "brackets"),
        ("TD takes 5 ♦10", AmbiguousMove, '"5" has no suit'),
        ("3S builds with 5H", AmbiguousMove, "what value"),
        ("3S builds 5H", AmbiguousMove, "what value"),
        ("build 8 with 3S 5H", AmbiguousMove, "from your hand"),
        ("5S takes builds 5H", AmbiguousMove, "more than one"),
        ("TD takes 5H 5H", UnreadableMove, "5♥ appears twice"),
        ("14H trails", UnreadableMove, '"14H" is not a card'),
        ("7H", UnreadableMove, "not a move"),
        ("", UnreadableMove, "not a move"),
        (None, UnreadableMove, "not a move"),
        ("7H " * 400 + "trails", UnreadableMove, "too long"),
    ],
)
def test_doubtful_text_is_refused_with_its_cause(typed, error, cause):
    with pytest.raises(error, match=cause):
        Move.parse(typed)


WORDS = [
    "takes",
    "builds",
    "trails",
    "with",
    "TD",
    "5S",
    "5H",
    "10",
    "0",
    "99",
    "[",
    "]",
    "[8]",
    "[0]",
    "+",
    "\x1b",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=7).map(" ".join))
def test_any_text_is_played_or_refused_in_printable_words(typed):
    position = set_up("TD 5S", "5H [8: 3S 5D]")
    try:
        position.play(typed)
    except IllegalMove as refusal:
        messages = refusal.message("en") + refusal.message("zh")
    else:
        messages = ""
        assert position.check(typed) in set(position.legal_moves())
    assert "\x1b" not in messages


def test_a_typed_table_has_builds_with_owners():
    loose, builds = parse_table("qh 【8：3s 5h @1】, [9: 4D 5D]")
    assert loose == ("QH",)
    assert builds == [
        {"value": 8, "cards": ["3S", "5H"], "owner": 1},
        {"value": 9, "cards": ["4D", "5D"], "owner": 0},
    ]
    with pytest.raises(UnreadableMove, match="not a build"):
        parse_table("[8]")
