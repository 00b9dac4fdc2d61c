import pickle

import pytest

from cassino import Game, IllegalMove, InvalidPosition, InvalidRules, Move, Position, Rules
from cassino.core.rules.awards import Tally
from cassino.core.rules.scoring import count_hand
from tests.core.samples import set_up

EIGHT = {"value": 8, "cards": ["3S", "5H"], "owner": 0, "multiple": False}
POSITION = {
    "hands": [["2S", "8C", "TD"], ["4D", "9H", "KS"]],
    "table": ["QH"],
    "builds": [EIGHT],
    "stock": ["7C", "AD"],
    "dealer": 1,
    "turn": 0,
    "partnerships": False,
    "last_capturer": None,
    "captured": [[], []],
    "sweeps": [0, 0],
}


def test_a_position_survives_json_repr_and_pickle():
    position = Position.from_json(POSITION, Rules.preset("royal", sweeps="every"))
    assert position.to_json() == POSITION
    assert eval(repr(position)) == position == pickle.loads(pickle.dumps(position))
    move = Move.parse("2S builds 10 with [8]")
    assert eval(repr(move)) == move


def test_playing_draws_from_the_top_and_leaves_the_old_position_alone():
    position = Position.from_json(POSITION)
    after = position.play("2S builds 10 with [8]").to_json()
    assert after["hands"][0] == ["AD", "7C", "8C", "TD"]
    assert after["builds"] == [{"value": 10, "cards": ["2S", "3S", "5H"], "owner": 0, "multiple": False}]
    assert (after["turn"], after["stock"]) == (1, [])
    assert position.to_json() == POSITION
    with pytest.raises(AttributeError):
        position.turn = 1


def test_a_position_and_a_view_are_drawn():
    position = Position.from_json(POSITION)
    assert "[8: 3♠ 5♥ @0]" in str(position)
    for draw in (str, lambda shown: shown._repr_html_()):
        assert "K♠" in draw(position)
        assert "K♠" not in draw(position.view(0))
        assert "10♦" in draw(position.view(0))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"table": ["2S"]}, "2♠ appears twice"),
        ({"table": ["ZZ"]}, "not a card"),
        ({"table": None}, 'needs "table"'),
        ({"table": "QH"}, "must be a list"),
        ({"tabel": []}, 'no field "tabel"'),
        ({"hands": [["2S"]]}, "2 to 6"),
        ({"turn": 2}, "from 0 to 1"),
        ({"turn": True}, "from 0 to 1"),
        ({"partnerships": True}, "four players"),
        ({"sweeps": [0]}, "one a seat"),
        ({"builds": [EIGHT | {"value": 9}]}, "doesn't add up"),
        ({"builds": [EIGHT | {"multiple": True}]}, "marked multiple"),
        ({"builds": [EIGHT | {"cards": ["8S"]}]}, "two cards"),
        ({"builds": [EIGHT, EIGHT | {"cards": ["2D", "6D"]}]}, "two builds of 8"),
        ({"builds": [{"value": 15, "cards": ["7S", "8S"]}]}, "No card could take"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(change, cause):
    with pytest.raises(InvalidPosition, match=cause):
        Position.from_json(POSITION | change)


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: Rules.preset("stricter"), "unknown_preset"),
        (lambda: Rules.preset("strict", sweep="every"), "unknown_switch"),
        (lambda: Rules.preset("strict", sweeps=None), "unknown_setting"),
        (lambda: Rules.preset("classic", high_cards="ace"), "conflicting_switches"),
        (lambda: Game(players=7), "player_count"),
        (lambda: Game(players=3, partnerships=True), "partnerships_need_four"),
        (lambda: Game(target=0), "game_length"),
        (lambda: Game(target=11, hands=2), "target_and_hands"),
        (lambda: Game("strict"), "not_rules"),
    ],
)
def test_impossible_rules_and_terms_are_refused(make, code):
    with pytest.raises(InvalidRules) as refusal:
        make()
    assert refusal.value.code == code
    assert refusal.value.message("zh")


@pytest.mark.parametrize(
    ("sweeps", "others", "stock", "scored"),
    [
        ("final_play", "", [], 1),
        ("final_play", "KS", [], 0),
        ("final_play", "", ["KS"], 0),
        ("every", "KS", [], 1),
        ("while_stock", "KS", ["QS"], 1),
        ("while_stock", "KS", [], 0),
        ("none", "", [], 0),
    ],
)
def test_which_clearances_score(sweeps, others, stock, scored):
    position = set_up("9H", "4H 5D", Rules(sweeps=sweeps), [others], stock=stock).play("9H takes 4H 5D")
    assert dict(position.scores()[0].items).get("sweeps", 0) == scored


def test_leftovers_go_to_the_last_capturer_and_are_no_sweep():
    end = set_up("9H", "AS [8: 3S 5H @1]", last_capturer=1).play("9H trails")
    assert end.is_over
    assert (end.captured[1], end.table, end.builds, end.sweeps) == (("AS", "3S", "5H", "9H"), (), (), (0, 0))
    assert [score.total for score in end.scores()] == [0, 5]
    with pytest.raises(IllegalMove, match="hand is over"):
        end.play("9H trails")
    unscored = set_up("9H", "AS", Rules(leftovers="unscored"), last_capturer=1).play("9H trails")
    assert (unscored.captured[1], unscored.table) == ((), ("AS", "9H"))


def test_a_new_deal_goes_two_at_a_time_from_the_dealers_left():
    stock = ["AS", "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S"]
    position = set_up("KH", "", Rules(refill="deal"), stock=stock, dealer=0).play("KH trails")
    assert position.hands == (("3S", "4S", "7S", "8S"), ("AS", "2S", "5S", "6S"))
    assert (position.turn, position.stock) == (1, ("9S",))


def test_a_player_left_without_cards_is_skipped():
    position = set_up("3D 5C", "[8: 3S 5H @1]", Rules.preset("casual"), ["KS QS"]).play("3D+5C takes [8]")
    assert position.play("KS trails").turn == 1


@pytest.mark.parametrize(
    ("switches", "tallies", "totals"),
    [
        ({}, [Tally(26, 7, 3, True), Tally(26, 6, 1, False, True)], [6, 2]),
        ({}, [Tally(20, 5), Tally(20, 5), Tally(12, 3, 4, True, True)], [0, 0, 7]),
        (
            {"scoring": "spade"},
            [Tally(30, 4, 4, True, jack_of_spades=True), Tally(22, 9, 0, False, True)],
            [14, 10],
        ),
        ({"scoring": "finnish"}, [Tally(20, 5), Tally(19, 5), Tally(13, 3)], [2, 1, 0]),
        ({"scoring": "finnish"}, [Tally(13, 4), Tally(13, 4), Tally(13, 4), Tally(13, 1)], [0, 0, 0, 0]),
        ({"scoring": "swedish"}, [Tally(27, 6), Tally(25, 7, last_capture=True)], [1, 3]),
        ({"cancel_sweeps": True}, [Tally(sweeps=3), Tally(sweeps=1)], [2, 0]),
    ],
)
def test_scoring(switches, tallies, totals):
    assert list(count_hand(Rules(**switches), tallies).points) == totals
