"""Passing a game on: a record opened, and a link as a QR code."""

from collections.abc import Sequence
from typing import NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from cassino.api import hand_links
from cassino.api.bodies import Body
from cassino.api.limits import NAME_LENGTH
from cassino.api.qr import QrCode, qr_json
from cassino.api.records import parsed
from cassino.api.registry import operation
from cassino.api.shapes.cards import PositionJson, Sides
from cassino.api.shapes.plays import PlayJson
from cassino.api.shapes.results import Result, replay_json, result_json
from cassino.api.shapes.rules import TableRules, rules_json
from cassino.api.shapes.scores import VerdictJson, verdict_json
from cassino.core.game.notes import notes_on_result
from cassino.tables.names import names_for, side_names
from cassino.tables.refusal import Missing
from cassino.tables.table import FinishedHand

MOST_HANDS_OPENED = 30


class Link(Body):
    text: str = Field(max_length=500)


class RecordText(Body):
    record: str


class HandOfRecord(RecordText):
    hand: int = 1


class RecordToOpen(RecordText):
    hand: int | None = None


class PackedHand(Body):
    code: str


class HandCode(TypedDict):
    code: str


class UnpackedHand(TypedDict):
    record: str


class ListedHand(Result):
    """A hand that is opened also has its plays, and the position before each and after the last."""

    opening_notes: NotRequired[Sequence[str]]
    history: NotRequired[Sequence[PlayJson]]
    positions: NotRequired[Sequence[PositionJson]]


class Replay(TypedDict):
    names: Sequence[str]
    rules: TableRules
    target: int | None
    partnerships: bool
    sides: Sides
    totals: Sequence[int]
    winners: Sequence[int]
    verdict: VerdictJson | None
    resigned: int | None
    cut_short: bool
    handovers: Sequence[str]
    notes: Sequence[str]
    hands: Sequence[ListedHand]


@operation("POST", "/api/qr", heavy=True)
def qr(body: Link) -> QrCode:
    """A text as a QR code. SVG path data to fill in a square view box of `size`, margin included."""
    return qr_json(body.text)


@operation("POST", "/api/replay/pack", heavy=True)
def pack_hand(body: HandOfRecord) -> HandCode:
    """A finished hand, counted from 1, as a link's code."""
    return {"code": hand_links.pack(parsed(body.record), body.hand)}


@operation("POST", "/api/replay/unpack", heavy=True)
def unpack_hand(body: PackedHand) -> UnpackedHand:
    """The record of a code's hand."""
    return {"record": str(hand_links.unpack(body.code))}


@operation("POST", "/api/replay", heavy=True)
def replay(body: RecordToOpen, lang: str) -> Replay:
    """A record, checked, with each hand's result. It opens the `hand` asked for, or else the first 30."""
    record = parsed(body.record)
    terms = record.terms
    names = names_for(
        tuple((name[:NAME_LENGTH], None) for name in record.names or [""] * terms.players), lang
    )
    scoreboards = record.scoreboards
    end = scoreboards[-1]
    finished = [
        FinishedHand(index, hand, (), scoreboards[index].after_hand(hand))
        for index, hand in enumerate(record.hands)
        if hand.position.is_over
    ]
    if body.hand is not None and not 1 <= body.hand <= len(finished):
        raise Missing("no_hand")
    opened = range(MOST_HANDS_OPENED) if body.hand is None else [body.hand - 1]
    hands = [
        cast(ListedHand, (replay_json if each.index in opened else result_json)(each, names, lang))
        for each in finished
    ]
    return {
        "names": names,
        "rules": rules_json(terms.rules),
        "target": terms.target,
        "partnerships": terms.partnerships,
        "sides": terms.sides,
        "totals": end.totals,
        "winners": end.winners,
        "verdict": verdict_json(end.winning_verdict),
        "resigned": end.resigned,
        "cut_short": end.is_cut_short,
        "handovers": [each.describe(names).text(lang) for each in record.handovers],
        "notes": [note.text(lang) for note in notes_on_result(end, side_names(terms.sides, names, lang))],
        "hands": hands,
    }
