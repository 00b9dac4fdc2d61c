"""The coach: hints and readings for a seat, reviews of finished hands, and advice."""

from typing import Annotated, Literal, cast

from pydantic import Base64Bytes, Field

from cassino import bots
from cassino.api.backend import Tables, Workers
from cassino.api.bodies import Body, Name
from cassino.api.practice import OpenedTable, open_practice
from cassino.api.records import parsed
from cassino.api.registry import operation
from cassino.api.seated import Seated
from cassino.api.shapes.cards import position_json
from cassino.api.shapes.coach import (
    AdviceJson,
    BalanceJson,
    GameReport,
    HintJson,
    Hints,
    JudgedMove,
    JudgedMoves,
    NoteJson,
    OpenedRecord,
    ReviewedHand,
    SecondLook,
    TableReading,
)
from cassino.api.shapes.plays import plays_json
from cassino.api.shapes.rules import rules_json
from cassino.api.shapes.scores import counts_json, score_json
from cassino.coach.advice.hints import hints
from cassino.coach.advice.ideas import LESSONS
from cassino.coach.advice.reading import read_table
from cassino.coach.advice.weighing import judge
from cassino.coach.puzzles.codes import LONGEST, code_of
from cassino.coach.puzzles.puzzle import own_mistake
from cassino.coach.review.game import Moment, report_on
from cassino.coach.review.habits import STORED_HABITS, Fault, advise
from cassino.coach.review.hand import MoveReview, Review, finished_hands, review_move, seat_names
from cassino.core.cards.move import Move
from cassino.core.game.hand import Hand
from cassino.core.game.record import Record
from cassino.core.hand.view import View

MOVES_A_REQUEST = 8
MOST_HANDS_ADVISED = 100
MOST_FAULTS_REPORTED = 5000

Points = Annotated[float, Field(ge=0, le=1000, allow_inf_nan=False)]


class RecordFile(Body):
    file: Base64Bytes


class OneHand(Body):
    record: str
    hand: int = 1

    def review(self) -> Review:
        return Review(parsed(self.record), self.hand)


class SomeMoves(OneHand):
    moves: list[int] = Field(max_length=MOVES_A_REQUEST)


class Losses(OneHand):
    seat: int
    losses: list[Points]


class Retry(OneHand):
    move: int
    level: str = bots.DEFAULT_LEVEL
    name: Name = ""

    def played_so_far(self) -> Hand:
        return self.review().hand_before(self.move)


class FaultBody(Body):
    habit: Literal[*LESSONS, *STORED_HABITS] | None = None  # type: ignore[valid-type]
    loss: Points


class Faults(Body):
    hands: list[list[FaultBody]] = Field(max_length=MOST_HANDS_ADVISED)


class PlacedFault(FaultBody):
    hand: int
    index: int
    seat: int


class GameFaults(Body):
    record: str
    seat: int
    faults: list[PlacedFault] = Field(max_length=MOST_FAULTS_REPORTED)


class Intended(Body):
    move: str


@operation("GET", "/api/tables/{table_id}/hints")
def get_hints(seated: Seated, lang: str) -> Hints:
    """Your best moves, with reasons."""
    seated.require_hints()
    seated.require_turn()
    version, best = seated.table.version, seated.advice(hints)
    return {"version": version, "hints": [cast(HintJson, hint.to_json(lang)) for hint in best]}


@operation("GET", "/api/tables/{table_id}/reading")
def get_reading(seated: Seated, lang: str) -> TableReading:
    """Read the table."""
    version, topics = seated.table.version, seated.advice(read_table)
    return {
        "version": version,
        "topics": {
            topic: [cast(NoteJson, note.to_json(lang)) for note in notes] for topic, notes in topics.items()
        },
    }


@operation("POST", "/api/tables/{table_id}/second-look")
def second_look(body: Intended, seated: Seated) -> SecondLook:
    """Whether a move would be a blunder. Asking counts as a hint."""
    seated.require_hints()
    seated.require_turn()
    return seated.advice(lambda view: _second_look(view, view.check(body.move)))


def _second_look(view: View, move: Move) -> SecondLook:
    is_blunder = judge(view, move).verdict == "blunder"
    return {"blunder": is_blunder, "habit": review_move(view, move).habit if is_blunder else None}


@operation("POST", "/api/review/record", heavy=True)
def open_record(body: RecordFile) -> OpenedRecord:
    """A file's finished hands, as text."""
    record = Record.parse(body.file)
    hands = [record.hands[number - 1] for number in finished_hands(record)]
    ending = record.resigned, record.retired, record.called_off, record.handovers
    return {"record": str(Record(record.terms, hands, record.names, *ending))}


@operation("POST", "/api/review", heavy=True)
def get_hand(body: OneHand, lang: str) -> ReviewedHand:
    """A finished hand, to review."""
    review = body.review()
    end = review.hand.position
    names = seat_names(review.record, lang)
    return {
        "hands": len(finished_hands(review.record)),
        "names": names,
        "rules": rules_json(end.rules),
        "sides": end.sides,
        "history": plays_json(review.hand.history, names, lang),
        "positions": [
            {**position_json(position), "counts": [counts_json(score.tally) for score in position.scores()]}
            for position in review.positions
        ],
        "scores": [score_json(score) for score in end.scores()],
    }


@operation("POST", "/api/review/moves", heavy=True)
def judge_moves(body: SomeMoves, lang: str) -> JudgedMoves:
    """Judge some moves of a hand."""
    review = body.review()
    return {"moves": [_judged(review, review.move(index), lang) for index in body.moves]}


def _judged(review: Review, move: MoveReview, lang: str) -> JudgedMove:
    """A fault that turns on the game's score makes no puzzle, since a puzzle is one hand."""
    judgement, code = move.judgement, ""
    if judgement.is_fault and not judgement.is_for_game:
        hand = review.hand.earlier(move.index)
        code = code_of(own_mistake(hand, judgement.best, judgement.played, judgement.is_exact, move.habit))
    return cast(JudgedMove, move.to_json(lang) | {"puzzle": code if 0 < len(code) <= LONGEST else None})


@operation("POST", "/api/review/game", heavy=True)
def get_report(body: GameFaults, lang: str) -> GameReport:
    """A game's report, from everyone's faults."""
    faults = [Moment(each.hand, each.index, each.seat, each.habit, each.loss) for each in body.faults]
    return cast(GameReport, report_on(parsed(body.record), body.seat, faults).to_json(lang))


@operation("POST", "/api/review/balance", heavy=True)
def get_balance(body: Losses, lang: str) -> BalanceJson:
    """A seat's margin, split into play and luck."""
    return cast(BalanceJson, body.review().balance(body.seat, body.losses).to_json(lang))


@operation("POST", "/api/review/retry", status=201)
def try_again(body: Retry, tables: Tables, workers: Workers) -> OpenedTable:
    """Play on from a move."""
    hand = workers.run_apart(body.played_so_far)
    return open_practice(tables, hand, hand.position.turn, body.level, body.name)


@operation("POST", "/api/advice")
def get_advice(body: Faults, lang: str) -> AdviceJson:
    """The habit that costs most over some hands."""
    advice = advise([[Fault(each.habit, each.loss) for each in hand] for hand in body.hands])
    return cast(AdviceJson, advice.to_json(lang))
