import random
from itertools import islice

import pytest

from cassino import Rules
from cassino.coach.advice.reasons import explain
from cassino.coach.wording import chance_in_words
from cassino.core.cards.move import Move
from tests.coach.situations import ending, whole_pack
from tests.core.samples import random_position, random_rules

CASUAL = Rules.preset("casual")
TWENTY_FIVE = "2H 2D 2C 3H 3D 3C 4H 4D 4C 5H 5D 5C 6H 6D 6C 7H 7D 7C 8H 8D 8C 9H 9D 9C JH"


def said(position, move):
    reasons = explain(position.view(position.turn), position.check(move)).to_json("en")
    return reasons["pros"] + reasons["cons"]


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (whole_pack("TS 3C", "TD KH"), "TS takes TD", "Scores by taking big cassino (10♦)."),
        (
            whole_pack("2S 9C", "2H KH"),
            "2S takes 2H",
            "Puts little cassino (2♠) from the hand into the capture pile.",
        ),
        (
            whole_pack("7S 9C", "3H 4C", rules=CASUAL),
            "7S takes 3H 4C",
            "Clears the table, which counts as a sweep.",
        ),
        (whole_pack("8C 9C", "KH [8: 3H 5H @1]"), "8C takes [8]", "Takes an opponent's build of 8."),
        (
            whole_pack("KS QC", "KH AH", TWENTY_FIVE),
            "KS takes KH",
            "Makes sure of “most cards”.",
        ),
        (
            whole_pack("3S 8C", "5H", "8S 8H 8D"),
            "3S builds 8 with 5H",
            "The build of 8 is safe for a round: 8♠, 8♥ and 8♦, which could take it, have been captured.",
        ),
        (
            whole_pack("3S 8C 8D", "5H", "8S 8H"),
            "3S builds 8 with 5H",
            "The build of 8 is safe for a round: 8♠ and 8♥, which could take it, have been captured.",
        ),
        (
            whole_pack("KS 3C", "QH", "KH KD KC"),
            "KS trails",
            "The next player can neither take K♠ nor build on it.",
        ),
        (whole_pack("7S 9C", "7D 3H 4C"), "7S takes 7D", "7♠ could have taken 3♥ and 4♣ as well."),
        (whole_pack("AS 9C", "KH"), "AS trails", "Lays A♠, which scores, on the table."),
        (
            whole_pack("KS 9C", "KH 9D", "KD KC"),
            "9C takes 9D",
            "K♥ can wait a turn for K♠: the opponent has no way to interfere.",
        ),
        (
            ending(["3S 8C", "8H KC"], "5H"),
            "3S builds 8 with 5H",
            "An opponent may hold the cards to take or change the build of 8 (100%).",
        ),
    ],
)
def test_a_reason_comes_from_the_position(position, move, reason):
    assert reason in said(position, move)


@pytest.mark.parametrize(
    ("position", "move", "claim"),
    [
        (whole_pack("3S 8C", "5H", "8S 8H"), "3S builds 8 with 5H", "is safe"),
        (whole_pack("3S 8C", "5H", "8S 8H 8D", CASUAL), "3S builds 8 with 5H", "is safe"),
        (whole_pack("3S 8C", "5H", "8S 8H 8D", Rules.preset("classic")), "3S builds 8 with 5H", "is safe"),
        (whole_pack("QS 3C", "AH", "QH QD QC"), "QS trails", "neither"),
        (whole_pack("7S 9C", "3H 4C"), "7S takes 3H 4C", "sweep"),
        (whole_pack("KS QC", "KH AH", TWENTY_FIVE[3:]), "KS takes KH", "most cards"),
        (whole_pack("KS 9C", "KH KD", rules=Rules.preset("classic")), "KS takes KH", "as well"),
    ],
)
def test_nothing_is_claimed_that_the_rules_or_the_cards_deny(position, move, claim):
    assert not [reason for reason in said(position, move) if claim in reason]


def test_every_move_under_any_rules_is_explained_in_both_languages():
    rng = random.Random(2)
    for _ in range(80):
        position = random_position(rng, random_rules(rng))
        view = position.view(position.turn)
        for move in [*islice(view.legal_moves(), 8), *islice(view.partner_moves(), 2)]:
            english, chinese = (explain(view, move).to_json(lang) for lang in ("en", "zh"))
            assert english["pros"] or english["cons"] or move.verb == "trail", (position, move)
            assert Move.parse(chinese["move"]) == move
            assert not any(text.isascii() for text in [chinese["label"], *chinese["pros"], *chinese["cons"]])


@pytest.mark.parametrize(("chance", "words"), [(0, "under 5%"), (0.33, "about 35%"), (1, "over 95%")])
def test_a_sampled_chance_is_never_called_certain(chance, words):
    assert chance_in_words(whole_pack("3S", "5H").view(0), chance).text("en") == words
