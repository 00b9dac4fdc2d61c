"""A table without its cards."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from cassino.api.shapes.cards import Sides
from cassino.api.shapes.rules import TableRules, rules_json
from cassino.api.shapes.scores import VerdictJson, verdict_json
from cassino.tables import handover, seating
from cassino.tables.names import seat_names
from cassino.tables.rated import is_rated
from cassino.tables.table import Phase, Start, Table


class SeatJson(TypedDict):
    """`local` marks the seats on the asker's device. Only a state has the fields from `away` on.

    `occupant`, in the waiting room, changes when someone else takes the seat. `reinvite` lists who has yet to
    agree to invite its person again, and is null until someone proposes that. `preparing` rises from 0
    to 1 while the seat's move waits for the computer to be compiled; `failed` says that it could not move.
    """

    kind: Literal["human", "computer", "open"]
    name: str
    level: str | None
    host: bool
    local: bool
    ready: bool
    stand_in: bool
    resigning: bool
    resigned: bool
    sits_out: bool
    occupant: str | None
    reinvite: Sequence[int] | None
    away: NotRequired[bool]
    can_stand_in: NotRequired[bool]
    can_reinvite: NotRequired[bool]
    preparing: NotRequired[float | None]
    failed: NotRequired[bool]


class TableClub(TypedDict):
    """While `sealed`, others are playing the same deals. `deadline` ends a tournament's round."""

    id: str
    sealed: bool
    deadline: float | None


class Summary(TypedDict):
    """A table without its cards. `version` rises with each change.

    At `updated`, play had stood still for `waited` seconds. `deadline` is when the move clock runs out.
    A `rated` game counts for the rating unless it is `aided` by a hint or an undo; given up, it always does.
    """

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
    rated: bool
    aided: bool
    changed_hands: bool
    rematch: str | None
    waiting_for: Sequence[int]
    pace: Literal["live", "slow"]
    clock: int | None
    days: int | None
    waited: float
    deadline: float | None
    watch_link: bool
    club: TableClub | None
    created: float
    updated: float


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
                "ready": each.is_ready,
                "stand_in": each.computer_plays and each.level is None and board.resigned is None,
                "resigning": each.resigning and table.phase != "over",
                "resigned": each.resigned,
                "sits_out": each.sits_out,
                "occupant": seating.occupant(each) if table.phase == "waiting" else None,
                "reinvite": handover.yet_to_agree(table, number)
                if each.reinvite and table.is_under_way
                else None,
            }
            for number, (each, name) in enumerate(zip(table.seats, seat_names(table, lang), strict=True))
        ],
        "rules": rules_json(terms.rules),
        "target": terms.target,
        "hands": terms.hands,
        "partnerships": terms.partnerships,
        "sides": sides,
        "side": None if seat is None else table.side_of(seat),
        "totals": board.totals,
        "pots": dict(board.pots),
        "winners": board.winners,
        "verdict": verdict_json(board.winning_verdict),
        "resigned": board.resigned,
        "hands_played": table.hands_played,
        "start": table.start,
        "hints": table.hints_allowed,
        "practice": table.practice,
        "undos": table.undos,
        "rated": is_rated(table),
        "aided": table.aided,
        "changed_hands": table.changed_hands,
        "rematch": table.rematch,
        "waiting_for": table.waiting_for,
        "pace": "slow" if table.pace.slow else "live",
        "clock": table.pace.clock,
        "days": table.pace.days,
        "waited": max(0, table.updated - table.waiting_since),
        "deadline": table.deadline,
        "club": _club(table),
        "watch_link": bool(table.watch_links),
        "created": table.created,
        "updated": table.updated,
    }


def _club(table: Table) -> TableClub | None:
    game = table.club
    return {"id": game.club, "sealed": game.is_sealed, "deadline": game.deadline} if game else None
