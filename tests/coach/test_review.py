import json
import subprocess
import sys

import pytest

from cassino import Position, Rules
from cassino.coach.advice.judgement import Judgement
from cassino.coach.advice.reasons import Explanation
from cassino.coach.review.habits import LESSONS, Fault, advise, habit_of
from cassino.coach.review.hand import Balance, MoveReview, Review, loss_per_decision, losses_by_seat
from cassino.coach.review.luck import strokes_of
from cassino.core.cards.move import Move
from cassino.core.errors import CassinoError, PartnerRefusal
from cassino.core.game.game import Game
from cassino.core.game.hand import Hand
from cassino.core.game.record import Record
from cassino.learn.lessons import LESSON_IDS
from tests.coach.situations import (
    RECORDS,
    best_margin,
    big_cassino_at_stake,
    ending,
    finished_game,
    game_in_play,
    whole_pack,
)

MOVE = Move.parse("7H trails")


@pytest.fixture(scope="module")
def blunder():
    return finished_game(big_cassino_at_stake(), "5H takes 5C")


def test_a_fault_is_named_with_the_better_move_and_the_points_lost(blunder):
    start = big_cassino_at_stake()
    move = Review(blunder.record(), 1).move(0).to_json("en")
    assert move["loss"] == best_margin(start, 0) - best_margin(start.play("5H takes 5C"), 0) >= 3
    assert (move["verdict"], move["habit"], move["better"]["move"]) == (
        "blunder",
        "missed_points",
        "TS takes TD",
    )


@pytest.mark.parametrize(
    ("loss", "error", "verdict"),
    [
        (0, 0, "best"),
        (0.5, 0.01, "fine"),
        (2, 0.9, "fine"),
        (1, 0.1, "slip"),
        (2, 0.1, "mistake"),
        (4, 0, "blunder"),
    ],
)
def test_a_difference_within_the_noise_is_never_a_mistake(loss, error, verdict):
    assert Judgement(MOVE, MOVE, 0, loss, error, is_exact=False).verdict == verdict


def test_a_move_is_judged_by_what_its_player_could_know():
    """The same build is taken at once in one deal and stands in the other."""
    data = whole_pack("3S 8C KD QD", "5H JC").to_json()
    unlucky = data | {
        "hands": [data["hands"][0], ["8H", *data["hands"][1][1:]]],
        "stock": [data["hands"][1][0] if card == "8H" else card for card in data["stock"]],
    }
    games = [finished_game(Position.from_json(each), "3S builds 8 with 5H") for each in (data, unlucky)]
    assert [8 in game.hands[0].history[1].move.builds for game in games] == [False, True]
    first, second = (Review(game.record(), 1).move(0).to_json("en") for game in games)
    assert first == second


def test_with_no_card_to_come_there_is_no_luck(blunder):
    review = Review(blunder.record(), 1)
    losses = losses_by_seat([review.move(index) for index in review.turns()], 2)
    mine, theirs = review.balance(0, losses), review.balance(1, losses)
    assert mine.luck == theirs.luck == 0
    assert mine.rest == -theirs.rest == best_margin(big_cassino_at_stake(), 0)
    assert mine.own == -theirs.opponents < 0


def test_luck_is_in_the_cards_and_not_in_what_the_faults_leave_over():
    review = Review(Record.read(RECORDS / "can-wait.txt"), 1)
    careful, careless = review.balance(0, [0, 0]), review.balance(0, [9, 0])
    assert careful.luck == careless.luck == -review.balance(1, [0, 0]).luck
    assert len(review.strokes) == 1 + len(review.hand.start.stock)


def test_the_luck_of_every_card_that_could_be_drawn_adds_up_to_nil():
    """Of those, 10♠ takes big cassino."""
    stock = ["TS", "6H", "7H", "9H"]
    data = ending(["KS 2H 3H 4H", "QS QH JS JH"], "TD").to_json()
    data["captured"] = [[card for card in pile if card not in stock] for pile in data["captured"]]
    lucks = {}
    for card in stock:
        position = Position.from_json(data | {"stock": [card, *sorted({*stock} - {card})]})
        hand = Hand(position)
        hand.play("KS trails")
        [stroke] = strokes_of(hand, None, samples=4000)
        lucks[card] = stroke.margins[0]
    assert max(lucks, key=lucks.get) == "TS"
    assert lucks["TS"] > 0.5
    assert sum(lucks.values()) == pytest.approx(0, abs=0.3)


@pytest.mark.parametrize(
    ("luck", "own", "text"),
    [
        (
            2.0,
            -3.0,
            "The cards were kind, by about 2.0 points. Clear mistakes cost this side about 2.0 points",
        ),
        (
            -1.5,
            0.0,
            "The cards were unkind, by about 1.5 points. Clear mistakes cost the opponents about 1.0",
        ),
        (0.9, -1.5, "The cards fell about evenly. Clear mistakes made little difference."),
    ],
)
def test_the_balance_in_words_says_what_its_figures_do(luck, own, text):
    assert Balance(0, own, 0, 1.0, luck, 7).to_json("en")["text"].startswith(text)


def test_points_lost_per_decision_leave_out_forced_moves(blunder):
    review = Review(blunder.record(), 1)
    moves = [review.move(index) for index in review.turns()]
    assert [move.judgement.is_forced for move in moves if move.seat == 0] == [False, True]
    assert loss_per_decision(moves, 0) == moves[0].judgement.loss
    assert loss_per_decision(moves[2:], 0) is None


