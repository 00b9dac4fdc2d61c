"""Scores given without counting: "most cards", named aces, a listed pile. The wordings are model-written."""

import json
import random

import pytest

from cassino import CassinoError, Game, Rules, bots
from cassino.core.rules.awards import highest
from cassino.core.rules.seating import PLAYER_COUNTS
from cassino.learn.scorekeeper import Sheet, standing_of
from cassino.learn.scorekeeper.entering import entered
from cassino.learn.scorekeeper.files import read_sheet, write_sheet
from cassino.learn.scorekeeper.typed import counts_in_comments, read_entry
from tests.core.samples import played_game, random_rules


def sheet_of(*hands, **terms):
    sheet = Sheet(**terms)
    for hand in hands:
        sheet = entered(sheet, [read_entry(side) for side in hand.split("|")], "en")
    return sheet


def standing(*hands, **terms):
    return standing_of(sheet_of(*hands, **terms), "en")


@pytest.mark.parametrize(
    "hand",
    [
        "most cards, most spades, 2 aces, big casino | rest",
        "most cards and spades, two aces, the good ten | everything else",
        "majority of cards, spade majority, AS, AH, TD |",
        "most cards, most spades, aces of spades and hearts, ten of diamonds | rest",
        "rest | 2 aces, good two, 20 cards, 5 spades",
        "30 cards, most spades, the spade ace, the heart ace, DX | rest",
        "most cards, 7 spades, A♠ A♥ 10♦ | 2 aces, little cassino",
        "牌数最多，黑桃最多，两张A，大卡西诺 | 其余",
        "牌多 黑桃多 黑桃A 红桃尖 方片十 | 其他",
        "牌数和黑桃最多、两个尖、大卡 | 剩下",
        "rest | AD AC 2S 3S 4H 9C",
        "rest | 方块A 梅花A 黑桃2 红桃四 梅花老K",
        "rest | ace of diamonds, ace of clubs, two of spades, six of hearts",
        "rest | D1 C01 S2 H13",
    ],
)
def test_a_score_is_read_however_it_is_worded(hand):
    assert standing(hand).totals == [8, 3]


@pytest.mark.parametrize(
    ("hand", "terms", "totals"),
    [
        ("most cards, 2 aces, big cassino | rest", {}, [7, 4]),
        ("most spades, all the aces, 2S | rest", {}, [6, 5]),
        ("cards tied, most spades, 1 ace | rest", {}, [2, 6]),
        ("cards tied, most spades, 1 ace | rest", {"switches": {"ties": "split"}}, [3, 7]),
        ("牌数相同，黑桃最多 | 其余", {}, [1, 7]),
        ("AS 3H 4H 5C 2 sweeps | rest", {"preset": "casual"}, [3, 10]),
        ("most cards, big cassino | most spades, 4 aces | rest", {"players": 3}, [5, 5, 1]),
        ("most cards, 9 spades, jack | rest", {"preset": "spade"}, [13, 11]),
    ],
)
def test_claims_score_as_counts_would(hand, terms, totals):
    assert standing(hand, **terms).totals == totals


@pytest.mark.parametrize(
    ("hand", "terms", "says"),
    [
        ("most cards | most cards, most spades, 4 aces, both", {}, "Only one side"),
        ("most cards, most spades, 20 cards | rest", {}, "don't fit"),
        ("most spades, 3 cards | rest", {}, "don't fit"),
        ("most cards, 4 aces, both | no aces, most cards", {}, "Only one side"),
        ("most cards, most spades | rest", {"preset": "spade"}, "How many spades"),
        ("most cards | rest | rest", {"players": 3}, "aces"),
        (
            "most cards, 4 aces, both | rest, no aces | rest, no aces",
            {"players": 3},
            "Who has the most spades",
        ),
        ("27 cards, 7 spades, 1 ace, AS, AH | rest", {}, "names 2 aces"),
        ("27 cards, 7 spades, AS | AS, rest", {}, "the A♠"),
        ("AS 3H 3H | rest", {}, "3♥ is listed twice"),
        ("AS 3H | 3H 4H", {}, "3♥ is listed twice"),
        ("counted out, 4 aces | rest", {}, "nobody counts out"),
    ],
)
def test_claims_that_cannot_be_scored_are_refused_with_the_cause(hand, terms, says):
    with pytest.raises(CassinoError, match=says):
        standing(hand, **terms)


