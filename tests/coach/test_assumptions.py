"""What "What is best here?" assumes of a typed position."""

import json
from random import Random

import pytest

from cassino import Game, InvalidPosition, Rules, bots
from cassino.coach.advice.assumptions import Known, with_the_rest
from cassino.core.rules.seating import PLAYER_COUNTS
from cassino.learn.layout import read_layout
from tests.cli.command import cassino


def assumed(hand, table, preset="strict", **known):
    return with_the_rest(read_layout(Rules.preset(preset), hand, table).position, Random(1), Known(**known))


def counts(position):
    seat = position.turn
    hands = position.hands[seat:] + position.hands[:seat]
    return *map(len, hands), len(position.stock), (position.dealer - seat) % position.players


@pytest.mark.parametrize("players", PLAYER_COUNTS)
@pytest.mark.parametrize("preset", ["strict", "classic"])
def test_the_hands_the_stock_and_the_dealer_are_as_at_some_turn_of_real_play(preset, players):
    game, bot, real = Game(Rules.preset(preset), players, 1, hands=1), bots.create("greedy", seed=1), set()
    while not game.is_over:
        real.add(counts(game.position))
        game.play(bot.choose(game.view(game.turn)))
    for hand in "2C", "2C 9D", "2C 9D JH", "2C 9D JH KS":
        for table in "", "5H", "3H 4D 5H 8C QC":
            assert counts(assumed(hand, table, preset, players=players).position) in real


def test_two_cards_in_strict_mean_an_empty_stock_and_no_made_up_captures():
    position, sentence = assumed("TD 2C", "5S 5H")
    assert (position.stock, position.captured, len(position.view(0).unseen)) == ((), ((), ()), 48)
    assert sentence.text("en") == (
        "Assumed: 2 players. The stock is empty. 2 unseen cards are in other hands. "
        "46 captured cards are not named, and are taken as evenly shared. An opponent captured last."
    )


def test_what_is_said_replaces_what_is_assumed():
    position, _ = assumed(
        "TD 2C 3C 4C", "5S", stock=9, won=["AS", "AH"], lost=["KS", "KH"], captured_last=True
    )
    assert (len(position.stock), position.last_capturer) == (9, 0)
    assert position.captured == (("AS", "AH"), ("KS", "KH"))


@pytest.mark.parametrize(
    ("hand", "table", "known", "words"),
    [
        ("TD 2C", "5S", {"stock": 9}, "can only hold: 0"),
        ("TD 2C 3C 4C", "5S", {"stock": 50}, "from 0 to 39"),
        ("TD 2C", "5S", {"won": ["5S"]}, "5♠"),
        ("TD 2C", "[8: 3S 5H @2]", {"players": 2}, "not among 2 players"),
    ],
)
def test_what_cannot_arise_is_refused_with_its_cause(hand, table, known, words):
    with pytest.raises(InvalidPosition, match=words):
        assumed(hand, table, **known)


def test_the_command_says_first_what_it_assumes_and_takes_changes():
    cards = "analyse", "--hand", "TD 2C 3C 4C", "--table", "5S 5H"
    assert cassino(*cards).stdout.startswith("Assumed: 2 players. The stock has 39 cards.")
    changed = cassino(*cards, "--stock", "3", "--players", "3", "--won", "as ah", "--json")
    assert json.loads(changed.stdout)["assumed"].startswith("Assumed: 3 players. The stock has 3 cards.")
