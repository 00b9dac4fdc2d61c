import random

import pytest

from cassino import CassinoError, Rules
from cassino.core.rules.seating import PLAYER_COUNTS
from cassino.learn.scorekeeper import Sheet, standing_of
from cassino.learn.scorekeeper.counts import asked_for
from cassino.learn.scorekeeper.typed import read_entry
from tests.core.samples import played_game, random_rules

ELEVEN = "30 cards 8 spades 4 aces both cassinos"
USUAL = {"cards": 27, "spades": 7, "aces": 2, "big_cassino": 1, "little_cassino": 0, "jack_of_spades": 0}


def standing(*hands, **terms):
    entries = [[read_entry(side).counts for side in hand.split("|")] for hand in hands]
    return standing_of(Sheet(entries=entries, **terms), "en")


def test_counts_from_real_games_are_accepted_and_score_as_the_referee_did():
    rng = random.Random(4)
    for seed in range(40):
        rules, players = random_rules(rng), rng.choice(PLAYER_COUNTS)
        game = played_game(seed, rules, players, hands=2)
        entries = [
            [
                {name: int(getattr(score.tally, name)) for name in asked_for(rules)}
                for score in hand.position.scores()
            ]
            for hand in game.hands
        ]
        sheet = Sheet(switches=rules.switches(), players=players, hands=2, entries=entries)
        found = standing_of(sheet, "zh")
        assert (tuple(found.totals), found.winners) == (tuple(game.totals), tuple(game.winners))


@pytest.mark.parametrize(
    "text",
    [
        "27 cards, 7 spades, 2 aces, big cassino",
        "  27 CARDS 7 Spades 2 aces Big Casino ",
        "cards 27 spades 7 aces 2 big",
        "cards=27 spades=7 aces=2 big_cassino=1 little_cassino=0",
        "cards: 27, spades: 7, aces: 2, 10♦️",
        "twenty-seven cards; seven spades; two aces and the ten of diamonds.",
        "27cards 7♠ 2A 10d",
        "27 cards spades 7 aces 2 TD",
        "２７　ｃａｒｄｓ，7\u00a0spades，2 aces，♦10",
        "27张牌，7张黑桃，2张A，大卡西诺",
        "二十七张牌、七张黑桃、两个A、方块10",
        "27张 黑桃7张 2个A 大卡西诺",
        "牌数27 黑桃7 A2 大卡西诺",
    ],
)
def test_a_side_reads_the_same_however_it_is_typed(text):
    assert read_entry(text)[:2] == (None, USUAL)
    assert read_entry(f"Ann：{text}")[:2] == ("Ann", USUAL)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("27 cards 7 spades an ace a sweep", {"aces": 1, "sweeps": 1}),
        ("27 cards 7 spades no aces 2 sweeps", {"aces": 0, "sweeps": 2}),
        ("27 cards 7 spades sweep 2 aces", {"aces": 2, "sweeps": 1}),
        ("27 cards 7 spades 2S JS", {"little_cassino": 1, "jack_of_spades": 1}),
        ("27 cards 7 spades ace", {"aces": 1, "spades": 7}),
        ("27 cards 2 spades", {"spades": 2, "little_cassino": 0}),
        (
            "27张牌，黑桃2张，清台1次，最后吃牌",
            {"spades": 2, "little_cassino": 0, "sweeps": 1, "last_capture": 1},
        ),
    ],
)
def test_the_finer_points_of_typing(text, counts):
    assert counts.items() <= read_entry(text).counts.items()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("27 cards, 7 spuds", "spuds"),
        ("27 7 2", "each number needs a word"),
        ("27 cards, aces", "each count a number"),
        ("27.5 cards", "27.5"),
        ("27 cards 2s", "two of spades"),
        ("27 cards, 25 cards", "twice"),
        ("27 cards 7 spades ace, ace", "twice"),
        ("27 cards ace 2 sweep", "more than one way"),
        ("1 " * 600, "at most 1000"),
    ],
)
def test_unclear_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(CassinoError, match=cause):
        read_entry(text)


