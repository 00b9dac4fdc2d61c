import json

import pytest

from cassino import Position, Rules
from cassino.coach.advice.judgement import Judgement
from cassino.coach.advice.reasons import Explanation
from cassino.coach.review.game import Moment, report_on
from cassino.coach.review.habits import Fault, advise
from cassino.coach.review.hand import Balance, MoveReview, Review, loss_per_decision, losses_by_seat
from cassino.coach.review.luck import strokes_of
from cassino.core.cards.move import Move
from cassino.core.errors import CassinoError, PartnerRefusal
from cassino.core.game.game import Game
from cassino.core.game.hand import Hand
from cassino.core.game.record import Record
from tests.cli.command import cassino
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
        "prizes",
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
    assert Balance(0, own, 0, 1.0, luck, 1.5).to_json("en")["text"].startswith(text)


def test_a_hand_that_is_mostly_the_rest_is_not_put_down_to_luck_or_play():
    text = Balance(1, -2, 0, 4, 8.1, -9.1).to_json("en")["text"]
    assert text.startswith("This hand is too close to split")
    assert "9.1" in text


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


@pytest.mark.parametrize(("players", "parts"), [(3, (2, -1, 0, 3, 0, 0)), (4, (2, -1, -4, 10, 0, -3))])
def test_the_balance_shares_out_the_others_faults(players, parts):
    """Seat 0's side takes big cassino, which is all that scores, and has no luck. So the rest is known."""
    hands = [["TH"], ["KC"], ["QC"], ["JC"]][:players]
    position = Position.from_json({"hands": hands, "table": ["TD"]}, Rules.preset("strict", cards_points=0))
    review = Review(finished_game(position).record(), 1)
    assert review.balance(0, [1, 2, 4, 8][:players]) == parts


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


def test_advice_names_the_costliest_habit_that_recurs_under_either_of_its_names():
    hand, stored = [Fault("safe_build", 2), Fault("sums", 0.8), Fault("sums", 0.8)], Fault("unsafe_builds", 2)
    others = [Fault("prizes", 9), *[Fault("timing", 9), Fault(None, 9)] * 3]
    advice = advise([hand, hand, [stored], others]).to_json("en")
    assert (advice["habit"], advice["lesson"]) == ("safe_build", "safe_build")
    assert advice["text"] == (
        "Practise “Build safely”. You missed it 3 times in 4 hands, losing about 1.5 points a hand."
    )


def test_a_report_has_the_race_everyones_costliest_faults_and_one_thing_to_practise():
    record = game_in_play(moves=100).record()
    faults = [
        Moment(2, 5, 1, "prizes", 4.0),
        Moment(1, 8, 0, "sums", 1.0),
        Moment(2, 2, 0, "sums", 1.5),
        Moment(1, 4, 0, "feed", 2.0),
    ]
    race, moments, advice = report_on(record, 0, faults)
    first, second = (hand.position.count().points for hand in record.hands[:2])
    assert race == [(0, 0), first, (first[0] + second[0], first[1] + second[1])]
    assert moments == [faults[3], faults[2], faults[0]]
    assert advice.sentence.text("en").endswith(
        "“See every sum”. You missed it 2 times, which cost about 2.5 points."
    )


@pytest.mark.parametrize(
    ("hands", "words"),
    [
        ([], "finish 3 more"),
        ([[Fault("timing", 2)] * 9] * 2, "one more"),
        ([[Fault("sums", 2)], [], []], "No habit"),
    ],
)
def test_advice_says_when_there_is_too_little_to_judge_by(hands, words):
    advice = advise(hands)
    assert advice.habit is None
    assert words in advice.sentence.text("en")


def review_command(tmp_path, game, *options, encoding="utf-8"):
    path = tmp_path / "game.txt"
    path.write_text(str(game.record(["[bold]Ann", "Bo"])), encoding=encoding)
    return cassino("review", path, *options)


def test_the_command_prints_a_review(tmp_path, blunder):
    output = review_command(tmp_path, blunder, "--lang", "en", encoding="utf-16").stdout
    for words in (
        "[bold]Ann took 5♣ with 5♥.",
        "Better: Take 10♦ with 10♠",
        "Take big cassino (10♦) now.",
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
