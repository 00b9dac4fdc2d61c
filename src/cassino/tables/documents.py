"""Tables and finished hands as stored. A hand is its deal and its log, replayed by the referee.

Each is written in the oldest format that can hold it, so that the most releases open it.
"""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic_core import to_json

from cassino.core.game.hand import Hand
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.position import Position
from cassino.core.hand.shuffle import Shuffle
from cassino.tables.damage import reading
from cassino.tables.refusal import Unavailable
from cassino.tables.table import FinishedHand, Phase, Receipt, Seat, Table

FIRST_FORMAT, FORMAT = 1, 2
_PLAIN = (
    "invite",
    "next_secret",
    "created",
    "start",
    "hints",
    "practice",
    "undos",
    "rematch",
)

# These stay the same from move to move.
_start_json = lru_cache(1024)(Position.to_json)
_terms_json = lru_cache(256)(Terms.to_json)


class TableRow(NamedTuple):
    id: str
    version: int
    phase: Phase
    updated: float
    computer_due: float | None
    document: str


class HandRow(NamedTuple):
    table_id: str
    hand_index: int
    last_version: int
    document: str


def table_row(table: Table) -> TableRow:
    document = {name: getattr(table, name) for name in _PLAIN}
    document.update(
        _play_json(table),
        hands_played=table.hands_played,
        terms=_terms_json(table.terms),
        seats=[vars(seat) for seat in table.seats],
    )
    due = table.updated if table.computer_to_move else None
    return TableRow(table.id, table.version, table.phase, table.updated, due, to_json(document).decode())


def hand_row(table: Table) -> HandRow:
    """The hand that `table` has just finished."""
    return HandRow(table.id, table.hands_played - 1, table.version, to_json(_play_json(table)).decode())


def read_table(row: TableRow, *, for_summary: bool = False) -> Table:
    """A summary needs the hand only to tell whose turn it is, and replaying it is most of the cost."""
    with reading(row.id):
        return _read_table(row, for_summary)


def _read_table(row: TableRow, for_summary: bool) -> Table:
    document = _read(row.document)
    hand = None if for_summary and row.phase != "playing" else document["hand"]
    terms = Terms.from_json(document["terms"])
    return Table(
        id=row.id,
        version=row.version,
        phase=row.phase,
        updated=row.updated,
        scoreboard=Scoreboard.from_json(document, terms),
        seats=tuple(Seat(**seat) for seat in document["seats"]),
        hand=_read_hand(hand, terms) if hand else None,
        contributors=tuple(document["contributors"]),
        receipts=tuple(Receipt(*receipt) for receipt in document["receipts"]),
        **{name: document[name] for name in _PLAIN},
    )


def read_finished_hand(text: str, index: int, terms: Terms) -> FinishedHand:
    document = _read(text)
    hand = _read_hand(document["hand"], terms)
    after = Scoreboard.from_json(document | {"hands_played": index + 1}, terms)
    return FinishedHand(index, hand, tuple(document["contributors"]), after)


def read_receipts(text: str) -> tuple[Receipt, ...]:
    return tuple(Receipt(*receipt) for receipt in _read(text)["receipts"])


def _play_json(table: Table) -> dict[str, Any]:
    score = table.scoreboard.to_json()
    del score["hands_played"]
    start = _start_json(table.hand.start) if table.hand else {}
    is_plain = score.keys() == {"totals"} and not start.keys() & {"covered", "score"}
    return {
        "format": FIRST_FORMAT if is_plain else FORMAT,
        "hand": table.hand and _hand_json(table.hand),
        "contributors": table.contributors,
        **score,
        "receipts": table.receipts,
    }


def _hand_json(hand: Hand) -> dict[str, Any]:
    shuffle = hand.shuffle and {"secret": hand.shuffle.secret, "randomness": hand.shuffle.randomness}
    return {"start": _start_json(hand.start), "log": hand.log, "shuffle": shuffle}


def _read_hand(data: dict[str, Any], terms: Terms) -> Hand:
    shuffle = data["shuffle"] and Shuffle(data["shuffle"]["secret"], tuple(data["shuffle"]["randomness"]))
    return Hand.replay(Position.from_json(data["start"], terms.rules), data["log"], shuffle)


def _read(text: str) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(text)
    if document["format"] > FORMAT:
        raise Unavailable("storage_unavailable.newer")
    return document
