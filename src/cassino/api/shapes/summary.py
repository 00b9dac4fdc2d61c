"""A table without its cards."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from cassino.api.shapes.cards import Sides
from cassino.api.shapes.rules import TableRules, rules_json
from cassino.api.shapes.scores import VerdictJson, verdict_json
from cassino.core.hand.shuffle import Shuffle
from cassino.tables.names import seat_names
from cassino.tables.table import Phase, Start, Table


class SeatJson(TypedDict):
    """`local` marks the seats on the asker's device. Only a state says who is `away`."""

    kind: Literal["human", "computer", "open"]
    name: str
    level: str | None
    host: bool
    local: bool
    ready: bool
    stand_in: bool
    away: NotRequired[bool]
    can_stand_in: NotRequired[bool]


class Summary(TypedDict):
    """A table without its cards. `version` rises with each change."""

    id: str
    version: int
    phase: Phase
    seat: int | None
    turn: int | None
    seats: Sequence[SeatJson]
    rules: TableRules
    target: int | None
    hands: int | None
    partnerships: bool
    sides: Sides
    side: int | None
    totals: Sequence[int]
    pots: Mapping[str, int]
    winners: Sequence[int]
    verdict: VerdictJson | None
    resigned: int | None
    hands_played: int
    start: Start
    hints: bool
    practice: bool
    undos: int
    rematch: str | None
    created: float
    updated: float


def next_commitment(table: Table) -> str:
    return Shuffle(table.next_secret).commitment


def summary_json(table: Table, seat: int | None, lang: str) -> Summary:
    terms, sides, board = table.terms, table.terms.sides, table.scoreboard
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
        "rules": rules_json(terms.rules),
        "target": terms.target,
        "hands": terms.hands,
        "partnerships": terms.partnerships,
        "sides": sides,
        "side": None if seat is None else seat % len(sides),
        "totals": board.totals,
        "pots": dict(board.pots),
        "winners": board.winners,
        "verdict": verdict_json(board.verdict),
        "resigned": board.resigned,
        "hands_played": table.hands_played,
        "start": table.start,
        "hints": table.hints_allowed,
        "practice": table.practice,
        "undos": table.undos,
        "rematch": table.rematch,
        "created": table.created,
        "updated": table.updated,
    }
