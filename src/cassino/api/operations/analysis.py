"""The analysis board, and "Show me"."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, cast

from typing_extensions import TypedDict

from cassino import bots
from cassino.api.backend import Tables, Workers
from cassino.api.bodies import Body, Name, RulesBody
from cassino.api.operations.coach import OneHand
from cassino.api.practice import OpenedTable, open_practice
from cassino.api.registry import operation
from cassino.api.seated import Seated
from cassino.api.shapes.coach import HintJson
from cassino.api.shapes.plays import BarePlay, bare_play_json
from cassino.api.shapes.views import SeatView, seat_view_json
from cassino.coach.advice.assumptions import Known, with_the_rest
from cassino.coach.advice.hints import MOST_ANALYSED, hints
from cassino.coach.advice.lines import likely_lines
from cassino.coach.wording import move_in_words
from cassino.core.cards.notation import parse_cards
from cassino.core.game.hand import Hand
from cassino.core.hand.view import View
from cassino.i18n.phrases import Phrase
from cassino.learn.layout import read_layout
from cassino.tables.refusal import Refusal


class TypedTable(RulesBody):
    """What is left out is assumed. `won` and `lost` are the two sides' captures."""

    hand: str
    table: str = ""
    players: int | None = None
    stock: int | None = None
    won: str = ""
    lost: str = ""
    captured_last: bool = False

    def known(self) -> Known:
        return Known(
            self.players, self.stock, parse_cards(self.won), parse_cards(self.lost), self.captured_last
        )


class _Found(NamedTuple):
    hand: Hand
    view: View
    assumed: Phrase


class Spot(Body):
    """A `layout` of typed cards; or the moment before entry `index` of a `hand` of a `record`."""

    layout: TypedTable | None = None
    record: str | None = None
    hand: int = 1
    index: int = 0

    def found(self) -> _Found:
        if self.layout and self.record is None:
            typed = read_layout(self.layout.rules(), self.layout.hand, self.layout.table)
            position, assumed = with_the_rest(typed.position, Random(), self.layout.known())
            return _Found(Hand(position), position.view(0), assumed)
        if self.layout or self.record is None:
            raise Refusal("bad_request.one_of", first="layout", second="record")
        review = OneHand(record=self.record, hand=self.hand).review()
        hand = review.hand_before(self.index)
        return _Found(hand, review.view(self.index, hand.position.turn), Phrase("coach.assumed.record"))


class Moves(Body):
    move: str
    against: str | None = None


class MovesAtSpot(Spot, Moves):
    pass


class PlayOn(Spot):
    level: str = bots.DEFAULT_LEVEL
    name: Name = ""

    def hand_there(self) -> Hand:
        return self.found().hand


class Analysis(TypedDict):
    assumed: str
    hints: Sequence[HintJson]


class LineState(SeatView):
    history: Sequence[BarePlay]


class LineJson(TypedDict):
    """`states` are the table as the seat would see it: now, and after each move."""

    move: str
    label: str
    states: Sequence[LineState]


class LikelyLines(TypedDict):
    """Unless `exact`, the cards that the seat has not seen are imagined."""

    exact: bool
    lines: Sequence[LineJson]


@operation("POST", "/api/analysis", heavy=True)
def analyse(body: Spot, lang: str) -> Analysis:
    """A position's best moves, with reasons."""
    _, view, assumed = body.found()
    best = [cast(HintJson, hint.to_json(lang)) for hint in hints(view, MOST_ANALYSED)]
    return {"assumed": assumed.text(lang), "hints": best}


@operation("POST", "/api/analysis/lines", heavy=True)
def lines_at_spot(body: MovesAtSpot, lang: str) -> LikelyLines:
    """Likely play after a move, and after another."""
    return _lines(body.found().view, body, lang)


@operation("POST", "/api/analysis/play", status=201)
def play_on_from(body: PlayOn, tables: Tables, workers: Workers) -> OpenedTable:
    """Play on from a position."""
    hand = workers.run_apart(body.hand_there)
    return open_practice(tables, hand, hand.position.turn, body.level, body.name)


@operation("POST", "/api/tables/{table_id}/lines")
def lines_at_table(body: Moves, seated: Seated, lang: str) -> LikelyLines:
    """Likely play after your move, and after another."""
    seated.require_hints()
    seated.require_turn()
    return seated.advice(lambda view: _lines(view, body, lang))


def _lines(view: View, asked: Moves, lang: str) -> LikelyLines:
    against = view.check(asked.against) if asked.against else None
    hands, is_exact = likely_lines(view, view.check(asked.move), against)
    return {"exact": is_exact, "lines": [_line(hand, view.seat, lang) for hand in hands]}


def _line(hand: Hand, seat: int, lang: str) -> LineJson:
    plays, move = [bare_play_json(play) for play in hand.history], hand.history[0].move
    states = [
        cast(LineState, {**seat_view_json(position.view(seat)), "history": plays[:made]})
        for made, position in enumerate((*hand.positions, hand.position))
    ]
    return {"move": str(move), "label": move_in_words(move).text(lang), "states": states}
