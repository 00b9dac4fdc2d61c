"""Tables and finished hands as stored. A hand is its deal and its log, replayed by the referee.

Each is written in the oldest format that can hold it, so that the most releases open it.
"""

import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic_core import to_json

from cassino.core.game.hand import Hand
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.position import Position
from cassino.core.hand.shuffle import Shuffle
from cassino.tables.damage import reading
from cassino.tables.pace import Pace
from cassino.tables.refusal import Unavailable
from cassino.tables.table import FinishedHand, Phase, Receipt, Remark, Seat, Table, Vote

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

# The fields that came with format 2, each with its reader. They are written only where they are in use.
_LATER: dict[str, Callable[[Any], Any]] = {
    "pace": lambda pace: Pace(**pace),
    "waited": float,
    "timed_out": tuple,
    "more_invites": tuple,
    "watch_links": tuple,
    "withdrawals": int,
    "remarks": lambda remarks: tuple(Remark(*remark) for remark in remarks),
    "numbers": tuple,
}
_LATER_OF_SEAT = ("resigning", "resigned", "reinvite", "sits_out")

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
        seats=[_seat_json(seat) for seat in table.seats],
    )
    later = _in_use(table, _LATER)
    if later or any(_in_use(seat, _LATER_OF_SEAT) for seat in table.seats):
        document.update(later, format=FORMAT)
    due = table.updated if table.computer_to_move else table.deadline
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
        seats=tuple(_read_seat(seat) for seat in document["seats"]),
        hand=_read_hand(hand, terms) if hand else None,
        contributors=tuple(document["contributors"]),
        receipts=tuple(Receipt(*receipt) for receipt in document["receipts"]),
        **{name: document[name] for name in _PLAIN},
        **{name: read(document[name]) for name, read in _LATER.items() if name in document},
    )


def read_finished_hand(text: str, index: int, terms: Terms) -> FinishedHand:
    document = _read(text)
    hand = _read_hand(document["hand"], terms)
    after = Scoreboard.from_json(document | {"hands_played": index + 1}, terms)
    return FinishedHand(index, hand, tuple(document["contributors"]), after)


def read_receipts(text: str) -> tuple[Receipt, ...]:
    return tuple(Receipt(*receipt) for receipt in _read(text)["receipts"])


def _in_use(item: Table | Seat, names: Iterable[str]) -> dict[str, Any]:
    """Those of these fields that differ from their defaults."""
    return {name: value for name in names if (value := getattr(item, name)) != getattr(type(item), name)}


def _seat_json(seat: Seat) -> dict[str, Any]:
    first = {name: value for name, value in vars(seat).items() if name not in _LATER_OF_SEAT}
    return first | _in_use(seat, _LATER_OF_SEAT)


def _read_seat(data: dict[str, Any]) -> Seat:
    votes = tuple(Vote(*vote) for vote in data.pop("reinvite", ()))
    return Seat(**data, reinvite=votes)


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
