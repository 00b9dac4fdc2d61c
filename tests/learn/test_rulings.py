import random
from itertools import islice

import pytest

from cassino import Move, Position, Rules
from cassino.core.cards.pack import PACK, mask_of
from cassino.core.errors import UnreadableMove
from cassino.core.referee.groups import total_of
from cassino.core.referee.sums import split_into_groups
from cassino.learn.rulings import readings, rule_on, typed_position
from tests.core.samples import random_position, random_rules


def ruling(move, hand, table, preset="strict", **switches):
    return rule_on(typed_position(Rules.preset(preset, **switches), hand, table), move)


def changes(found):
    return [(each.switch, each.value) for each in found.differences]


@pytest.mark.parametrize(
    ("move", "hand", "table", "code", "switches"),
    [
        (
            "3C+5D takes [8]",
            "3C 5D",
            "[8: 2H 6S @1]",
            "build_needs_one_card",
            [("take_builds", "several_cards")],
        ),
        ("4S builds 9 with 5H", "4S 8C", "5H", "no_backing_card", [("backing", "partner")]),
        (
            "4C trails",
            "4C 9S",
            "9H",
            "must_capture",
            [("must_capture", value) for value in ("played_card", "off", "pairs", "all")],
        ),
        ("2D builds 10 with [8]", "2D TS", "[8: 3S 5H @1]", "opponents_build", [("extend", "anyone")]),
        ("TS takes 2D [8]", "TS", "2D [8: 3S 5H @1]", "build_in_sum", [("builds_in_sums", True)]),
        (
            "AS takes 6H 8D",
            "AS",
            "6H 8D",
            "wrong_sum.groups",
            [("high_cards", "ace"), ("high_cards", "finnish"), ("high_cards", "either")],
        ),
        ("7S takes 3H 5D", "7S", "3H 5D", "wrong_sum", []),
        ("QS takes 5H 7C", "QS", "5H 7C", "legal", [("courts", "pair_only")]),
        ("TC builds 10 with 5H 5D", "TS TC", "5H 5D", "legal", [("builds", "single"), ("builds", "off")]),
    ],
)
def test_the_switches_that_would_change_a_ruling(move, hand, table, code, switches):
    found = ruling(move, hand, table)
    assert (found.code, changes(found)) == (code.partition(".")[0], switches)


@pytest.mark.parametrize(
    ("move", "hand", "table", "preset", "reason"),
    [
        ("7S takes 3H 4C 7D", "7S", "3H 4C 7D", "strict", "Your 7♠ takes 7♦ and 3♥ + 4♣: each makes 7."),
        ("AS takes AH 6H 8D", "AS", "AH 6H 8D", "royal", "Your A♠ takes 6♥ + 8♦ and A♥: each makes 14."),
        ("QS takes QD", "QS", "QD", "classic", "Your Q♠ takes Q♦: a court takes its own rank."),
        ("3C trails", "3C", "5H", "strict", "None of your cards can capture, so you may trail the 3♣."),
        (
            "2D builds 10 with 4H 6H [8]",
            "2D TS",
            "4H 6H [8: 3S 5H]",
            "strict",
            "Each group makes 10 (the build of 8 + 2♦ and 4♥ + 6♥), and you hold the 10♠ to take it.",
        ),
    ],
)
def test_a_legal_move_is_explained_by_its_own_cards(move, hand, table, preset, reason):
    assert ruling(move, hand, table, preset).reason.text() == reason


def test_presets_that_rule_otherwise_leave_out_those_with_no_such_table():
    found = ruling("4C trails", "4C 9S", "9H [8: 3S 5H @1]")
    assert found.presets == (
        "casual",
        "classic",
        "royal",
        "draw",
        "spade",
        "byggkasino",
        "danish",
        "dominican",
    )


def test_an_unknown_partners_hand_is_said_to_decide_it():
    found = ruling("4S builds 9 with 5H", "4S 8C", "5H", backing="partner")
    assert found.verdict == "on_partner"
    assert found.lines("en")[0].startswith("Legal if your partner")
    assert "only if your partner" in found.reason.text()
    assert changes(ruling("4S builds 9 with 5H", "4S 8C", "5H 9S 9H 9D 9C")) == []


def test_the_partners_own_build_proves_the_backing_card():
    found = ruling("2C builds 8 with 6D [8]", "2C KD", "6D [8: 3S 5H @2]", backing="partner")
    assert (found.verdict, "proves" in found.reason.text()) == ("legal", True)


def test_a_preset_with_no_such_build_is_not_said_to_agree():
    found = ruling("QS takes [12]", "QS", "[12: 5H 7C @1]")
    assert {"classic", "finnish"} <= set(found.no_such_table)
    assert "no such build" in found.lines("en")[-1]


def test_an_own_build_with_no_backing_card_is_warned_of():
    assert "you hold no card to take it" in ruling("4C trails", "4C", "[8: 3S 5H]").lines("en")[1]
    assert ruling("8C takes [8]", "8C", "[8: 3S 5H]").warnings == ()


def test_a_lone_ten_is_told_that_a_second_would_build_tens():
    assert "A second 10" in ruling("TD builds 10 with 5H 5D", "TD", "5H 5D").reason.text()
    assert "second" not in ruling("TD builds 16 with 6H", "TD", "6H", "byggkasino").reason.text()


def test_text_that_is_no_move_is_an_error_and_not_a_ruling():
    with pytest.raises(UnreadableMove):
        ruling("seven frobs all", "7S", "7D")


def test_every_legal_move_has_a_reason_and_every_difference_is_real():
    rng = random.Random(2)
    for _ in range(120):
        position = random_position(rng, random_rules(rng))
        moves = list(islice(position.legal_moves(), 50))
        for move in rng.sample(moves, min(2, len(moves))):
            found = rule_on(position, move)
            assert found.legal
            assert move in readings(move.played, move.taken)
            assert found.lines("en")[0].startswith("Legal. ")
            assert found.lines("zh")[0].startswith("可以。")
            for switch, value in changes(found):
                other = Rules.preset("strict", **position.rules.switches() | {switch: value})
                assert move not in Position.from_json(position.to_json(), other).legal_moves()


def test_readings_are_those_that_add_up():
    move = Move.parse("5S takes 5H")
    assert list(map(str, readings(move.played, move.taken))) == [
        "5S takes 5H",
        "5S builds 5 with 5H",
        "5S builds 10 with 5H",
    ]


def test_a_crowded_capture_is_split_into_its_groups():
    cards = mask_of(PACK[:48])
    groups = list(split_into_groups(cards, 13, False))
    assert (sum(groups), set(map(total_of, groups))) == (cards, {13})