@pytest.mark.parametrize(
    ("hand", "switches", "cause"),
    [
        ("53 cards 7 spades | rest", {}, "53 cards, but a pack has only 52"),
        ("27 cards 7 spades | 26 cards 6 spades", {}, "53 cards"),
        ("27 cards 7 spades | 24 cards 6 spades", {}, "add up to 51"),
        ("27 cards 7 spades 5 aces | rest", {}, "5 aces"),
        ("27 cards 14 spades | rest", {}, "14 spades"),
        ("27 cards 7 spades, -1 aces | rest", {}, "below zero"),
        ("27 cards 7 spades 4 aces big | 25 cards 6 spades both", {}, "Only one side can have big"),
        ("27 cards 7 spades 4 aces big | 25 cards 6 spades", {}, "Who took little"),
        ("27 cards | rest", {}, "How many spades"),
        ("6 cards 7 spades | rest", {}, "7 spades among 6 cards"),
        ("20 cards 0 spades little | rest", {}, "those aces and cassinos"),
        ("20 cards 0 spades 4 aces | rest", {}, "those aces and cassinos"),
        ("20 cards 13 spades little | rest", {}, "those aces and cassinos"),
        ("1 card 0 spades | rest", {}, "just one card"),
        ("27 cards 7 spades sweep | sweep", {}, "at most one"),
        ("27 cards 7 spades sweep | rest", {"sweeps": "none"}, "do not score"),
        ("4 cards 1 spade 3 sweeps | rest", {"sweeps": "every"}, "those captures"),
        ("27 cards 7 spades | rest", {"scoring": "swedish"}, "last capture"),
        ("27 cards 7 spades sweep | last", {"scoring": "swedish"}, "theirs too"),
        ("27 cards 7 spades | rest", {"leftovers": "unscored"}, "every side must count"),
        ("26 cards 7 spades | 25 cards 6 spades", {"leftovers": "unscored"}, "do not fit one pack"),
        (f"{ELEVEN} sweep | 20 cards 5 spades", {"leftovers": "unscored"}, "leaves nothing behind"),
    ],
)
def test_impossible_counts_are_caught(hand, switches, cause):
    with pytest.raises(CassinoError, match=cause) as refused:
        standing(hand, switches=switches)
    assert "{" not in refused.value.message("zh")


def test_a_fault_in_an_earlier_hand_names_the_hand():
    with pytest.raises(CassinoError, match=r"^Hand 1: That makes 53") as refused:
        standing("53 cards | rest", f"{ELEVEN} | rest")
    assert refused.value.code == "impossible_count"


def test_ties_score_for_nobody_and_say_so():
    [hand] = standing("26 cards 7 spades 2 aces big | rest").hands
    assert [(row.what.text(), row.points) for row in hand.rows[:2]] == [
        ("Most cards (26–26, tied)", [0, 0]),
        ("Most spades (7–6)", [1, 0]),
    ]
    assert hand.totals == [5, 3]


def test_the_deal_passes_left_and_partners_win_together():
    terms = {"players": 4, "names": ["Ann", "Bo", "Cy", "Di"], "first_dealer": 3}
    assert standing(**terms).status().text() == "Di deals next."
    assert standing(f"{ELEVEN} | rest", **terms).status().text() == "Ann deals next."
    assert standing(*[f"{ELEVEN} | rest"] * 2, **terms).status().text() == "Ann and Cy win!"


def test_sides_level_past_the_target_play_on_and_fixed_hands_may_be_drawn():
    hands = f"{ELEVEN} | rest", f"rest | {ELEVEN}"
    assert standing(*hands, hands=2).status().text() == "The game is drawn."
    level = standing("26 cards 7 spades 2 aces little | rest", target=3)
    assert (level.totals, level.is_over) == ([4, 4], False)
    assert level.status().text().startswith("Level")


def test_hands_after_a_corrected_ending_are_kept_but_not_counted():
    found = standing(f"{ELEVEN} | rest", f"rest | {ELEVEN}", target=11)
    assert (found.totals, found.winners) == ([11, 0], (0,))
    assert [hand.counted for hand in found.hands] == [True, False]


def test_only_what_scores_is_asked_for():
    assert asked_for(Rules.preset("spade"))[-2:] == ["little_cassino", "jack_of_spades"]
    assert asked_for(Rules.preset("swedish"))[-2:] == ["sweeps", "last_capture"]
