"""Lessons: each a file in `data/`, whose steps are set out and judged here. The learner is seat 0."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from cassino.core.cards.move import Move
from cassino.core.cards.notation import parse_table
from cassino.core.cards.pack import PACK
from cassino.core.errors import CassinoError, IllegalMove
from cassino.core.game.hand import Hand
from cassino.core.hand.position import Position
from cassino.core.rules.switches import Rules
from cassino.i18n.phrases import Phrase
from cassino.learn.lessons.content import fitting, holds, load, phrase

BASICS = (
    "values",
    "deal",
    "trail",
    "capture",
    "groups",
    "build",
    "raise",
    "mistakes",
    "scoring",
    "tens",
    "partner_build",
    "partner_trail",
)
# With `groups` and `tens`, these teach the coach's ideas.
ON_IDEAS = (
    "prizes",
    "take_first",
    "hold_back",
    "safe_trail",
    "no_sums",
    "safe_build",
    "set_up",
    "read_hand",
    "races",
    "last_capture",
    "sweeps",
    "force",
    "feed",
    "dodge",
)
LESSON_IDS = (*BASICS, *ON_IDEAS)
_REST = "rest"


class StepResult(NamedTuple):
    passed: bool
    hand: Hand  # as it stands afterwards, the others' replies included
    message: Phrase | None  # the referee's refusal, or why a legal move was not the one wanted


@dataclass(frozen=True)
class Step:
    """Something to read, a question with `answers`, or a move to make: any of `goal`."""

    say: Phrase
    done: Phrase | None
    opening: Hand  # before the moves that others make first
    hand: Hand
    goal: tuple[Move, ...]
    refused: str | None  # the goal is a mistake, which the referee refuses with this code
    replies: tuple[str, ...]
    nudges: dict[Move, Phrase]
    answers: tuple[Phrase, ...]
    right: Phrase | None

    def attempt(self, move: Move) -> StepResult:
        hand = self.hand.copy()
        try:
            hand.position.check(move)
        except IllegalMove as refusal:
            return StepResult(move in self.goal and refusal.code == self.refused, hand, refusal.phrase)
        if move not in self.goal:
            return StepResult(False, hand, self.nudges.get(move, Phrase("lesson.other_move")))
        for played in (str(move), *self.replies):
            hand.play(played)
        return StepResult(True, hand, None)

    def mistake(self, played: int, taken: int) -> Move | None:
        """The mistake that this step asks for, if these are its cards, so that it can be offered."""
        tried = (move for move in self.goal if (move.played, move.taken) == (played, taken))
        return next(tried, None) if self.refused else None


class Lesson(NamedTuple):
    id: str
    title: Phrase
    about: Phrase
    steps: tuple[Step, ...]  # none if the rules lack what it teaches
    preset: str  # one that has it

    def step(self, index: int) -> Step:
        if not 0 <= index < len(self.steps):
            raise CassinoError("no_such_lesson")
        return self.steps[index]


@lru_cache(maxsize=256)
def lesson_for(name: str, rules: Rules) -> Lesson:
    if name not in LESSON_IDS:
        raise CassinoError("no_such_lesson")
    data = load(f"data/{name}")
    steps: list[Step] = []
    for written in fitting(data["steps"], rules) if holds(data.get("when", True), rules) else ():
        opening = Hand(_position(written, rules)) if "hands" in written else _after(steps[-1])
        steps.append(_step(written, opening, rules))
    return Lesson(
        name, Phrase(data["title"]), Phrase(data["about"]), tuple(steps), data.get("borrows", "strict")
    )


def _after(step: Step) -> Hand:
    return step.attempt(step.goal[0]).hand if step.goal else step.hand


def _step(written: dict[str, Any], opening: Hand, rules: Rules) -> Step:
    hand = opening.copy()
    for move in written.get("before", ()):
        hand.play(move)
    return Step(
        say=phrase(written["say"], rules),
        done=phrase(written["done"], rules) if "done" in written else None,
        opening=opening,
        hand=hand,
        goal=tuple(map(Move.parse, written.get("goal", ()))),
        refused=written.get("refused"),
        replies=tuple(written.get("replies", ())),
        nudges={Move.parse(move): Phrase(key) for move, key in written.get("nudges", {}).items()},
        answers=tuple(map(Phrase, written.get("answers", ()))),
        right=Phrase(written["right"]) if "right" in written else None,
    )


def _position(written: dict[str, Any], rules: Rules) -> Position:
    """In the stock or a pile, the word `rest` stands for every card that the step does not name."""
    hands = [hand.split() for hand in written["hands"]]
    table, builds = parse_table(written["table"])
    heaps = [heap.split() for heap in (written.get("stock", ""), *written.get("captured", ()))]
    named = {
        card for cards in (*hands, table, *heaps, *(build["cards"] for build in builds)) for card in cards
    }
    for heap in heaps:
        if _REST in heap:
            heap[-1:] = [card for card in PACK if card not in named]
    cards = {"hands": hands, "table": table, "builds": builds, "stock": heaps[0], "captured": heaps[1:]}
    return Position.from_json(cards | {"turn": written.get("turn", 0)}, rules)
