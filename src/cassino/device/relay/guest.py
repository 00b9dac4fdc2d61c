"""A guest's part: the same API, over a copy of the table. What would change it goes to the host."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from pydantic import TypeAdapter

from cassino.api.backend import Backend, Change
from cassino.api.bodies import Name, level_named
from cassino.api.dispatch import Reply, Request, dispatch, encode
from cassino.api.errors import ErrorAnswer
from cassino.api.registry import find
from cassino.api.shapes.history import HistoryWriter
from cassino.api.shapes.state import State, state_json
from cassino.device.relay import host
from cassino.device.relay.sight import SeenTable, Sight, seen_table
from cassino.i18n.phrases import choose_language
from cassino.tables import documents, tokens
from cassino.tables.documents import TableRow
from cassino.tables.refusal import Conflict, Missing
from cassino.tables.table import Outcome, Table

log = logging.getLogger("cassino.device")

_writer = lru_cache(4)(lambda _table_id: HistoryWriter())


class _Copy:
    """A change shows in the seats and the cards, at the same version. Only the host ends a phase."""

    def __init__(self, table: Table, hands: Sequence[str | None] = ()) -> None:
        self._table, self._hands = table, hands
        self.was_asked_to_change = False

    def open(self, table: Table) -> None:
        raise Missing("not_found")

    def read(self, table_id: str, fresh: bool = True) -> Table:
        if table_id != self._table.id:
            raise Missing("no_table")
        return self._table

    def change(self, table_id: str, change: Change) -> Table:
        before = self.read(table_id)
        result = change(before)
        self.was_asked_to_change = True
        after = result.table if isinstance(result, Outcome) else result
        if after.phase == before.phase:
            self._table = replace(before, seats=after.seats, hand=after.hand)
        return self._table

    def rows(self, table_ids: Sequence[str]) -> list[TableRow]:
        return []

    def hands(self, table_id: str, indexes: range) -> list[str]:
        found = list(filter(None, self._hands[indexes.start : indexes.stop]))
        if len(found) < len(indexes):
            raise Conflict("hands_not_here")
        return found

    def hand_at(self, table_id: str, version: int) -> str | None:
        return None

    def history_writer(self, table: Table) -> HistoryWriter:
        return _writer(table.id)


class _GuestApi(Backend):
    def __init__(self, copy: _Copy) -> None:
        self.tables = copy

    def request(self, method: str, path: str, body: str | None, token: str | None, lang: str) -> Reply:
        return dispatch(self, Request(method, path, body, token or "", choose_language(lang)))


def answer(
    sight: Sight, hands: Sequence[str | None], sent: Sequence[Mapping[str, Any]], request: Mapping[str, Any]
) -> dict[str, Any]:
    """The reply as things will stand once the requests already `sent` are done, and if it is `for_host`."""
    copy = _Copy(_table(sight), hands)
    api = _GuestApi(copy)
    for earlier in sent:
        api.request(**earlier)
    copy.was_asked_to_change = False
    reply = api.request(**request)
    return {
        "reply": {"status": reply.status, "type": reply.media_type, "text": reply.text},
        "for_host": copy.was_asked_to_change and host.takes(request),
    }


def accept(table_id: str, sight: Sight) -> dict[str, Any] | None:
    """What the page needs to know of a sight, if each state that it gives has the API's shape."""
    try:
        table = _table(sight)
        _check(table, table_id)
        finished = table.last_hand if sight.get("shown") else None
        return {
            "is_over": table.phase == "over",
            "rematch": table.rematch,
            "next_commitment": table.next_commitment,
            "hands_played": table.hands_played,
            "finished": finished and documents.hand_row(table).document,
        }
    except Exception as error:  # Whatever nonsense runs into, it changes nothing.
        log.warning("The host's letter was not accepted: %r", error)
        return None


def accept_hand(sight: Sight, index: int, document: object) -> str | None:
    """An earlier hand's document, if the referee can replay it to its end."""
    text = json.dumps(document)
    try:
        hand = documents.read_finished_hand(text, index, _table(sight).terms).hand
    except Exception as error:
        log.warning("The host's hand was not accepted: %r", error)
        return None
    return text if hand.position.is_over else None


def accept_answer(request: Mapping[str, Any], status: int, text: str) -> str | None:
    """The host's answer to a request, with nothing but the fields of its shape."""
    operation, _ = find(request["method"], request["path"])
    try:
        checked = _shape(operation.answer if status < 300 else ErrorAnswer).validate_json(text, strict=True)
    except ValueError:
        return None
    return encode(checked) if tokens.could_be_id(checked.get("id", "none")) else None


def _table(sight: Sight) -> SeenTable:
    return _read(json.dumps(sight))


@lru_cache(4)
def _read(sight_json: str) -> SeenTable:
    return seen_table(json.loads(sight_json))


def _check(table: SeenTable, table_id: str) -> None:
    players = range(table.terms.players)
    sound = [
        table.id == table_id,
        table.rematch is None or tokens.could_be_id(table.rematch),
        len(table.seats) == len(players),
        len(table.scoreboard.totals) == len(table.terms.sides),
        table.hands_played >= (table.last_hand is not None),
        (table.hand is None) == (table.phase == "waiting"),
        table.hand is None or table.hand.start.sides == table.terms.sides,
        table.phase != ("playing" if table.last_hand else "scored"),
        table.deadline is None and not table.timed_out,
        all(remark.seat in players for remark in table.remarks),
        all(_shape(Name).validate_python(seat.name) == seat.name for seat in table.seats),
        all(seat.level is None or level_named(seat.level) for seat in table.seats),
    ]
    if not all(sound):
        raise ValueError(f"check {sound.index(False)} fails")
    api = _GuestApi(_Copy(table))
    for seat in table.own_seats or (None,):
        _shape(State).validate_json(encode(state_json(api, table, seat, "en")), strict=True)


@cache
def _shape(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
