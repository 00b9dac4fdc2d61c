"""Every kind of sentence has a meaning in `claims/`, and the coach's sentences are true by it."""

import math
from itertools import cycle
from random import Random

import pytest

from cassino import Move, Rules
from cassino.coach.advice.comparison import Place
from cassino.coach.advice.ideas import Idea
from cassino.coach.advice.lines import likely_lines
from cassino.coach.review.hand import Review
from cassino.core.cards.pack import BIT
from cassino.core.game.record import Record
from cassino.core.rules.presets import PRESETS
from cassino.i18n.phrases import Phrase, catalogue
from tests.coach.claims.audit import SEATINGS, Audit, scene_at, scene_of, self_play
from tests.coach.claims.scene import MEANINGS
from tests.coach.situations import RECORDS, ending, puzzles, whole_pack
from tests.core.samples import random_rules

SECTIONS = ("why", "lead", "read", "real", "standing", "summary")
PUZZLE_VERDICTS = {f"coach.puzzle.{key}" for key in ("right", "right_exact", "wrong", "wrong_exact")}


def test_every_kind_of_sentence_has_a_meaning():
    kinds = {key for key in catalogue("en") if key.startswith(tuple(f"coach.{each}." for each in SECTIONS))}
    ideas = {key for key in catalogue("en") if key.startswith("idea.")}
    assert set(MEANINGS) == kinds | ideas | PUZZLE_VERDICTS


def test_self_play_under_every_preset_and_seating_gets_no_false_sentence():
    audit, random = Audit(), Random(1)
    presets = zip(map(Rules.preset, [*PRESETS] * 2), cycle(SEATINGS))
    others = ((random_rules(random), seating) for seating in SEATINGS * 2)
    tables = [(rules, *seating) for rules, seating in (*presets, *others)]
    for number, table in enumerate(tables):
        audit.hand(self_play(*table, number), number, moments=1, searched=number % 3 == 0)
    assert audit.false == []
    assert len(audit.checked) > len(MEANINGS) / 3
    chances = audit.chances()
    for band in (
        [each for each in chances if each.stated < 0.5],
        [each for each in chances if each.stated >= 0.5],
    ):
        assert abs(sum(each.stated - each.actual for each in band)) < 3 * math.sqrt(len(band)) / 2


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("last-capture", [45, 47]),
        ("several-cards", [39, 41]),
        ("tens-gone", [7, 43]),
        ("can-wait", [11, 32, 34]),
    ],
)
def test_the_moves_that_once_got_false_reasons(name, numbers):
    audit, review = Audit(), Review(Record.read(RECORDS / f"{name}.txt"), 1)
    for number in numbers:
        audit.review(review, number - 1)
        audit.hints(scene_at(review, number - 1))
    assert audit.false == []


def test_puzzle_answers_get_true_reasons():
    audit = Audit()
    for puzzle in puzzles()[::100]:
        audit.puzzle(puzzle, puzzle.best)
        audit.puzzle(puzzle, puzzle.lure)
    assert audit.false == []
    assert set(audit.checked) >= PUZZLE_VERDICTS


KNOWN = Phrase("coach.chance.known", percent=0)
BUILD = "3S builds 8 with 5H"


@pytest.mark.parametrize(
    ("position", "move", "lie"),
    [
        (ending(["3S 8C", "8H KC"], "5H"), BUILD, Phrase("coach.why.safe", value=8)),
        (ending(["3S 8C", "8H KC"], "5H"), BUILD, Phrase("coach.why.risky_build", value=8, chance=KNOWN)),
        (ending(["3S 8C", "2H 6C"], "5H", Rules.preset("casual")), BUILD, Phrase("coach.why.leaves_nothing")),
        (ending(["3S KH", "2H 5C"], "QH"), "3S trails", Phrase("coach.why.trail_safe", card=("3♠",))),
        (ending(["3S KH", "2H 5C"], "QH"), "3S trails", Phrase("coach.standing.only")),
        (
            ending(["9S KH", "AH TC"], "9H KD"),
            "KH takes KD",
            Phrase("coach.why.can_wait", cards="9♥", card="9♠"),
        ),
        (
            whole_pack("3S 8C", "5H 8D", "8S 8H"),
            "3S builds 8 with 5H",
            Phrase("coach.why.safe_gone", value=8, cards=("8♠", "8♥", "8♦"), count=3),
        ),
    ],
    ids=lambda value: getattr(value, "key", ""),
)
def test_the_checks_catch_a_false_sentence(position, move, lie):
    audit = Audit()
    audit.check(scene_of(position).with_move(Move.parse(move)), lie)
    assert len(audit.false) == 1


@pytest.mark.parametrize(
    ("better", "worse", "card"),
    [
        ("6H takes 6C", "TS takes TD", "TD"),  # the better move lacks it
        ("TS takes TD", "TH takes TD", "TD"),  # the worse move has it too
        ("TS takes TD", "6H takes 6C", "6C"),  # the gain is elsewhere
    ],
)
def test_the_checks_catch_an_idea_that_is_not_the_cause(better, worse, card):
    scene = scene_of(whole_pack("TS TH 6H", "TD 6C")).with_move(Move.parse(better), Move.parse(worse))
    audit = Audit()
    audit.idea(scene, Idea(Phrase("idea.prizes.take", cards="10♦"), Place(BIT[card])))
    assert audit.false


def test_show_me_plays_both_moves_in_one_deal_that_fits_the_view():
    view = whole_pack("TS 6H 9C KD", "TD 6C").view(0)
    moves = Move.parse("TS takes TD"), Move.parse("6H takes 6C")
    (better, worse), is_exact = likely_lines(view, *moves)
    assert (better.start, better.start.view(0), is_exact) == (worse.start, view, False)
    assert (better.history[0].move, worse.history[0].move) == moves
    assert "TD" in better.position.captured[0]
    assert "TD" in worse.position.captured[1]
