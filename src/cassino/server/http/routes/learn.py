"""Lessons, the rules page, rulings and the scorekeeper. Nothing here is stored: the browser keeps it."""

from itertools import islice
from typing import Any

from fastapi import APIRouter

from cassino.api.limits import LISTED_MOVES
from cassino.core.cards.move import Move, in_words
from cassino.core.cards.notation import parse_card
from cassino.core.cards.pack import HIGHEST_VALUE, build_bit, mask_of
from cassino.core.errors import IllegalMove
from cassino.core.game.hand import Hand
from cassino.core.game.terms import Terms
from cassino.core.hand.view import View
from cassino.i18n.phrases import Phrase
from cassino.learn.lessons import BASICS, LESSON_IDS, guide_for, lesson_for
from cassino.learn.rulings import readings, rule_on, typed_position
from cassino.learn.scorekeeper import Sheet, standing_of
from cassino.server.http.toolkit import (
    Language,
    RulesBody,
    Selection,
    Workers,
    score_json,
    selection_json,
    view_json,
)

router = APIRouter(prefix="/api/learn")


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


@router.post("/lessons")
async def lessons(body: RulesBody, lang: Language) -> dict[str, Any]:
    rules = body.rules()
    return {
        "lessons": [
            {
                "id": lesson.id,
                "title": lesson.title.text(lang),
                "about": lesson.about.text(lang),
                "applies": bool(lesson.steps),
                "extra": lesson.id not in BASICS,
            }
            for lesson in (lesson_for(name, rules) for name in LESSON_IDS)
        ]
    }


@router.post("/lessons/{name}")
async def lesson(name: str, body: RulesBody, lang: Language) -> dict[str, Any]:
    found = lesson_for(name, body.rules())
    steps = [
        {
            "say": step.say.text(lang),
            "done": step.done and step.done.text(lang),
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


@router.post("/lessons/{name}/{index}/options")
async def lesson_options(name: str, index: int, body: LessonSelection, lang: Language) -> dict[str, Any]:
    step = lesson_for(name, body.rules()).step(index)
    options = selection_json(_view(step.hand), body, lang)
    mistake = step.mistake(*_masks(body))
    return options | {"moves": [str(mistake)], "refusal": None} if mistake else options


@router.post("/lessons/{name}/{index}/moves")
async def lesson_move(name: str, index: int, body: LessonMove, lang: Language) -> dict[str, Any]:
    passed, hand, message = lesson_for(name, body.rules()).step(index).attempt(Move.parse(body.move))
    counted = hand.position.is_over
    return {
        "passed": passed,
        "message": message and message.text(lang),
        "state": _table(hand, lang),
        "scores": [score_json(score) for score in hand.position.scores()] if counted else None,
    }


@router.post("/rules")
async def rules_page(body: RulesBody, lang: Language, workers: Workers) -> dict[str, Any]:
    return await workers.run(guide_for, body.rules(), lang)


@router.post("/ruling")
async def ruling(body: Question, lang: Language, workers: Workers) -> dict[str, Any]:
    return await workers.run(_findings, body, lang)


@router.post("/score")
async def score(sheet: Sheet, lang: Language) -> dict[str, Any]:
    return standing_of(sheet, lang).to_json()


def _view(hand: Hand) -> View:
    return hand.view(0, Terms(hand.position.rules, hand.position.players), (0, 0), 0)


def _table(hand: Hand, lang: str) -> dict[str, Any]:
    """The learner's view, without the move list: its suggestions would give the answer away."""
    roles = ("learn.you", "learn.opponent", "learn.partner", "learn.opponent")
    names = [Phrase(role).text(lang) for role in roles[: hand.position.players]]
    return view_json(_view(hand), names, lang) | {"moves": [], "last_deal": False}


def _masks(selection: Selection) -> tuple[int, int]:
    """The hand cards and the table items picked."""
    taken = mask_of(map(parse_card, selection.loose))
    for value in selection.builds:
        if not 0 < value <= HIGHEST_VALUE:
            raise IllegalMove("no_such_build", value=value)
        taken |= build_bit(value)
    return mask_of(map(parse_card, selection.cards)), taken


def _findings(question: Question, lang: str) -> dict[str, Any]:
    position = typed_position(question.rules(), question.hand, question.table)
    move = Move.parse(question.move) if question.move else None
    picked = move or Move("capture", *_masks(question.picked))
    meanings = readings(picked.played, picked.taken)
    if move and move not in meanings:
        meanings.append(move)
    moves = list(islice(position.legal_moves(), LISTED_MOVES + 1))
    return {
        "hand": position.hands[0],
        "table": position.table,
        "builds": [build.to_json() for build in position.builds],
        "picked": {
            "cards": [card for card in picked.cards if card in position.hands[0]],
            "loose": [card for card in picked.loose if card in position.table],
            "builds": [build.value for build in position.builds if build.value in picked.builds],
        },
        "readings": [
            {"move": str(each), "text": Phrase(f"legal.reading.{each.verb}", value=each.value).text(lang)}
            for each in meanings
        ],
        "ruling": move and rule_on(position, move).to_json(lang),
        "moves": [{"move": str(each), "text": _in_words(each).text(lang)} for each in moves[:LISTED_MOVES]],
        "more_moves": len(moves) > LISTED_MOVES,
    }


def _in_words(move: Move) -> Phrase:
    return Phrase(
        f"legal.move.{move.verb}", card=in_words(move.played), cards=in_words(move.taken), value=move.value
    )
