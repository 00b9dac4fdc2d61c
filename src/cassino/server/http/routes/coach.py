"""The coach: hints and readings for a seat, reviews of finished hands, advice and puzzles."""

from functools import lru_cache
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request
from pydantic import Base64Bytes, Field

from cassino import bots
from cassino.coach.habits import LESSONS, Fault, advise
from cassino.coach.hints import hints
from cassino.coach.puzzles import Puzzle, all_puzzles
from cassino.coach.puzzles.answers import answer
from cassino.coach.reading import read_table
from cassino.coach.review import Review, finished_hands, seat_names
from cassino.coach.wording import move_in_words
from cassino.core.game.hand import Hand
from cassino.core.game.record import Record
from cassino.server.http.toolkit import (
    Body,
    Language,
    Name,
    Seated,
    Selection,
    Tables,
    Workers,
    play_json,
    rules_json,
    score_json,
    selection_json,
    view_json,
)
from cassino.tables.refusal import Missing

MOVES_A_REQUEST = 8
MOST_HANDS_ADVISED = 100

Json = dict[str, Any]
Points = Annotated[float, Field(ge=0, le=1000, allow_inf_nan=False)]

router = APIRouter()
_parsed = lru_cache(maxsize=8)(Record.parse)  # a review asks about one record many times


class RecordFile(Body):
    file: Base64Bytes


class OneHand(Body):
    record: str
    hand: int = 1

    def review(self) -> Review:
        return Review(_parsed(self.record), self.hand)


class SomeMoves(OneHand):
    moves: list[int] = Field(max_length=MOVES_A_REQUEST)


class Losses(OneHand):
    seat: int
    losses: list[Points]


class Retry(OneHand):
    move: int
    level: str = bots.DEFAULT_LEVEL
    name: Name = ""


class FaultBody(Body):
    habit: Literal[*LESSONS]  # type: ignore[valid-type]
    loss: Points


class Faults(Body):
    hands: list[list[FaultBody]] = Field(max_length=MOST_HANDS_ADVISED)


class Attempt(Body):
    move: str


@router.get("/api/tables/{table_id}/hints")
async def get_hints(seated: Seated, lang: Language, workers: Workers) -> Json:
    seated.require_hints()
    seated.require_turn()
    version, view = seated.version, seated.view()
    return {"version": version, "hints": [hint.to_json(lang) for hint in await workers.run(hints, view)]}


@router.get("/api/tables/{table_id}/reading")
async def get_reading(seated: Seated, lang: Language, workers: Workers) -> Json:
    seated.require_hints()
    version, view = seated.version, seated.view()
    topics = await workers.run(read_table, view)
    return {
        "version": version,
        "topics": {topic: [note.to_json(lang) for note in notes] for topic, notes in topics.items()},
    }


@router.post("/api/review/record")
async def open_record(body: RecordFile, workers: Workers) -> Json:
    """A file in any encoding, as the text of its finished hands."""
    record = await workers.run(Record.parse, body.file)
    hands = [record.hands[number - 1] for number in finished_hands(record)]
    return {"record": str(Record(record.terms, hands, record.names))}


@router.post("/api/review")
async def get_hand(body: OneHand, lang: Language, workers: Workers) -> Json:
    review = await workers.run(body.review)
    end = review.hand.position
    names = seat_names(review.record, lang)
    return {
        "hands": len(finished_hands(review.record)),
        "names": names,
        "rules": rules_json(end.rules),
        "sides": end.sides,
        "history": [play_json(play, names[play.seat], lang) for play in review.hand.history],
        "positions": [
            position.to_json() | {"counts": [score.tally._asdict() for score in position.scores()]}
            for position in review.positions
        ],
        "scores": [score_json(score) for score in end.scores()],
    }


@router.post("/api/review/moves")
async def judge_moves(body: SomeMoves, lang: Language, workers: Workers) -> Json:
    review = await workers.run(body.review)
    return {"moves": [(await workers.run(review.move, index)).to_json(lang) for index in body.moves]}


@router.post("/api/review/balance")
async def get_balance(body: Losses, lang: Language, workers: Workers) -> Json:
    return (await workers.run(body.review)).balance(body.seat, body.losses).to_json(lang)


@router.post("/api/review/retry", status_code=201)
async def try_again(body: Retry, request: Request, tables: Tables, workers: Workers) -> Json:
    hand = (await workers.run(body.review)).hand_before(body.move)
    return await tables.open_practice(request, hand, hand.position.turn, body.level, body.name)


@router.post("/api/advice")
async def get_advice(body: Faults, lang: Language) -> Json:
    return advise([[Fault(each.habit, each.loss) for each in hand] for hand in body.hands]).to_json(lang)


@router.get("/api/puzzles")
async def list_puzzles(workers: Workers) -> Json:
    return {"puzzles": [_summary(puzzle) for puzzle in (await workers.run(all_puzzles)).values()]}


@router.get("/api/puzzles/{puzzle_id}")
async def get_puzzle(puzzle_id: str, lang: Language) -> Json:
    puzzle = _puzzle(puzzle_id)
    state = _puzzle_state(puzzle, Hand(puzzle.position), lang)
    return _summary(puzzle) | {
        "rules": rules_json(puzzle.position.rules),
        "state": state,
        "unseen": puzzle.view.unseen,
    }


@router.post("/api/puzzles/{puzzle_id}/options")
async def puzzle_options(puzzle_id: str, selection: Selection, lang: Language) -> Json:
    return selection_json(_puzzle(puzzle_id).view, selection, lang)


@router.post("/api/puzzles/{puzzle_id}/moves")
async def try_move(puzzle_id: str, body: Attempt, lang: Language, workers: Workers) -> Json:
    return await workers.run(_outcome, _puzzle(puzzle_id), body.move, lang)


@router.get("/api/puzzles/{puzzle_id}/solution")
async def get_solution(puzzle_id: str, lang: Language, workers: Workers) -> Json:
    puzzle = _puzzle(puzzle_id)
    return await workers.run(_outcome, puzzle, str(puzzle.best), lang)


def _puzzle(puzzle_id: str) -> Puzzle:
    if puzzle_id not in all_puzzles():
        raise Missing("no_such_puzzle")
    return all_puzzles()[puzzle_id]


def _summary(puzzle: Puzzle) -> Json:
    return {
        "id": puzzle.id,
        "grade": puzzle.grade,
        "theme": puzzle.theme,
        "preset": puzzle.position.rules.name,
        "exact": puzzle.is_exact,
    }


def _puzzle_state(puzzle: Puzzle, hand: Hand, lang: str) -> Json:
    """The solver's view. In a solved ending the other hand is shown, since counting cards would tell it."""
    view = hand.position.view(puzzle.position.turn, hand.history)
    state = view_json(view, [""] * view.players, lang)
    del state["moves"], state["totals"]
    state["history"] = [play.to_json() for play in hand.history]
    return state | ({"hands": hand.position.hands} if puzzle.is_exact else {})


def _outcome(puzzle: Puzzle, move: str, lang: str) -> Json:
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
