"""Lessons, the rules page, rulings and the scorekeeper. Nothing here is stored: the browser keeps it."""

from itertools import islice
from typing import cast

from cassino.api.bodies import RulesBody, Selection
from cassino.api.limits import LISTED_MOVES
from cassino.api.registry import operation
from cassino.api.shapes.cards import builds_json
from cassino.api.shapes.learn import (
    Findings,
    Guide,
    LessonJson,
    Lessons,
    LessonStep,
    LessonVerdict,
    RulingJson,
    SheetStanding,
)
from cassino.api.shapes.options import OptionsJson, selection_json
from cassino.api.shapes.rules import rules_json
from cassino.api.shapes.scores import score_json
from cassino.api.shapes.views import ViewJson, view_json
from cassino.core.cards.move import Move, in_words
from cassino.core.cards.notation import parse_card
from cassino.core.cards.pack import HIGHEST_VALUE, build_bit, mask_of
from cassino.core.errors import IllegalMove
from cassino.core.game.hand import Hand
from cassino.core.game.terms import Terms
from cassino.core.hand.view import View
from cassino.core.referee.reading import read_move
from cassino.i18n.phrases import Phrase
from cassino.learn.layout import read_layout, warnings_about, with_proven_backing
from cassino.learn.lessons import BASICS, LESSON_IDS, guide_for, lesson_for
from cassino.learn.rulings import readings, rule_on
from cassino.learn.scorekeeper import Sheet, standing_of


class LessonSelection(RulesBody, Selection):
    pass


class LessonMove(RulesBody):
    move: str


class Question(RulesBody):
    """A table in the notation of `cassino check`, with a move to rule on or cards that are picked."""

    hand: str = ""
    table: str = ""
    move: str = ""
    picked: Selection = Selection()


@operation("POST", "/api/learn/lessons")
def lessons(body: RulesBody, lang: str) -> Lessons:
    """The lessons."""
    rules = body.rules()
    return {
        "lessons": [
            {
                "id": lesson.id,
                "title": lesson.title.text(lang),
                "about": lesson.about.text(lang),
                "applies": bool(lesson.steps),
                "preset": lesson.preset,
                "extra": lesson.id not in BASICS,
            }
            for lesson in (lesson_for(name, rules) for name in LESSON_IDS)
        ]
    }


@operation("POST", "/api/learn/lessons/{name}")
def lesson(name: str, body: RulesBody, lang: str) -> LessonJson:
    """A lesson's steps."""
    found = lesson_for(name, body.rules())
    steps: list[LessonStep] = [
        {
            "say": step.say.text(lang),
            "done": step.done.text(lang) if step.done else None,
            "opening": _table(step.opening, lang),
            "state": _table(step.hand, lang),
            "goal": str(step.goal[0]) if step.goal else None,
            "answers": [
                {"text": answer.text(lang), "right": answer == step.right} for answer in step.answers
            ],
        }
        for step in found.steps
    ]
    return {"title": found.title.text(lang), "steps": steps}


@operation("POST", "/api/learn/lessons/{name}/{index}/options")
def lesson_options(name: str, index: int, body: LessonSelection, lang: str) -> OptionsJson:
    """What a selection can do."""
    step = lesson_for(name, body.rules()).step(index)
    options = selection_json(_view(step.hand), body, lang)
    mistake = step.mistake(*_masks(body))
    return {**options, "moves": [str(mistake)], "refusal": None} if mistake else options


@operation("POST", "/api/learn/lessons/{name}/{index}/moves")
def lesson_move(name: str, index: int, body: LessonMove, lang: str) -> LessonVerdict:
    """Attempt a step of a lesson."""
    step = lesson_for(name, body.rules()).step(index)
    passed, hand, message = step.attempt(read_move(body.move, _view(step.hand).situation()))
    counted = hand.position.is_over
    return {
        "passed": passed,
        "message": message.text(lang) if message else None,
        "state": _table(hand, lang),
        "scores": [score_json(score) for score in hand.position.scores()] if counted else None,
    }


@operation("POST", "/api/learn/rules", heavy=True)
def rules_page(body: RulesBody, lang: str) -> Guide:
    """The rules page."""
    return cast(Guide, guide_for(body.rules(), lang) | {"rules": rules_json(body.rules())})


@operation("POST", "/api/learn/ruling", heavy=True)
def ruling(body: Question, lang: str) -> Findings:
    """A ruling on a move."""
    return _findings(body, lang)


@operation("POST", "/api/learn/score")
def score(body: Sheet, lang: str) -> SheetStanding:
    """A score sheet, added up."""
    return cast(SheetStanding, standing_of(body, lang).to_json())


def _view(hand: Hand) -> View:
    return hand.view(0, Terms(hand.position.rules, hand.position.players), (0, 0), 0)


def _table(hand: Hand, lang: str) -> ViewJson:
    """The learner's view, without the move list: its suggestions would give the answer away."""
    roles = ("learn.you", "learn.opponent", "learn.partner", "learn.opponent")
    names = [Phrase(role).text(lang) for role in roles[: hand.position.players]]
    return {**view_json(_view(hand), names, lang), "moves": [], "last_deal": False}


def _masks(selection: Selection) -> tuple[int, int]:
    """The hand cards and the table items picked."""
    taken = mask_of(map(parse_card, selection.loose))
    for value in selection.builds:
        if not 0 < value <= HIGHEST_VALUE:
            raise IllegalMove("no_such_build", value=value)
        taken |= build_bit(value)
    return mask_of(map(parse_card, selection.cards)), taken


def _findings(question: Question, lang: str) -> Findings:
    position, unsuited = read_layout(question.rules(), question.hand, question.table, question.move)
    ruling = rule_on(position, question.move, unsuited) if question.move else None
    move = ruling.move if ruling else None
    picked = move or Move("capture", *_masks(question.picked))
    meanings = readings(picked.played, picked.taken)
    if move and move not in meanings:
        meanings.append(move)
    moves = list(islice(with_proven_backing(position).legal_moves(), LISTED_MOVES + 1))
    return {
        "hand": position.hands[0],
        "table": position.table,
        "builds": builds_json(position.builds),
        "picked": {
            "cards": [card for card in picked.cards if card in position.hands[0]],
            "loose": [card for card in picked.loose if card in position.table],
            "builds": [build.value for build in position.builds if build.value in picked.builds],
        },
        "readings": [
            {"move": str(each), "text": Phrase(f"legal.reading.{each.verb}", value=each.value).text(lang)}
            for each in meanings
        ],
        "ruling": cast(RulingJson, ruling.to_json(lang)) if ruling else None,
        "moves": [{"move": str(each), "text": _in_words(each).text(lang)} for each in moves[:LISTED_MOVES]],
        "more_moves": len(moves) > LISTED_MOVES,
        "warnings": [warning.text(lang) for warning in warnings_about(position)],
    }


def _in_words(move: Move) -> Phrase:
    return Phrase(
        f"legal.move.{move.verb}", card=in_words(move.played), cards=in_words(move.taken), value=move.value
    )
