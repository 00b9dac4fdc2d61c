"""The host's part: answering guests' requests, and saying what each reader is to be sent."""

import json
from collections.abc import Mapping
from typing import Any

from cassino.api.dispatch import refusing
from cassino.api.local import LocalApi
from cassino.api.registry import find
from cassino.api.viewer import Viewer
from cassino.core.errors import CassinoError
from cassino.device.relay.sight import public_json, shown_json
from cassino.i18n.phrases import choose_language
from cassino.tables import tokens
from cassino.tables.refusal import Missing
from cassino.tables.table import Table

_LONGEST_ANSWER = 400
_FROM_A_VIEW = ("/options", "/lines", "/second-look")


def takes(request: Mapping[str, Any]) -> bool:
    """A guest's own device reads, and does the slow work."""
    try:
        operation, _ = find(request["method"], request["path"])
    except CassinoError:
        return False
    return operation.method != "GET" and not operation.heavy and not operation.path.endswith(_FROM_A_VIEW)


def serve(api: LocalApi, request: Mapping[str, Any]) -> dict[str, Any] | None:
    """The answer to a guest's request, or None where the next sight says it all."""
    if not takes(request):
        reply = refusing(Missing("not_found"), choose_language(request["lang"]))
    elif (reply := api.request(**request)).status < 300 and json.loads(reply.text).get("type") == "state":
        return None
    return {"status": reply.status, "text": reply.text if len(reply.text) <= _LONGEST_ANSWER else "{}"}


def news(api: LocalApi, table_id: str, guests: Mapping[str, Mapping[str, Any]]) -> dict[str, Any] | None:
    """`guests` have `tokens`, and the first finished hand that each `lacks`. None if the table is gone."""
    try:
        table = api.tables.read(table_id)
    except Missing:
        return None
    cards = {key: held for key, guest in guests.items() if (held := _cards(api, table, guest["tokens"]))}
    lacking = {
        key: guests[key]["lacks"] for key in cards if guests[key]["lacks"] in range(table.hands_played)
    }
    return {
        "version": table.version,
        "is_over": table.phase == "over",
        "is_empty": not any(table.people()),
        "rematch": table.rematch,
        "public": public_json(table),
        "shown": shown_json(table),
        "cards": cards,
        "hands": {key: _finished_hand(api, table, index) for key, index in lacking.items()},
        "invites": [table.invite, *table.more_invites] if table.phase == "waiting" else [],
        "watch_links": table.watch_links,
    }


def _cards(api: LocalApi, table: Table, held: list[str]) -> dict[int, list[str]]:
    """By seat, the hand that each token's state shows."""
    seats = {table.find_seat(tokens.digest(token)): token for token in held}
    return {
        seat: list(Viewer(api, table, token).state("en")["hand"])
        for seat, token in seats.items()
        if seat is not None
    }


def _finished_hand(api: LocalApi, table: Table, index: int) -> dict[str, Any]:
    (document,) = api.tables.hands(table.id, range(index, index + 1))
    return {"index": index, "document": json.loads(document) | {"receipts": []}}
