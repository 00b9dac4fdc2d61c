import json
from collections import Counter
from datetime import date
from random import Random

import pytest

from cassino import CassinoError, IllegalMove, Rules
from cassino.coach.advice.ideas import LESSONS
from cassino.coach.puzzles import mining, stream
from cassino.coach.puzzles.answers import answer, hand_after
from cassino.coach.puzzles.codes import code_of, read_code
from cassino.coach.puzzles.counting import drill
from cassino.coach.puzzles.puzzle import GRADES, grade_of, own_mistake
from cassino.coach.puzzles.shelf import SETS, entries_of, entry_named, write_set
from cassino.core.cards.pack import pretty
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.seating import SEATINGS
from tests.coach.situations import RECORDS, best_margin, game_in_play, puzzles, several_move_ending
from tests.core.samples import random_rules

STRICT = Rules()


def test_there_are_enough_of_every_kind_and_they_are_small():
    assert len(entries_of("strict")) >= 500
    assert min(len(entries_of(preset)) for preset in PRESETS) >= 50
    assert len({each.id for each in puzzles()}) == len(puzzles())
    assert min(Counter(grade_of(each.rating) for each in puzzles())[grade] for grade in GRADES) >= 100
    assert min(Counter(each.start.players for each in puzzles())[players] for players in (2, 3, 4)) >= 100
    assert {each.idea for each in puzzles()} >= set(LESSONS)
    assert sum(path.stat().st_size for path in SETS.iterdir()) < 125 * len(puzzles())


def test_every_released_puzzle_is_still_there():
    released = json.loads((RECORDS / "released-puzzles.json").read_text(encoding="ascii"))
    assert len(released) == 166
    assert [name for name in released if not entry_named(name)] == []


def test_solved_endings_agree_with_plain_minimax():
    for puzzle in [each for each in puzzles() if each.is_exact][::6]:
        position = puzzle.hand.position
        best, lure = (best_margin(position.play(move), puzzle.seat) for move in (puzzle.best, puzzle.lure))
        assert best == best_margin(position, puzzle.seat) >= lure + mining.EXACT_GAP


def test_the_best_move_is_right_and_the_lure_is_wrong_by_as_much():
    for puzzle in puzzles()[::60]:
        right, wrong = answer(puzzle, puzzle.best), answer(puzzle, puzzle.lure)
        assert (right.is_right, wrong.is_right, wrong.line) == (True, False, ())
        assert right.verdict.values == wrong.verdict.values
        assert right.verdict.values["count"] > 0.5
    with pytest.raises(IllegalMove):
        answer(puzzle, f"{puzzle.view.unseen[0]} trails")


def test_an_ending_goes_on_while_the_solver_can_go_wrong():
    puzzle, before = several_move_ending()
    position = hand_after(puzzle, before).position
    margins = {move: best_margin(position.play(move), puzzle.seat) for move in position.legal_moves()}
    rights = {move: answer(puzzle, move, before).is_right for move in margins}
    assert rights == {move: margin == max(margins.values()) for move, margin in margins.items()}
    assert not all(rights.values())


def test_mining_is_seeded_and_a_set_reads_back(tmp_path):
    first, again, other = (mining.fill(STRICT, [], 2, seed) for seed in (7, 7, 8))
    assert first == again != other
    write_set("strict", first, tmp_path)
    assert {read_code(entry.code) for entry in entries_of("strict", tmp_path).values()} == set(first)


def test_a_code_keeps_all_that_the_solver_knew_under_any_rules():
    random = Random(1)
    for number in range(30):
        hand = game_in_play(random_rules(random), random.choice(SEATINGS).players, number, number).hands[0]
        best, *_, lure = [*hand.position.view(hand.position.turn).legal_moves()] * 2
        puzzle = own_mistake(hand, best, lure, False, "sums")
        again = read_code(code_of(puzzle))
        assert (again.view, again.best, again.lure) == (puzzle.view, best, lure)
        assert again.view.history == hand.history


def test_a_damaged_code_is_refused_or_is_some_other_puzzle():
    code, random, refusals = code_of(puzzles()[400]), Random(1), Counter()
    for _ in range(400):
        at = random.randrange(len(code))
        try:
            read_code(code[:at] + random.choice([*".-~_aZ09é", "", "9" * 30]) + code[at + 1 :])
        except CassinoError as refusal:
            refusals[refusal.code] += 1
    assert list(refusals) == ["no_such_puzzle"]


def tries(won, count=30, idea=None):
    return [stream.Try(f"{number}", won, 1000, idea) for number in range(count)]


def test_the_stream_follows_the_rating_and_repeats_nothing():
    strong, weak = (stream.skill_of(tries(won)).rating for won in (True, False))
    assert weak < 700 < 1300 < strong
    for rating in 600, 1300:
        done = set()
        for _ in range(10):
            entry = stream.next_entry(STRICT, done, rating)
            assert entry.id not in done
            assert abs(entry.rating - rating) <= stream.SPREAD
            done.add(entry.id)


def test_the_stream_prefers_the_weakest_idea_and_says_when_it_has_run_out():
    weakest = stream.weakest_idea(
        [*tries(True, 5, "prizes"), *tries(False, 3, "sums"), *tries(False, 2, "feed")]
    )
    assert stream.next_entry(STRICT, (), 900, weakest).idea == "sums"
    assert stream.next_entry(STRICT, entries_of("strict"), 900) is None
    assert stream.next_entry(STRICT, (), 900, "dodge", only_idea=True).preset == "misere"
    assert stream.next_entry(Rules.preset("strict", extend="anyone"), (), 900) is None


def test_a_released_result_counts_at_its_puzzles_rating():
    [known] = stream.completed([stream.Try("4eb45f67", False), stream.Try("gone", True)])
    assert known.rating == entry_named("4eb45f67").rating > 0


def test_each_day_of_a_season_has_its_own_puzzle():
    assert len({stream.daily_entry(date.fromordinal(740_000 + day)) for day in range(90)}) == 90


@pytest.mark.parametrize("preset", ["strict", "classic", "misere", "spade"])
def test_the_drills_answers_are_those_of_the_true_cards(preset):
    hand, questions = drill(Rules.preset(preset), "1")
    assert len(questions) >= 6
    for question in questions:
        position, kind = hand.positions[question.after], question.text.key
        out = {*map(pretty, (*position.stock, *position.hands[1]))}
        gone = {pretty(card) for pile in position.captured for card in pile}
        assert question.answers.count(question.right) == 1
        if kind == "drill.ask.rank":
            assert question.right == sum(card[:-1] == question.text.values["card"][0][:-1] for card in out)
        elif kind == "drill.ask.prize":
            assert {*question.answers} - gone == {question.right} <= out
        else:
            assert question.right not in map(pretty, hand.positions[question.after - 1].hands[1])
    assert len({each.text.key for each in questions}) == (3 if preset == "strict" else 2)
