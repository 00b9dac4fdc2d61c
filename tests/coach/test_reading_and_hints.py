import random
from dataclasses import replace

import pytest

from cassino import Game, IllegalMove, Position, Rules
from cassino.coach.advice.hints import hints
from cassino.coach.advice.reading import read_table
from cassino.core.cards.pack import PACK
from cassino.core.rules.presets import PRESETS
from tests.coach.situations import (
    best_margin,
    big_cassino_at_stake,
    ending,
    forget,
    game_in_play,
    whole_pack,
    with_hidden_cards_swapped,
)
from tests.core.samples import random_position, random_rules


def reading(view, lang="en"):
    return {topic: [note.to_json(lang) for note in notes] for topic, notes in read_table(view).items()}


def texts(view):
    return {topic: [note["text"] for note in notes] for topic, notes in reading(view).items()}


def test_pairs_and_sums_name_their_cards():
    notes = reading(whole_pack("7S KC", "7D 3H 4C QD").view(0))
    assert [(note["text"], note["cards"]) for note in notes["pairs"] + notes["sums"]] == [
        ("Your 7♠ matches 7♦.", ["7S", "7D"]),
        ("3♥ and 4♣ add up for your 7♠.", ["3H", "4C", "7S"]),
    ]
    assert "can't trail" in notes["trails"][0]["text"]


def test_sums_follow_the_rules_in_force():
    def sums(preset):
        return texts(whole_pack("KC AS", "6D 7H 8C", rules=Rules.preset(preset)).view(0))["sums"]

    assert sums("strict") == ["6♦ and 7♥ add up for your K♣."]
    assert sums("classic") == ["No sum on the table fits your cards."]
    assert sums("royal") == ["6♦ and 8♣ add up for your A♠.", "6♦ and 7♥ add up for your K♣."]


def test_a_trail_is_read_for_what_it_leaves():
    notes = reading(whole_pack("4C KS", "5H", "KH KD KC").view(0))["trails"]
    assert notes[0]["text"].startswith("Trail 4♣: open to fours and nines.")
    alike = [whole_pack(f"4{suit} KS", "5H", "KH KD KC").view(0) for suit in "SHDC"]
    chances = [reading(view)["trails"][0]["chance"] for view in alike]
    assert sum(chances) / len(chances) == pytest.approx(1 - (39 * 38) / (46 * 45), abs=0.05)
    assert (notes[1]["text"], notes[1]["chance"]) == (
        "Trail K♠: the next player can neither take it nor build on it.",
        0,
    )


def test_an_opponents_build_and_trail_give_their_cards_away():
    building = Game.from_position(whole_pack("3S 8C", "5H KD", "8S"))
    building.play("3S builds 8 with 5H")
    assert (
        "Your opponent is building toward 8, and so holds one of these: 8♥, 8♦ and 8♣."
        in texts(building.view(1))["others"]
    )
    assert 0.8 < reading(building.view(0))["builds"][0]["chance"] < 1
    trailing = Game.from_position(whole_pack("2C JC", "4H 5H"))
    trailing.play("JC trails")
    assert (
        "Your opponent trailed, which rules out fours, fives and nines in their hand at that turn."
        in texts(trailing.view(1))["others"]
    )


@pytest.mark.parametrize(
    ("players", "owner", "words"),
    [
        (4, 1, "The next player"),
        (4, 2, "Your partner"),
        (5, 4, "The previous player"),
        (5, 2, "The player 2 places after you"),
        (6, 3, "The opposite player"),
    ],
)
def test_the_others_are_named_by_where_they_sit(players, owner, words):
    builds = [{"value": 8, "cards": ["3S", "5H"], "owner": owner}]
    data = whole_pack("2C JC", "[8: 3S 5H]", players=players).to_json() | {"builds": builds}
    assert texts(Position.from_json(data).view(0))["others"][0].startswith(f"{words} is building toward 8")


def test_a_free_trail_proves_nothing():
    game = Game.from_position(whole_pack("2C JC", "4H 5H", rules=Rules.preset("casual")))
    game.play("JC trails")
    assert not [text for text in texts(game.view(1))["others"] if "trailed" in text]


