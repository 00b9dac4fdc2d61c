"""Puzzles, and attempts at them."""

from collections.abc import Sequence
from typing import NotRequired, cast

from typing_extensions import TypedDict

from cassino.api.bodies import Body, Selection
from cassino.api.registry import operation
from cassino.api.shapes.cards import Cards
from cassino.api.shapes.options import OptionsJson, selection_json
from cassino.api.shapes.plays import BarePlay, bare_play_json
from cassino.api.shapes.rules import TableRules, rules_json
from cassino.api.shapes.views import SeatView, seat_view_json
from cassino.coach.puzzles import Puzzle, all_puzzles
from cassino.coach.puzzles.answers import answer
from cassino.coach.wording import move_in_words
from cassino.core.game.hand import Hand
from cassino.tables.refusal import Missing


class Attempt(Body):
    move: str


class PuzzleEntry(TypedDict):
    id: str
    grade: str
    theme: str
    preset: str
    exact: bool


class Puzzles(TypedDict):
    puzzles: Sequence[PuzzleEntry]


class PuzzleState(SeatView):
    history: Sequence[BarePlay]
    hands: NotRequired[Sequence[Cards]]


class PuzzleJson(PuzzleEntry):
    rules: TableRules
    state: PuzzleState
    unseen: Cards


class PuzzleVerdict(TypedDict):
    right: bool
    move: str
    label: str
    text: str
    reasons: Sequence[str]
    states: Sequence[PuzzleState]


@operation("GET", "/api/puzzles", heavy=True)
def list_puzzles() -> Puzzles:
    """Every puzzle."""
    return {"puzzles": [_summary(puzzle) for puzzle in all_puzzles().values()]}


@operation("GET", "/api/puzzles/{puzzle_id}")
def get_puzzle(puzzle_id: str, lang: str) -> PuzzleJson:
    """One puzzle."""
    puzzle = _puzzle(puzzle_id)
    state = _puzzle_state(puzzle, Hand(puzzle.position), lang)
    return {
        **_summary(puzzle),
        "rules": rules_json(puzzle.position.rules),
        "state": state,
        "unseen": puzzle.view.unseen,
    }


@operation("POST", "/api/puzzles/{puzzle_id}/options")
def puzzle_options(puzzle_id: str, body: Selection, lang: str) -> OptionsJson:
    """What a selection can do in a puzzle."""
    return selection_json(_puzzle(puzzle_id).view, body, lang)


@operation("POST", "/api/puzzles/{puzzle_id}/moves", heavy=True)
def try_move(puzzle_id: str, body: Attempt, lang: str) -> PuzzleVerdict:
    """Attempt a puzzle."""
    return _outcome(_puzzle(puzzle_id), body.move, lang)


@operation("GET", "/api/puzzles/{puzzle_id}/solution", heavy=True)
def get_solution(puzzle_id: str, lang: str) -> PuzzleVerdict:
    """A puzzle's solution."""
    puzzle = _puzzle(puzzle_id)
    return _outcome(puzzle, str(puzzle.best), lang)


def _puzzle(puzzle_id: str) -> Puzzle:
    if puzzle_id not in all_puzzles():
        raise Missing("no_such_puzzle")
    return all_puzzles()[puzzle_id]


def _summary(puzzle: Puzzle) -> PuzzleEntry:
    return {
        "id": puzzle.id,
        "grade": puzzle.grade,
        "theme": puzzle.theme,
        "preset": puzzle.position.rules.name,
        "exact": puzzle.is_exact,
    }


def _puzzle_state(puzzle: Puzzle, hand: Hand, lang: str) -> PuzzleState:
    """The solver's view. In a solved ending the other hand is shown, since counting cards would tell it."""
    view = hand.position.view(puzzle.position.turn, hand.history)
    state = cast(
        PuzzleState, {**seat_view_json(view), "history": [bare_play_json(play) for play in hand.history]}
    )
    if puzzle.is_exact:
        state["hands"] = hand.position.hands
    return state


def _outcome(puzzle: Puzzle, move: str, lang: str) -> PuzzleVerdict:
    """The verdict on an attempt and, if it is right, the table after each move of the solution."""
    given = answer(puzzle, move)
    hand, states = Hand(puzzle.position), []
    for each in (puzzle.line or [puzzle.best]) if given.is_right else ():
        hand.play(each)
        states.append(_puzzle_state(puzzle, hand, lang))
    return {
        "right": given.is_right,
        "move": str(given.move),
        "label": move_in_words(given.move).text(lang),
        "text": given.verdict.text(lang),
        "reasons": [reason.text(lang) for reason in given.reasons],
        "states": states,
    }
