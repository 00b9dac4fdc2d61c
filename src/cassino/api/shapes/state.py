"""A table as one seat is shown it."""

from functools import lru_cache
from typing import Any

from cassino.api.shapes.rules import rules_json
from cassino.core.hand.shuffle import Shuffle
from cassino.tables.names import seat_names
from cassino.tables.table import Table

_rules_json = lru_cache(256)(rules_json)


def next_commitment(table: Table) -> str:
    return Shuffle(table.next_secret).commitment


def summary_json(table: Table, seat: int | None, lang: str) -> dict[str, Any]:
    terms, sides = table.terms, table.terms.sides
    device = None if seat is None else table.seats[seat].device
    return {
        "id": table.id,
        "version": table.version,
        "phase": table.phase,
        "seat": seat,
        "turn": table.turn,
        "seats": [
            {
                "kind": each.kind,
                "name": name,
                "level": each.level,
                "host": each.host,
                "local": each.token is not None and each.device == device,
                "ready": each.ready or each.stand_in or each.level is not None,
                "stand_in": each.stand_in,
            }
            for each, name in zip(table.seats, seat_names(table, lang), strict=True)
        ],
        "rules": _rules_json(terms.rules),
        "target": terms.target,
        "hands": terms.hands,
        "partnerships": terms.partnerships,
        "sides": sides,
        "side": None if seat is None else seat % len(sides),
        "totals": table.totals,
        "winners": table.scoreboard.winners,
        "hands_played": table.hands_played,
        "start": table.start,
        "hints": table.hints_allowed,
        "practice": table.practice,
        "undos": table.undos,
        "rematch": table.rematch,
        "created": table.created,
        "updated": table.updated,
    }