def test_the_last_cards_are_counted():
    assert texts(ending(["3S 8C", "8H KC"], "5H").view(0))["others"] == [
        "Your opponent holds every unseen card: 8♥ and K♣."
    ]


def test_the_best_hint_of_a_solved_ending():
    best, other = (hint.to_json("en") for hint in hints(big_cassino_at_stake().view(0))[:2])
    assert (best["move"], best["standing"]) == ("TS takes TD", "Best: worked out to the last card.")
    assert "Scores by taking big cassino (10♦)." in best["pros"]
    assert best["idea"] == {"name": "prizes", "text": best["lead"]}
    assert other["cons"][0].startswith("In a perfect finish this side gets “most cards”, big cassino (10♦)")
    assert other["cons"][0].endswith("with the other move, but not with this one.")
    assert (other["idea"], other["against"]) == (None, best["move"])
    assert "worse" in other["standing"]


def test_twin_moves_share_one_place():
    view = whole_pack("7H 7D 7C KD", "QH").view(0)
    assert sorted(str(hint.explanation.move)[0] for hint in hints(view)) == ["7", "K"]


def test_an_own_build_has_odds_for_leaving_it():
    [note] = reading(whole_pack("8C KD QD 9H", "[8: 3S 5H]").view(0))["builds"]
    assert "If you leave your build of 8" in note["text"]
    assert note["chance"] == pytest.approx((42 * 41 * 40) / (46 * 45 * 44), abs=0.08)


def test_where_the_fewest_points_win_taking_them_speaks_against_a_move():
    position = ending(["TS 5H", "TH KC"], "TD 5C", Rules.preset("misere"))
    found = {str(hint.explanation.move): hint.to_json("en") for hint in hints(position.view(0))}
    assert "Scores by taking big cassino (10♦)." in found["TS takes TD"]["cons"]
    assert {move: hint["margin"] for move, hint in found.items()} == {
        move: best_margin(position.play(move), 0) for move in found
    }


def test_near_a_dominican_finish_the_award_that_wins_beats_more_points():
    """The opponent needs only 10♦, and it is that or both aces."""
    position = ending(["TS AS", "TH AH"], "TD AD AC", Rules.preset("dominican"), sweeps=[0, 0])
    view = replace(position.view(0), totals=(0, 19), target=21, hands_left=None)
    best, other = (hint.to_json("en") for hint in hints(view)[:2])
    assert best["move"] == "TS takes TD"
    assert "playing to win the game" in best["standing"]
    assert "the opponent gets the game after this move" in other["cons"][0]


def test_no_hint_out_of_turn():
    with pytest.raises(IllegalMove):
        hints(big_cassino_at_stake().view(1))


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        *((Rules.preset(name), 2) for name in PRESETS),
        (Rules(), 3),
        (Rules.preset("danish", high_cards="either", build_duty="none"), 6),
        (Rules.preset("strict", backing="partner"), 4),
    ],
    ids=str,
)
def test_swapping_hidden_cards_changes_no_hint_and_no_reading(rules, players):
    game = game_in_play(rules, players, moves=9)
    seat = game.turn

    def advice(hand):
        forget()
        view = hand.view(seat, game.terms, game.totals, 0)
        return reading(view), [hint.to_json("en") for hint in hints(view)]

    assert advice(game.hands[-1]) == advice(with_hidden_cards_swapped(game, seat))


def test_any_rules_get_legal_hints_and_a_reading_for_every_seat():
    rng = random.Random(3)
    for _ in range(30):
        position = random_position(rng, random_rules(rng))
        found = [hint.explanation.move for hint in hints(position.view(position.turn))]
        assert found
        assert set(found) <= set(position.legal_moves())
        for seat in range(position.players):
            assert reading(position.view(seat), "zh").keys() >= {"pairs", "sums", "others", "trails"}


def test_a_crowded_table_gets_a_short_answer():
    view = whole_pack("KS QS TD 9S", " ".join(PACK[:32]), rules=Rules.preset("casual")).view(0)
    assert len(reading(view)["sums"]) == 12
    assert view.check(hints(view)[0].explanation.move).verb != "trail"
