"""The coach's answers."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from cassino.api.shapes.cards import Cards, PositionJson, Sides
from cassino.api.shapes.plays import PlayJson
from cassino.api.shapes.rules import TableRules
from cassino.api.shapes.scores import Counts, ScoreJson


class IdeaJson(TypedDict):
    name: str
    text: str


class ExplainedMove(TypedDict):
    move: str
    label: str
    pros: Sequence[str]
    cons: Sequence[str]
    against: str | None  # the move that its first reason compares it with
    against_label: str | None


class HintJson(ExplainedMove):
    """`lead` is the one sentence to give it with: its idea's, or one that says why there is none."""

    idea: IdeaJson | None
    lead: str
    margin: float
    error: float
    standing: str


class Hints(TypedDict):
    version: int
    hints: Sequence[HintJson]


class NoteJson(TypedDict):
    text: str
    cards: Cards
    builds: Sequence[int]
    chance: float | None


class TableReading(TypedDict):
    version: int
    topics: Mapping[str, Sequence[NoteJson]]


class OpenedRecord(TypedDict):
    record: str


class CountedPosition(PositionJson):
    counts: Sequence[Counts]


class ReviewedHand(TypedDict):
    hands: int
    names: Sequence[str]
    rules: TableRules
    sides: Sides
    history: Sequence[PlayJson]
    positions: Sequence[CountedPosition]
    scores: Sequence[ScoreJson]


class JudgedMove(TypedDict):
    """`habit` names the idea that a fault missed, and `puzzle` is the code of its position as a puzzle."""

    index: int
    seat: int
    verdict: str
    summary: str
    margin: float
    loss: float
    error: float
    exact: bool
    habit: str | None
    idea: IdeaJson | None
    puzzle: str | None
    played: ExplainedMove
    better: ExplainedMove | None


class JudgedMoves(TypedDict):
    moves: Sequence[JudgedMove]


class BalanceJson(TypedDict):
    margin: float
    own: float
    partner: float
    opponents: float
    luck: float
    rest: float
    text: str


class HabitCost(TypedDict):
    habit: str
    count: int
    points: float


class AdviceJson(TypedDict):
    habit: str | None
    text: str
    lesson: str | None
    costs: Sequence[HabitCost]


class SecondLook(TypedDict):
    """`habit` names the idea that a blunder would miss, without giving the better move away."""

    blunder: bool
    habit: str | None


class MomentJson(TypedDict):
    hand: int
    index: int


class GameReport(TypedDict):
    """`race` has each side's total, at the start and after each hand."""

    race: Sequence[Sequence[int]]
    moments: Sequence[MomentJson]
    advice: AdviceJson
