"""Typed moves and scores in Spanish. The wordings are model-written."""

import pytest

from cassino import CassinoError, Rules
from cassino.core.cards.notation import parse_cards
from cassino.i18n import typed
from cassino.learn.scorekeeper import Sheet, standing_of
from cassino.learn.scorekeeper.entering import entered_lines
from cassino.learn.scorekeeper.typed import read_entry, read_notes
from tests.core.samples import set_up

EIGHT = "[8: 3S 5H]"


@pytest.mark.parametrize(
    ("words", "hand", "table", "move"),
    [
        ("el siete toma el 3 y el 4", "7S KD", "3H 4C 9D", "7S takes 3H 4C"),
        ("cojo el tres y el cuatro con el siete", "7S KD", "3H 4C", "7S takes 3H 4C"),
        ("el siete se lleva al 3 y al 4", "7S", "3H 4C 2D 5D", "7S takes 3H 4C"),
        ("lanzar el rey", "7S KD", "9D", "KD trails"),
        ("LANZO EL AS DE CORAZONES", "AS AH", "9D", "AH trails"),
        ("lanzo el AS de tréboles", "AS AC", "9D", "AC trails"),
        ("lanzar as", "AH 5C", "9D", "AH trails"),
        ("AS toma AH", "AS AD", "AH", "AS takes AH"),
        ("el dos de casino toma el 2 de treboles", "2S 2H", "2C", "2S takes 2C"),
        ("diez de casino toma los dos cincos", "TD TH", "5S 5H", "TD takes 5S 5H"),
        ("formo 8 con el 3 y el 5", "3S 8C", "5H", "3S builds 8 with 5H"),
        ("pongo el tres sobre el cinco para formar ocho", "3S 8C", "5H", "3S builds 8 with 5H"),
        ("formar cincos", "5S 5D TC", "5H", None),
        ("subo mi formación de 8 a 10", "2D 8C TS", EIGHT, "2D builds 10 with [8]"),
        ("añado el 2 al 8", "2D 8C TS", EIGHT, "2D builds 10 with [8]"),
        ("el ocho toma la formacion del rival", "8C 9D", "[8: 3S 5H @1] [9: 4S 5D]", "8C takes [8]"),
        ("hago virado con el nueve", "9S", "4H 5D 9C", "9S takes 4H 5D 9C"),
        ("7S takes 3H 4C", "7S", "3H 4C", "7S takes 3H 4C"),
        ("黑桃7吃3和4", "7S", "3H 4C", "7S takes 3H 4C"),
    ],
)
def test_a_move_is_read(words, hand, table, move):
    position = set_up(hand, table, Rules.preset("casual"))
    if move is None:
        with pytest.raises(CassinoError, match=r"5S builds 5 with 5H.*5D builds 5 with 5H"):
            position.check(words)
    else:
        assert str(position.check(words)) == move


def test_cards_and_commands_are_read():
    assert parse_cards("dos de casino, reina de picas y el as de flores") == ("2S", "QS", "AC")
    assert typed.commands("undo") >= {"deshacer", "undo", "悔牌"}


def test_the_unknown_word_is_named_by_the_language_that_read_furthest():
    with pytest.raises(CassinoError, match="CABALLO"):
        set_up("7S", "3H").check("el siete toma el caballo")
    with pytest.raises(CassinoError, match="bastos"):
        read_entry("27 cartas, 7 bastos")


@pytest.mark.parametrize(
    "side",
    [
        "27 cartas, 7 espadas, 2 ases, diez de casino",
        "veintisiete cartas, siete picas, dos ases y el 10 de diamantes",
        "treinta y una cartas, más espadas, AS, AH, casino grande",
        "mas cartas y espadas, ases de espadas y corazones, diez de casino",
        "más cartas, más espadas, as de flores, as de diamantes, 10♦, ningún virado",
    ],
)
def test_a_score_is_read(side):
    [lines] = read_notes(f"Mano 1\nAna y Luis: {side}\nel resto")
    found = standing_of(entered_lines(Sheet(players=4), lines, "en"), "en")
    assert (found.sides[0], found.totals) == ("Ana and Luis", [8, 3])
