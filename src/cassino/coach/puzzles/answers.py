"""What a solver is told about an attempt."""

from typing import NamedTuple

from cassino.coach.advice.comparison import contrast
from cassino.coach.puzzles.puzzle import Puzzle
from cassino.core.cards.move import Move
from cassino.i18n.phrases import Phrase


class Answer(NamedTuple):
    move: Move
    is_right: bool
    verdict: Phrase
    reasons: tuple[Phrase, ...]  # for a right move; against a wrong one
    against: Move  # the move that the reasons compare it with, which the solver is not told


def answer(puzzle: Puzzle, attempt: Move | str) -> Answer:
    """Raises `IllegalMove` for a move that the referee refuses."""
    move = puzzle.position.check(attempt)
    is_right = move == puzzle.best
    worse = list(puzzle.losses)[1] if is_right else move  # the best move is measured against the next best
    best, other = contrast(puzzle.view, puzzle.best, worse, puzzle.is_exact)
    if puzzle.is_exact:
        key = "coach.puzzle.right_exact" if is_right else "coach.puzzle.wrong_exact"
    else:
        key = "coach.puzzle.right" if is_right else "coach.puzzle.wrong"
    verdict = Phrase(key, points=f"{puzzle.losses[worse]:g}")
    if is_right:
        return Answer(move, True, verdict, best.pros, worse)
    return Answer(move, False, verdict, other.cons, puzzle.best)