@pytest.mark.parametrize("loss", [4.75, 4.749, 4.7501, 0.85])
def test_a_cost_reads_the_same_wherever_it_is_shown(loss):
    judgement = Judgement(MOVE, MOVE, 0, loss, 0.01, is_exact=False)
    move = MoveReview(0, 0, judgement, Explanation(MOVE, (), ()), None, None).to_json("en")
    assert move["summary"] == f"It cost about {move['loss']} points."


@pytest.mark.parametrize(("players", "parts"), [(3, (-1, 0, 3)), (4, (-1, -4, 10))])
def test_the_balance_shares_out_the_others_faults(players, parts):
    review = Review(finished_game(whole_pack("3S 8C KD QD", "5H JC 2C 9H", players=players)).record(), 1)
    margin, own, partner, opponents, luck, rest = review.balance(0, [1, 2, 4, 8][:players])
    assert (own, partner, opponents) == parts
    assert margin == pytest.approx(own + partner + opponents + luck + rest)


def test_a_hand_in_play_is_refused_and_the_one_before_it_is_not():
    record = game_in_play(moves=50).record()
    assert len(Review(record, 1).turns()) == 48
    for number, code in [(2, "hand_in_play"), (3, "no_hand"), (0, "no_hand"), (-1, "no_hand")]:
        with pytest.raises(CassinoError) as refusal:
            Review(record, number)
        assert refusal.value.code == code


def test_a_refused_build_is_passed_over():
    data = {"hands": [["3S"], ["KC"], ["QC"], ["JC"]], "table": ["5H"]}
    game = Game.from_position(Position.from_json(data, Rules.preset("strict", backing="partner")))
    with pytest.raises(PartnerRefusal):
        game.play("3S builds 8 with 5H")
    for card in ("3S", "KC", "QC", "JC"):
        game.play(f"{card} trails")
    review = Review(game.record(), 1)
    assert [review.move(index).judgement.verdict for index in review.turns()] == ["forced"] * 4
    assert review.hand_before(2).position == review.positions[2]


@pytest.mark.parametrize(
    ("hand", "table", "played", "better", "habit"),
    [
        ("7S 9C", "7D 3H 4C", "7S takes 7D", "7S takes 7D 3H 4C", "missed_sums"),
        ("3S 8C KD QD", "5H KH", "3S builds 8 with 5H", "KD takes KH", "unsafe_builds"),
        ("4S KC", "5H", "4S trails", "KC trails", "generous_trails"),
        ("TS TH", "5H 5C", "TS takes 5H 5C", "TS builds 10 with 5H 5C", "missed_builds"),
        ("TS 6H", "TD 6C", "6H takes 6C", "TS takes TD", "missed_points"),
        ("KS 6H", "KD 6C", "KS takes KD", "6H takes 6C", "timing"),
    ],
)
def test_each_kind_of_fault(hand, table, played, better, habit):
    position = whole_pack(hand, table)
    assert habit_of(position.view(0), position.check(played), position.check(better)) == habit
    assert LESSONS[habit] in LESSON_IDS


def test_advice_names_the_costliest_habit_that_recurs():
    hand = [Fault("unsafe_builds", 2), Fault("missed_sums", 0.8), Fault("missed_sums", 0.8)]
    advice = advise([hand, hand, hand, [Fault("timing", 9)]]).to_json("en")
    assert (advice["habit"], advice["lesson"]) == ("unsafe_builds", "safe_build")
    assert advice["text"] == (
        "Your costliest habit is making unsafe builds: 3 times in 4 hands, losing about 1.5 points a hand."
    )


@pytest.mark.parametrize(
    ("hands", "words"),
    [
        ([], "finish 3 more"),
        ([[Fault("timing", 2)] * 9] * 2, "one more"),
        ([[Fault("timing", 2)], [], []], "No habit"),
    ],
)
def test_advice_says_when_there_is_too_little_to_judge_by(hands, words):
    advice = advise(hands)
    assert advice.habit is None
    assert words in advice.sentence.text("en")


def review_command(tmp_path, game, *options, encoding="utf-8"):
    path = tmp_path / "game.txt"
    path.write_text(str(game.record(["[bold]Ann", "Bo"])), encoding=encoding)
    command = [sys.executable, "-m", "cassino", "review", str(path), *options]
    return subprocess.run(command, capture_output=True, text=True, encoding="utf-8", check=False)


def test_the_command_prints_a_review(tmp_path, blunder):
    output = review_command(tmp_path, blunder, "--lang", "en", encoding="utf-16").stdout
    for words in (
        "[bold]Ann took 5♣ with 5♥.",
        "Better: Take 10♦ with 10♠",
        "Luck of the cards",
        "Points lost per decision",
        "too little",
    ):
        assert words in output


def test_the_command_writes_json_in_chinese(tmp_path, blunder):
    (hand,) = json.loads(review_command(tmp_path, blunder, "--json", "--lang", "zh").stdout)["hands"]
    assert hand["moves"][0]["better"]["label"] == "用 10♠ 吃 10♦"
    assert hand["balance"]["own"] == -hand["moves"][0]["loss"]


@pytest.mark.parametrize(
    ("options", "words"),
    [((), "no finished hand"), (("--hand", "1"), "still in play"), (("--seat", "2"), "no seat 2")],
)
def test_the_command_refuses_in_one_line(tmp_path, options, words):
    result = review_command(tmp_path, game_in_play(), "--lang", "en", *options)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert words in result.stderr
