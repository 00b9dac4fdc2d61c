"""The Spanish agrees in person, number and gender, and its examples can be typed."""

import re

import pytest

from cassino import Rules
from cassino.core.cards.move import Move, in_words
from cassino.i18n.phrases import Phrase, catalogue, listed, text_of
from cassino.learn.scorekeeper.typed import read_entry
from tests.core.samples import set_up
from tests.project.test_catalogues import variants

SPANISH = [text for entry in catalogue("es").values() for text in variants(entry)]


@pytest.mark.parametrize(
    ("name", "move", "sentence"),
    [
        ("Tú", "QS takes QH", "Tomaste la Q♥ con la Q♠."),
        ("Ana", "8C takes 8H [8]", "Ana tomó el 8♥ y la formación de 8 con el 8♣."),
        ("Ana", "KC takes 2H JD", "Ana tomó el 2♥ y la J♦ con el K♣."),
    ],
)
def test_a_play_agrees_with_its_player_and_its_cards(name, move, sentence):
    _, played, taken, _ = Move.parse(move)
    assert (
        Phrase("play.capture", name=name, card=in_words(played), cards=in_words(taken)).text("es") == sentence
    )


@pytest.mark.parametrize(
    ("side", "sentence"),
    [(["Tú"], "Te rendiste."), (["Ana"], "Ana se rindió."), (["Tú", "Inés"], "Tú e Inés se rindieron.")],
)
def test_a_verb_agrees_with_a_side(side, sentence):
    assert Phrase("note.resigned", name=listed(side, "es")).text("es") == sentence


def test_a_pronoun_and_a_contraction_follow_the_card():
    assert Phrase("ruling.trail.all", card=("Q♥",)).text("es").endswith("lanzarla.")
    assert Phrase("ruling.trail.all", card=("K♥",)).text("es").endswith("lanzarlo.")
    assert text_of(("7♠", "J♥", Phrase("coach.ranks.A")), "es", "del") == "del 7♠, de la J♥ y de los ases"


def test_y_is_e_before_the_sound_of_i():
    assert [text_of(("Ana", last), "es")[4] for last in ("Iris", "Hilda", "Hielo", "Luis")] == list("eeyy")


def test_it_never_writes_coger():
    assert [text for text in SPANISH if re.search(r"(?i)\bco(g[eií]|j[oa])", text)] == []


@pytest.mark.parametrize("key", ["error.unreadable_move", "cli.terminal.help"])
def test_the_moves_that_it_suggests_are_read(key):
    position = set_up("7S KD 3S 8C", "3H 4C 5H", Rules.preset("casual"))
    examples = re.findall(r'"(\w+ .*?)"', catalogue("es")[key].removeprefix('"{text}"'))
    assert [str(position.check(each)) for each in examples] == [
        "KD trails",
        "7S takes 3H 4C",
        "3S builds 8 with 5H",
    ]


def test_the_count_that_it_suggests_is_read():
    examples = [
        catalogue(lang)["error.unreadable_count"].rpartition(":")[2].strip(" .") for lang in ("es", "en")
    ]
    assert read_entry(examples[0]) == read_entry(examples[1])
