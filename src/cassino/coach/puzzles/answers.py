"""What a solver is told about an attempt."""

from collections.abc import Sequence
from typing import NamedTuple

from cassino.bots import analysis
from cassino.coach.advice.comparison import Comparison, played_out
from cassino.coach.advice.differences import contrast
from cassino.coach.advice.ideas import Idea, idea_of
from cassino.coach.advice.judgement import FAULTS
from cassino.coach.advice.reasons import explain
from cassino.coach.puzzles.puzzle import Puzzle, view_at
from cassino.coach.wording import tenths
from cassino.core.cards.move import Move
from cassino.core.game.hand import Hand
from cassino.core.hand.view import View
from cassino.i18n.phrases import Phrase

DEALS = 256


class Answer(NamedTuple):
    move: Move
    is_right: bool
    verdict: Phrase
    idea: Idea | None  # of a right move
    reasons: tuple[Phrase, ...]  # for a right move; against a wrong one
    against: Move  # the move that the verdict compares it with, which a wrong solver is not told
    line: tuple[Move, ...] = ()  # a right move and, in a solved ending, best play to the end
    resumes_after: int | None = None  # how many of those are played before the solver has to choose again


def hand_after(puzzle: Puzzle, moves: Sequence[Move | str]) -> Hand:
    """The puzzle, once some moves of its ending have been played."""
    hand = puzzle.hand.copy()
    for move in moves:
        hand.play(move)
    return hand


def answer(puzzle: Puzzle, attempt: Move | str | None, before: Sequence[Move | str] = ()) -> Answer:
    """To an attempt or, with none, the solution. Raises `IllegalMove` for a move that the referee refuses."""
    hand = hand_after(puzzle, before)
    view = hand.position.view(puzzle.seat, hand.history)
    solved = analysis.solve(view)
    best, lure = puzzle.best, puzzle.lure
    if before:
        ranked = solved or analysis.evaluate(view)
        best, lure = ranked.best, next((move for move in ranked.moves if ranked.loss(move)), ranked.best)
    move = best if attempt is None else view.check(attempt)
    weighed = solved or analysis.evaluate(view, dict.fromkeys([best, lure, move]), effort=DEALS)
    weighed = weighed if move in weighed.moves else analysis.evaluate(view, [best, lure, move])
    loss = weighed.margin(best) - weighed.margin(move)
    if loss >= FAULTS["slip"] or move == lure != best:
        key = "coach.puzzle.wrong_exact" if solved else "coach.puzzle.wrong"
        return Answer(move, False, _points(key, loss), None, explain(view, move).cons, best)
    lead = weighed.margin(move) - weighed.margin(lure)
    comparison = Comparison(view, move, lure, solved is not None)
    verdict = _points("coach.puzzle.right_exact" if solved else "coach.puzzle.right", lead)
    line = _best_line(view, move) if solved else (move,)
    reasons = contrast(comparison)[0].pros
    return Answer(
        move, True, verdict, idea_of(comparison, lead), reasons, lure, line, _next_choice(hand, line)
    )


def _points(key: str, points: float) -> Phrase:
    return Phrase(key, points=f"{tenths(max(points, 0)):g}", count=tenths(points))


def _best_line(view: View, move: Move) -> tuple[Move, ...]:
    return tuple(play.move for play in played_out(view, move).history)


def _next_choice(hand: Hand, line: Sequence[Move]) -> int | None:
    """Where in a line its first mover could next go wrong."""
    seat, hand = hand.position.turn, hand.copy()
    for played, move in enumerate(line[:-1], 1):
        hand.play(move)
        solved = analysis.solve(view_at(hand)) if hand.position.turn == seat else None
        if solved and solved.loss(solved.moves[-1]):
            return played
    return None
