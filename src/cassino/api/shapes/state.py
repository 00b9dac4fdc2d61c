"""A table as one seat is shown it."""

from collections.abc import Sequence
from typing import Literal

from cassino.api.desk import Desk
from cassino.api.shapes.plays import PlayJson
from cassino.api.shapes.results import Result, result_json
from cassino.api.shapes.scores import counts_json
from cassino.api.shapes.summary import Summary, next_commitment, summary_json
from cassino.api.shapes.views import VisibleCards, cards_json, is_crowded, listed_moves
from cassino.core.game.notes import notes_for_hand, notes_on_result
from cassino.core.rules.awards import Tally
from cassino.tables import playing
from cassino.tables.names import addressed_names, seat_names, side_names
from cassino.tables.table import Table, score_at_deal


class State(Summary, VisibleCards):
    """A table as one seat is shown it. `moves` are the legal moves on its turn, at most 500.

    `notes` say what is special about the hand in play, or who has resigned.
    """

    type: Literal["state"]
    moves: Sequence[str]
    hand_index: int | None
    history: Sequence[PlayJson]
    notes: Sequence[str]
    result: Result | None
    commitment: str | None
    next_commitment: str
    can_undo: bool


def state_json(desk: Desk, table: Table, seat: int, lang: str) -> State:
    summary = summary_json(table, seat, lang)
    for shown, presence in zip(summary["seats"], desk.presence(table), strict=True):
        shown["away"], shown["can_stand_in"] = presence
    hand, finished = table.hand, table.last_hand
    names = addressed_names(table, seat, lang)
    if hand is None:
        cards, moves = _no_cards(table), []
    else:
        view = table.scoreboard.view(hand, seat)
        cards = cards_json(view)
        moves = desk.aside(listed_moves, view) if is_crowded(view) else listed_moves(view)
    return {
        **summary,
        **cards,
        "type": "state",
        "moves": moves,
        "hand_index": None if hand is None else finished.index if finished else table.hands_played,
        "history": desk.history_writer(table).of(hand.history if hand else (), seat_names(table, lang), lang),
        "notes": _notes(table, side_names(table.terms.sides, names, lang), lang),
        "result": result_json(finished, names, lang) if finished else None,
        "commitment": hand.shuffle.commitment if hand and hand.shuffle else None,
        "next_commitment": next_commitment(table),
        "can_undo": playing.can_undo(table, seat),
    }


def _notes(table: Table, sides: Sequence[str], lang: str) -> list[str]:
    notes = []
    if table.scoreboard.resigned is not None:
        notes = notes_on_result(table.scoreboard, sides)
    elif table.hand and table.phase == "playing":
        notes = notes_for_hand(score_at_deal(table.hand, table.scoreboard), sides)
    return [note.text(lang) for note in notes]


def _no_cards(table: Table) -> VisibleCards:
    return {
        "dealer": table.terms.dealer(0),
        "hand": (),
        "table": (),
        "covered": (),
        "builds": (),
        "hand_counts": [0] * len(table.seats),
        "stock_count": 0,
        "last_capturer": None,
        "last_deal": False,
        "counts": [counts_json(Tally())] * len(table.terms.sides),
    }
