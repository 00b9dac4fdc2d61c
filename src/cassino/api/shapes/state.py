"""A table as one seat, or a watcher, is shown it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from typing_extensions import TypedDict

from cassino.api.backend import Backend
from cassino.api.shapes.plays import PlayJson
from cassino.api.shapes.results import Result, result_json
from cassino.api.shapes.scores import counts_json
from cassino.api.shapes.summary import Summary, summary_json
from cassino.api.shapes.views import VisibleCards, cards_json, is_crowded, listed_moves, public_cards_json
from cassino.core.game.hand import Hand
from cassino.core.game.handovers import How
from cassino.core.game.notes import notes_for_hand, notes_on_result
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.hand.position import Position
from cassino.core.rules.awards import Tally
from cassino.tables import playing, talk
from cassino.tables.names import addressed_names, seat_names, side_names
from cassino.tables.table import Table, score_at_deal


class RemarkJson(TypedDict):
    version: int
    seat: int
    phrase: str


class HandoverJson(TypedDict):
    """A seat went to another device when the hand of that index had that many `plays`."""

    seat: int
    how: How
    hand_index: int
    plays: int
    text: str


class State(Summary, VisibleCards):
    """A table as one seat is shown it. `moves` are the legal moves on its turn, at most 500.

    `notes` say what is special about the hand in play, or who has resigned. `timed_out` are the entries of
    `history` that the computer made because the clock ran out, and `stood_in` those that it made while it had
    a person's seat. A move may carry any version from `play_version` on.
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
    can_resign: bool
    play_version: int
    timed_out: Sequence[int]
    stood_in: Sequence[int]
    handovers: Sequence[HandoverJson]
    watched: bool
    remarks: Sequence[RemarkJson]
    can_speak: bool


def state_json(backend: Backend, table: Table, seat: int | None, lang: str) -> State:
    summary = summary_json(table, seat, lang)
    for shown, presence in zip(summary["seats"], backend.presence.of_seats(table), strict=True):
        shown["away"], shown["can_stand_in"], shown["can_reinvite"], shown["preparing"], shown["failed"] = (
            presence
        )
    hand, finished = table.hand, table.last_hand
    moves: list[str] = []
    if hand is None:
        cards = _no_cards(table)
    elif seat is None or table.seats[seat].sits_out:
        cards = public_cards_json(hand.position)
    else:
        view = table.scoreboard.view(hand, seat)
        cards = cards_json(view)
        if table.turn == seat and not table.seats[seat].resigned:
            moves = (
                backend.workers.run_for_play(listed_moves, view) if is_crowded(view) else listed_moves(view)
            )
    result = result_json(finished, addressed_names(table, seat, lang), lang) if finished else None
    if result and (seat is None or table.is_sealed):
        result["shuffle"] = None  # It would tell of cards that were never played.
    return {
        **summary,
        **cards,
        "type": "state",
        "moves": moves,
        "hand_index": None if hand is None else finished.index if finished else table.hands_played,
        "history": backend.tables.history_writer(table).of(
            hand.history if hand else (), seat_names(table, lang), lang
        ),
        "notes": _notes(table, seat, lang),
        "result": result,
        "commitment": table.commitment,
        "next_commitment": table.next_commitment,
        "can_undo": seat is not None and playing.can_undo(table, seat),
        "can_resign": seat is not None and table.is_under_way and not table.seats[seat].is_borrowed,
        "play_version": table.play_version,
        "timed_out": table.timed_out,
        "stood_in": table.stood_in,
        "handovers": _handovers(table, lang),
        "watched": backend.presence.is_watched(table),
        "remarks": [{"version": r.version, "seat": r.seat, "phrase": r.phrase} for r in table.remarks],
        "can_speak": seat is not None and talk.may_speak(table),
    }


def _notes(table: Table, seat: int | None, lang: str) -> list[str]:
    def sides() -> list[str]:
        return side_names(table.terms.sides, addressed_names(table, seat, lang), lang)

    notes = []
    if table.scoreboard.is_cut_short:
        notes = notes_on_result(table.scoreboard, sides())
    elif table.hand and table.phase == "playing" and _is_special(table.hand.start, table.scoreboard):
        notes = notes_for_hand(score_at_deal(table.hand, table.scoreboard), sides())
    return [note.text(lang) for note in notes]


@lru_cache(4096)
def _is_special(start: Position, board: Scoreboard) -> bool:
    """Few hands have notes, and the answer holds for the whole hand."""
    return bool(notes_for_hand(score_at_deal(Hand(start), board), [""] * len(board.totals)))


def _handovers(table: Table, lang: str) -> list[HandoverJson]:
    return [
        {
            "seat": each.seat,
            "how": each.how,
            "hand_index": each.hand_index,
            "plays": each.plays,
            "text": each.describe(seat_names(table, lang)).text(lang),
        }
        for each in table.handovers
    ]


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
