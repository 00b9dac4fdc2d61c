"""Tables and finished hands as stored. A hand is its deal and its log, replayed by the referee."""

import json
from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from pydantic_core import to_json

from cassino.core.game.hand import Hand
from cassino.core.game.handovers import Handover
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.position import Position
from cassino.core.hand.shuffle import Shuffle
from cassino.tables.club_game import ClubGame
from cassino.tables.damage import reading
from cassino.tables.pace import Pace
from cassino.tables.refusal import Unavailable
from cassino.tables.table import FinishedHand, FormerHolder, Phase, Receipt, Remark, Seat, Table, Vote

FORMAT = 3
Document = dict[str, Any]


def _as_is(value: Any) -> Any:
    return value


def _each(kind: Callable[..., Any]) -> Callable[[Any], Any]:
    return lambda entries: tuple(kind(*entry) for entry in entries)


# A table's fields, each with its reader. One that a document lacks has its default.
_FIELDS: dict[str, Callable[[Any], Any]] = {
    "invite": _as_is,
    "next_secret": _as_is,
    "created": _as_is,
    "start": _as_is,
    "hints": _as_is,
    "practice": _as_is,
    "hinted": _as_is,
    "undos": _as_is,
    "rematch": _as_is,
    "previous": _as_is,
    "leavers": tuple,
    "pace": lambda pace: Pace(**pace),
    "play_version": _as_is,
    "waiting_since": _as_is,
    "timed_out": tuple,
    "stood_in": tuple,
    "handovers": _each(Handover),
    "more_invites": tuple,
    "watch_links": tuple,
    "withdrawals": _as_is,
    "remarks": _each(Remark),
    "numbers": tuple,
    "club": lambda club: club and ClubGame(*club),
}
_STEADY_FIELDS = [name for name in _FIELDS if name not in ("play_version", "waiting_since")]
_STEADY = attrgetter(*_STEADY_FIELDS, "scoreboard", "seats", "contributors")
_FIELDS_OF_SEAT = {"reinvite": _each(Vote), "former": _each(FormerHolder)}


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
    moving = {"play_version": table.play_version, "waiting_since": table.waiting_since}
    due = table.updated if table.computer_to_move else table.deadline
    document = _with_moves(table, _steady_text(table), moving)
    return TableRow(table.id, table.version, table.phase, table.updated, due, document)


def hand_row(table: Table) -> HandRow:
    """The hand that `table` has just finished."""
    document = _with_moves(table, _unclosed(table, {}), {})
    return HandRow(table.id, table.hands_played - 1, table.version, document)


def read_table(row: TableRow, *, for_summary: bool = False) -> Table:
    """A summary needs the hand only to tell whose turn it is, and replaying it is most of the cost."""
    with reading(row.id):
        return _read_table(row, for_summary)


def read_finished_hand(text: str, index: int, terms: Terms) -> FinishedHand:
    document = _read(text)
    hand = _read_hand(document["hand"], terms)
    after = Scoreboard.from_json(document | {"hands_played": index + 1}, terms)
    return FinishedHand(index, hand, tuple(document["contributors"]), after)


def read_totals(text: str) -> tuple[int, ...]:
    """The score after a finished hand."""
    return tuple(_read(text)["totals"])


def read_receipts(text: str) -> tuple[Receipt, ...]:
    return tuple(Receipt(*receipt) for receipt in _read(text)["receipts"])


def _read_table(row: TableRow, for_summary: bool) -> Table:
    document = _read(row.document)
    terms = Terms.from_json(document["terms"])
    if document["format"] < 3:
        document = _in_format_3(document, row, terms)
    hand = None if for_summary and row.phase != "playing" else document["hand"]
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
        **{name: read(document[name]) for name, read in _FIELDS.items() if name in document},
    )


def _in_format_3(document: Document, row: TableRow, terms: Terms) -> Document:
    """Formats 1 and 2 kept a resignation among three sides on its seat alone, and less about waiting."""
    seats = document["seats"]
    retired = [n for n, seat in enumerate(seats) if seat.get("resigned") and len(terms.sides) > 2]
    return document | {
        "retired": retired,
        "called_off": row.phase == "over" and not Scoreboard.from_json(document, terms).is_over,
        "play_version": row.version,
        "waiting_since": row.updated - document.get("waited", 0),
        # Their invitations were agreed to after seconds of absence, and must be agreed to again.
        "seats": [seat | {"reinvite": [], "seen": row.updated} for seat in seats],
    }


def _read_seat(data: Document) -> Seat:
    return Seat(**data | {name: read(data.get(name, ())) for name, read in _FIELDS_OF_SEAT.items()})


def _steady_text(table: Table) -> str:
    """All that a move leaves as it was, which is written anew only when it changes."""
    kept = _last_written(table.id)
    sources = _STEADY(table), table.hand and (table.hand.start, table.hand.shuffle)
    written_from, text = kept[0]
    if written_from != sources:
        fields = {name: getattr(table, name) for name in _STEADY_FIELDS}
        fields.update(terms=table.terms.to_json(), seats=[vars(seat) for seat in table.seats])
        text = _unclosed(table, fields)
        kept[0] = sources, text
    return text


@lru_cache(4096)
def _last_written(_table_id: str) -> list[tuple[object, str]]:
    return [(None, "")]


def _unclosed(table: Table, fields: Document) -> str:
    """The fields, the score and the deal, as JSON that stops where the hand's log belongs."""
    fields = {"format": FORMAT, "contributors": table.contributors, **table.scoreboard.to_json(), **fields}
    hand = table.hand
    if hand is None:
        return _text(fields | {"hand": None})[:-1]
    shuffle = hand.shuffle and hand.shuffle._asdict()
    return _text(fields | {"hand": {"start": hand.start.to_json(), "shuffle": shuffle}})[:-2]


def _with_moves(table: Table, unclosed: str, fields: Document) -> str:
    log = f',"log":{_text(table.hand.log)}}}' if table.hand else ""
    receipts = list(map(tuple, table.receipts))  # Plain tuples are written far faster than named ones.
    return f"{unclosed}{log},{_text(fields | {'receipts': receipts})[1:]}"


def _text(value: object) -> str:
    return to_json(value).decode()


def _read_hand(data: Document, terms: Terms) -> Hand:
    shuffle = data["shuffle"] and Shuffle(data["shuffle"]["secret"], tuple(data["shuffle"]["randomness"]))
    return Hand.replay(Position.from_json(data["start"], terms.rules), data["log"], shuffle)


def _read(text: str) -> Document:
    document: Document = json.loads(text)
    if document["format"] > FORMAT:
        raise Unavailable("storage_unavailable.newer")
    return document
