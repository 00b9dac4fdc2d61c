from collections import Counter
from itertools import islice

import pytest

from cassino import IllegalMove
from cassino.coach.puzzles import GRADES, all_puzzles, mining
from cassino.coach.puzzles.answers import answer
from cassino.coach.puzzles.puzzle import write_puzzles
from cassino.coach.review.habits import LESSONS
from cassino.core.rules.presets import PRESETS
from tests.coach.situations import best_margin

PUZZLES = list(all_puzzles().values())


def test_there_are_enough_of_every_grade_theme_and_preset():
    assert len(PUZZLES) >= 100
    grades, themes = Counter(each.grade for each in PUZZLES), Counter(each.theme for each in PUZZLES)
    assert list(grades) == list(GRADES)
    assert min(grades.values()) >= 15
    assert min(themes[habit] for habit in LESSONS) >= 8
    assert {each.position.rules.name for each in PUZZLES} == set(PRESETS)


def test_every_legal_move_is_rated_and_one_is_clearly_best():
    for puzzle in PUZZLES:
        assert set(puzzle.losses) == set(puzzle.position.legal_moves())
        best, second, *_ = puzzle.losses.values()
        assert best == 0
        assert second >= (mining.EXACT_GAP if puzzle.is_exact else mining.DEEP_GAP)


def test_solved_endings_agree_with_plain_minimax():
    for puzzle in (each for each in PUZZLES if each.is_exact):
        position, seat = puzzle.position, puzzle.position.turn
        margins = {move: best_margin(position.play(move), seat) for move in puzzle.losses}
        assert {move: margins[puzzle.best] - margin for move, margin in margins.items()} == puzzle.losses
        assert puzzle.line[0] == puzzle.best
        for move in puzzle.line:
            position = position.play(move)
        assert position.is_over
        assert best_margin(position, seat) == margins[puzzle.best]


def test_only_the_best_move_is_right():
    for puzzle in PUZZLES:
        right, wrong = (answer(puzzle, move) for move in islice(puzzle.losses, 2))
        assert (right.is_right, wrong.is_right) == (True, False)
        assert right.verdict.values == wrong.verdict.values
    with pytest.raises(IllegalMove):
        answer(PUZZLES[0], f"{PUZZLES[0].view.unseen[0]} trails")


def test_mining_is_seeded_and_its_file_reads_back(tmp_path, monkeypatch):
    monkeypatch.setattr(mining, "PROOF_DEALS", 300)
    first, again, other = (mining.mine(seed, 1) for seed in (7, 7, 8))
    assert first == again != other
    write_puzzles(first, tmp_path / "puzzles.json")
    assert list(all_puzzles(tmp_path / "puzzles.json").values()) == first