def test_a_count_that_nobody_made_is_not_shown():
    [hand] = standing("most cards, 7 spades, 2 aces | rest").to_json()["hands"]
    assert [(score["tally"]["cards"], score["tally"]["spades"]) for score in hand["scores"]] == [
        (None, 7),
        (None, 6),
    ]
    assert [row["what"] for row in hand["rows"][:2]] == ["Most cards", "Most spades (7–6)"]


def as_listed(hand, side):
    end = hand.position
    tally = end.scores()[side].tally
    cards = [card for seat in end.sides[side] for card in end.captured[seat]]
    deeds = [f"{tally.sweeps} sweeps"] * bool(tally.sweeps) + ["last capture"] * tally.last_capture
    said = ", ".join(cards + deeds) or "0 cards, 0 spades"
    if cards and not read_entry(said).listed:  # Aces alone are read as the prizes in a larger pile.
        said = f"{tally.cards} cards, {tally.spades} spades, {said}"
    return read_entry(said).counts | ({"counted_out": 1} if end.counted_out else {})


def test_whole_games_listed_card_by_card_end_as_the_referee_ended_them():
    rng, endings = random.Random(15), set()
    for seed in range(40):
        rules, players = random_rules(rng), rng.choice(PLAYER_COUNTS)
        game, bot = Game(rules, players, seed, target=14), bots.create("greedy", seed=seed)
        while not game.is_over:
            game.play(bot.choose(game.view(game.turn)))
        entries = [[as_listed(hand, side) for side in range(len(game.totals))] for hand in game.hands]
        found = standing_of(
            Sheet(switches=rules.switches(), players=players, target=14, entries=entries), "zh"
        )
        assert (found.totals, found.winners) == (list(game.totals), tuple(game.winners)), rules
        endings.add(rules.ending)
    assert len(endings) == 5


def test_who_has_the_most_scores_as_the_numbers_do():
    rng = random.Random(16)
    for seed in range(40):
        rules = Rules.preset(
            rng.choice(["strict", "finnish", "swedish"]), ties=rng.choice(["usual", "split"])
        )
        game = played_game(seed, rules, players := rng.choice(PLAYER_COUNTS), hands=1)
        tallies = [score.tally for score in game.position.scores()]
        entries = [{name: int(count) for name, count in tally._asdict().items()} for tally in tallies]
        for name in ("cards", "spades"):
            leaders = highest([entry.pop(name) for entry in entries])
            for side in leaders:
                entries[side][f"{'most' if len(leaders) == 1 else 'tied'}_{name}"] = 1
        sheet = Sheet(switches=rules.switches(), players=players, hands=1, entries=[entries])
        assert standing_of(sheet, "en").totals == list(game.totals)


def test_the_aces_are_asked_for_only_when_the_game_turns_on_them():
    terms = {"switches": {"ending": "in_order"}, "target": 5}
    with pytest.raises(CassinoError, match="aces"):
        standing("most cards, most spades, 2 aces | rest, both", **terms)
    assert standing("most cards, most spades, AS, AD | rest", **terms).winners == (0,)
    assert standing("most cards, most spades, AH, AD | rest", **terms).winners == (1,)
    assert standing("most cards, most spades, 2 aces, big cassino | rest", **terms).winners == (0,)


def test_a_pot_and_a_sweep_limit_are_kept_and_told():
    tied = "26 cards, 8 spades, 4 aces, both, 1 sweep | rest"
    assert "Carried over: 1" in str(standing(tied, preset="finnish_pot").notes()[0])
    found = standing(tied, "20 cards, 5 spades | rest, 3 sweeps", preset="finnish_pot")
    assert found.totals == [10, 11]


def test_a_sheet_is_written_in_the_newest_version(tmp_path):
    path = tmp_path / "sheet.json"
    for hand in ("27 cards, 7 spades | rest", "most cards, 7 spades | rest"):
        write_sheet(sheet_of(hand), path)
        assert json.loads(path.read_text())["version"] == 2
        assert standing_of(read_sheet(path), "en").totals == [4, 7]


def test_a_comment_that_reads_as_a_count_is_noticed():
    notes = (
        "# Friday\n#1 Ann: 27 cards, 7 spades, 1 sweep\n# 2 aces\n#\n# Hand 2\n＃1 小明：牌数最多\nBob: rest"
    )
    assert counts_in_comments(notes) == [2, 3, 6]
