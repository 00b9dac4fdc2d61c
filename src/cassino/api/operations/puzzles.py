"""Puzzles, attempts at them, and the counting drill. A `puzzle_id` is an id, or a puzzle's whole code."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Annotated, Literal, NotRequired, cast

from pydantic import Field, StringConstraints
from typing_extensions import TypedDict

from cassino.api.bodies import Body, RulesBody, Selection
from cassino.api.registry import operation
from cassino.api.shapes.cards import Cards
from cassino.api.shapes.coach import IdeaJson
from cassino.api.shapes.learn import QuizAnswer
from cassino.api.shapes.options import OptionsJson, selection_json
from cassino.api.shapes.plays import BarePlay, bare_play_json
from cassino.api.shapes.rules import TableRules, rules_json
from cassino.api.shapes.views import SeatView, seat_view_json
from cassino.coach.advice.ideas import LESSONS
from cassino.coach.puzzles import stream
from cassino.coach.puzzles.answers import Answer, answer, hand_after
from cassino.coach.puzzles.codes import code_of
from cassino.coach.puzzles.counting import drill
from cassino.coach.puzzles.mining import PLAYERS, mine_hand
from cassino.coach.puzzles.puzzle import Puzzle, grade_of
from cassino.coach.puzzles.shelf import entries_of, puzzle_named
from cassino.coach.review.habits import STORED_HABITS, idea_named
from cassino.coach.wording import move_in_words
from cassino.core.errors import CassinoError
from cassino.core.game.hand import Hand
from cassino.core.rules.presets import PRESETS
from cassino.i18n.phrases import text_of
from cassino.tables.refusal import Missing

MOST_TRIES = 5000
LONGEST_ENDING = 8

Short = Annotated[str, StringConstraints(max_length=80)]
Theme = Literal[*LESSONS, *STORED_HABITS]  # type: ignore[valid-type]
Rating = Annotated[int, Field(ge=0, le=4000)]


class Ending(Body):
    """`before` are the moves of a solved ending that have been played so far."""

    before: list[Short] = Field(default=[], max_length=LONGEST_ENDING)


class Attempt(Ending):
    """With no `move`, it asks for the solution."""

    move: str | None = None


class PuzzleSelection(Ending, Selection):
    pass


class FirstTry(Body):
    id: Short
    won: bool
    rating: Rating = 0
    idea: Theme | None = None


class Wish(RulesBody):
    """`tries` come oldest first. `theme` is required, and `weakness` preferred at every other puzzle.

    `near` asks for a rating in place of the solver's own, and `day` for that day's puzzle.
    """

    tries: list[FirstTry] = Field(default=[], max_length=MOST_TRIES)
    theme: Theme | None = None
    weakness: Theme | None = None
    near: Rating | None = None
    day: date | None = None


class Seeded(RulesBody):
    seed: Short


class Mining(Seeded):
    theme: Theme | None = None


class PuzzleEntry(TypedDict):
    id: str
    grade: str
    rating: int
    theme: str | None
    preset: str
    exact: bool


class Puzzles(TypedDict):
    puzzles: Sequence[PuzzleEntry]


class IdeaResults(TypedDict):
    lesson: str
    tried: int
    solved: int


class NextPuzzle(TypedDict):
    """`id` is null once there is none left for these rules. The rest is about the solver."""

    id: str | None
    rating: int
    deviation: int
    ideas: Mapping[str, IdeaResults]


class Mined(TypedDict):
    code: str | None


class PuzzleState(SeatView):
    history: Sequence[BarePlay]
    hands: NotRequired[Sequence[Cards]]


class PuzzleJson(PuzzleEntry):
    rules: TableRules
    state: PuzzleState
    unseen: Cards


class PuzzleVerdict(TypedDict):
    """`line` is a right move with best play after it, and `states` the table after each of its moves.

    The solver has to choose again after `resumes_after` of them.
    """

    right: bool
    move: str
    label: str
    text: str
    idea: IdeaJson | None
    reasons: Sequence[str]
    line: Sequence[str]
    states: Sequence[PuzzleState]
    resumes_after: int | None


class DrillQuestion(TypedDict):
    after: int
    text: str
    answers: Sequence[QuizAnswer]
    why: str


class Drill(TypedDict):
    """`states` are the table before each play of `history`. A question comes `after` so many."""

    rules: TableRules
    history: Sequence[BarePlay]
    states: Sequence[SeatView]
    questions: Sequence[DrillQuestion]


@operation("GET", "/api/puzzles", heavy=True)
def list_puzzles() -> Puzzles:
    """Every shipped puzzle."""
    entries = sorted((each for name in PRESETS for each in entries_of(name).values()), key=lambda e: e.rating)
    return {"puzzles": [_summary(*entry[:-1]) for entry in entries]}


@operation("POST", "/api/practice/next", heavy=True)
def next_puzzle(body: Wish) -> NextPuzzle:
    """A solver's rating, and the puzzle that suits it."""
    tries = stream.completed(stream.Try(t.id, t.won, t.rating, idea_named(t.idea)) for t in body.tries)
    skill, results = stream.skill_of(tries), stream.results_by_idea(tries)
    weakness = (idea_named(body.weakness) or stream.weakest_idea(tries)) if len(tries) % 2 else None
    rating = skill.rating - stream.EASIER if body.near is None else body.near
    theme, done = idea_named(body.theme), {each.id for each in body.tries}
    entry = stream.next_entry(body.rules(), done, rating, theme or weakness, only_idea=theme is not None)
    entry = stream.daily_entry(body.day) if body.day else entry
    return {
        "id": entry.id if entry else None,
        "rating": round(skill.rating),
        "deviation": round(skill.deviation),
        "ideas": {
            idea: {"lesson": lesson, "tried": len(results[idea]), "solved": sum(results[idea])}
            for idea, lesson in LESSONS.items()
        },
    }


