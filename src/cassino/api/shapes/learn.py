"""The answers of the lessons, the rules page, rulings and the scorekeeper."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from cassino.api.shapes.cards import BuildJson, Cards, Picked
from cassino.api.shapes.rules import TableRules
from cassino.api.shapes.scores import ScoreItem, ScoreJson
from cassino.api.shapes.views import ViewJson


class LessonEntry(TypedDict):
    id: str
    title: str
    about: str
    applies: bool
    preset: str  # one under which it does
    extra: bool


class Lessons(TypedDict):
    lessons: Sequence[LessonEntry]


class QuizAnswer(TypedDict):
    text: str
    right: bool


class LessonStep(TypedDict):
    say: str
    done: str | None
    opening: ViewJson
    state: ViewJson
    goal: str | None
    answers: Sequence[QuizAnswer]


class LessonJson(TypedDict):
    title: str
    steps: Sequence[LessonStep]


class LessonVerdict(TypedDict):
    passed: bool
    message: str | None
    state: ViewJson
    scores: Sequence[ScoreJson] | None


class RuleDifference(TypedDict):
    switch: str
    value: str | bool
    text: str


class RulingJson(TypedDict):
    move: str | None
    legal: bool
    verdict: Literal["legal", "on_partner", "illegal"]
    code: str
    reason: str
    differences: Sequence[RuleDifference]
    presets: Sequence[str]
    no_such_table: Sequence[str]
    warnings: Sequence[str]


class LaidOut(TypedDict):
    hand: Cards
    table: Cards
    builds: Sequence[BuildJson]
    picked: Picked


class WordedMove(TypedDict):
    move: str
    text: str


class Findings(LaidOut):
    readings: Sequence[WordedMove]
    ruling: RulingJson | None
    moves: Sequence[WordedMove]
    more_moves: bool
    warnings: Sequence[str]


class GuideExample(LaidOut):
    ruling: RulingJson


class GuidePoints(TypedDict):
    what: str
    points: int


class GuideCount(TypedDict):
    scores: Sequence[ScoreJson]
    captured: Sequence[Cards]
    totals: Sequence[int]
    target: int
    counted_out: bool
    notes: Sequence[str]


class GuideOpening(TypedDict):
    covered: Cards
    table: Cards
    text: str


class GuidePart(TypedDict, total=False):
    ask: str
    say: str
    example: GuideExample
    count: GuideCount
    opening: GuideOpening
    points: Sequence[GuidePoints]


class GuideSection(TypedDict):
    name: str
    title: str
    parts: Sequence[GuidePart]


class GuideSetting(TypedDict):
    value: str
    text: str


class GuideAlternative(GuideSetting):
    chosen: bool


class GuideChoice(TypedDict):
    ask: NotRequired[str]
    say: NotRequired[str]
    switch: str
    others: Sequence[GuideAlternative]


class GuideSwitch(GuideSetting):
    switch: str
    title: str


class Guide(TypedDict):
    rules: TableRules
    sections: Sequence[GuideSection]
    choices: Sequence[GuideChoice]
    switches: Sequence[GuideSwitch]


class AskedCount(TypedDict):
    name: str
    whole: int | None


class SheetScore(TypedDict):
    total: int
    items: Sequence[ScoreItem]
    tally: Mapping[str, int | bool | None]  # None where a side said only "most"


class SheetRow(TypedDict):
    what: str
    points: Sequence[int]


class SheetHand(TypedDict):
    dealer: int
    scores: Sequence[SheetScore]
    rows: Sequence[SheetRow]
    points: Sequence[int]
    totals: Sequence[int]
    counted: bool
    notes: Sequence[str]


class SheetStanding(TypedDict):
    sides: Sequence[str]
    players: Sequence[str]
    counts: Sequence[AskedCount]
    sometimes: Sequence[str]
    whole_pack: bool
    hands: Sequence[SheetHand]
    totals: Sequence[int]
    next_dealer: int | None
    is_over: bool
    winners: Sequence[int]
    terms: str
    notes: Sequence[str]
    status: str