@operation("POST", "/api/practice/mine", heavy=True)
def mine_puzzle(body: Mining) -> Mined:
    """A new puzzle from a hand of self-play, if any."""
    theme = idea_named(body.theme)
    players = PLAYERS[2 if theme == "feed" else 0]
    finds = mine_hand(
        body.rules(), players, body.seed, lambda kind: kind not in LESSONS or theme in (None, kind)
    )
    return {"code": next(map(code_of, finds), None)}


@operation("POST", "/api/practice/counting", heavy=True)
def counting_drill(body: Seeded, lang: str) -> Drill:
    """A hand, with questions on the unseen cards."""
    hand, questions = drill(body.rules(), body.seed)
    return {
        "rules": rules_json(hand.start.rules),
        "history": [bare_play_json(play) for play in hand.history],
        "states": [seat_view_json(position.view(0)) for position in hand.positions],
        "questions": [
            {
                "after": each.after,
                "text": each.text.text(lang),
                "answers": [{"text": text_of(one, lang), "right": one == each.right} for one in each.answers],
                "why": each.why.text(lang),
            }
            for each in questions
        ],
    }


@operation("GET", "/api/puzzles/{puzzle_id}", heavy=True)
def get_puzzle(puzzle_id: str) -> PuzzleJson:
    """One puzzle."""
    puzzle = _puzzle(puzzle_id)
    rules = puzzle.start.rules
    return {
        **_summary(puzzle.id, puzzle.rating, puzzle.idea, puzzle.is_exact, rules.name),
        "rules": rules_json(rules),
        "state": _puzzle_state(puzzle, puzzle.hand),
        "unseen": puzzle.view.unseen,
    }


@operation("POST", "/api/puzzles/{puzzle_id}/options", heavy=True)
def puzzle_options(puzzle_id: str, body: PuzzleSelection, lang: str) -> OptionsJson:
    """What a selection can do."""
    puzzle = _puzzle(puzzle_id)
    return selection_json(hand_after(puzzle, body.before).position.view(puzzle.seat), body, lang)


@operation("POST", "/api/puzzles/{puzzle_id}/moves", heavy=True)
def try_move(puzzle_id: str, body: Attempt, lang: str) -> PuzzleVerdict:
    """Attempt a puzzle."""
    puzzle = _puzzle(puzzle_id)
    return _verdict(puzzle, hand_after(puzzle, body.before), answer(puzzle, body.move, body.before), lang)


@operation("GET", "/api/puzzles/{puzzle_id}/solution", heavy=True)
def get_solution(puzzle_id: str, lang: str) -> PuzzleVerdict:
    """A puzzle's solution."""
    return try_move(puzzle_id, Attempt(), lang)


def _puzzle(puzzle_id: str) -> Puzzle:
    try:
        return puzzle_named(puzzle_id)
    except CassinoError:
        raise Missing("no_such_puzzle") from None


def _summary(name: str, rating: int, idea: str | None, is_exact: bool, preset: str) -> PuzzleEntry:
    grade = grade_of(rating)
    return {"id": name, "grade": grade, "rating": rating, "theme": idea, "preset": preset, "exact": is_exact}


def _puzzle_state(puzzle: Puzzle, hand: Hand) -> PuzzleState:
    """The solver's view. In a solved ending the other hand is shown, since counting cards would tell it."""
    view = hand.position.view(puzzle.seat, hand.history)
    state = cast(PuzzleState, {**seat_view_json(view), "history": [*map(bare_play_json, hand.history)]})
    if puzzle.is_exact:
        state["hands"] = hand.position.hands
    return state


def _verdict(puzzle: Puzzle, hand: Hand, given: Answer, lang: str) -> PuzzleVerdict:
    states = []
    for move in given.line:
        hand.play(move)
        states.append(_puzzle_state(puzzle, hand))
    return {
        "right": given.is_right,
        "move": str(given.move),
        "label": move_in_words(given.move).text(lang),
        "text": given.verdict.text(lang),
        "idea": cast(IdeaJson, given.idea.to_json(lang)) if given.idea else None,
        "reasons": [reason.text(lang) for reason in given.reasons],
        "line": [str(move) for move in given.line],
        "states": states,
        "resumes_after": given.resumes_after,
    }
