"""The waiting room, and seats whose people are away."""

from collections.abc import Sequence
from contextlib import suppress

from typing_extensions import TypedDict

from cassino.api.backend import Presence, Tables
from cassino.api.bodies import Body, Name, Offer, level_named
from cassino.api.registry import operation
from cassino.api.seated import Seated
from cassino.api.shapes.state import State
from cassino.tables import absence, handover, rematch, seating, tokens
from cassino.tables.refusal import Missing
from cassino.tables.table import Table


class Assignment(Body):
    player: str
    was: str | None = None


class Swap(Body):
    seats: tuple[int, int]
    was: tuple[str, str] | None = None


class Adjustment(Body):
    name: Name | None = None
    hints: bool | None = None
    partnerships: bool | None = None


class OneSeat(Body):
    seat: int


class Nothing(TypedDict):
    pass


class TransferCode(TypedDict):
    code: str
    expires_in: int


class Invitation(TypedDict):
    invite: str


class Reinvitation(TypedDict):
    """`code` claims the seat once nobody is `yet_to_agree`."""

    code: str
    yet_to_agree: Sequence[int]


@operation("PUT", "/api/tables/{table_id}/seats/{number}")
def assign(number: int, body: Assignment, seated: Seated, presence: Presence, lang: str) -> State:
    """Host: seat a computer, or open the seat with `"human"`.

    Whoever sat there loses it. 409 unless `was` is its `occupant`.
    """
    level = level_named(body.player, people=("human",))
    presence.refresh(seated.table)
    seated.change(
        lambda table, seat: seating.assign(
            table, seat, number, level, body.was, _is_host_away(presence, table)
        )
    )
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/swap")
def swap(body: Swap, seated: Seated, lang: str) -> State:
    """Host: swap two seats, which chooses partners."""
    seated.change(lambda table, seat: seating.swap(table, seat, body.seats, body.was))
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/start")
def start(body: Offer, seated: Seated, presence: Presence, lang: str) -> State:
    """Host: deal the first hand."""
    presence.refresh(seated.table)
    seated.change(
        lambda table, seat: seating.start(table, seat, body.randomness, _is_host_away(presence, table))
    )
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/leave")
def leave(seated: Seated, tables: Tables) -> Nothing:
    """Give up your seat in the waiting room. A rematch that nobody else has accepted is withdrawn."""
    seated.change(rematch.leave)
    if (left := seated.table).previous and rematch.is_withdrawn(left):
        with suppress(Missing):
            tables.change(left.previous, lambda table: rematch.forget(table, left))
    return {}


@operation("POST", "/api/tables/{table_id}/invite")
def invite(seated: Seated) -> Invitation:
    """An invitation, for a device that has none."""
    secret = seated.secret_for("invite")
    seated.change(lambda table, _: seating.add_invite(table, tokens.digest(secret)))
    return {"invite": secret}


@operation("PATCH", "/api/tables/{table_id}")
def adjust(body: Adjustment, seated: Seated, lang: str) -> State:
    """Change your name or, as host, the table's settings. `partnerships` only while waiting."""
    seated.change(lambda table, seat: seating.adjust(table, seat, body.name, body.hints, body.partnerships))
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/stand-in")
def stand_in(body: OneSeat, seated: Seated, presence: Presence, lang: str) -> State:
    """Let the computer play a seat.

    One whose `can_stand_in` is true, or your own while another person plays on.
    """

    def if_away(table: Table, seat: int) -> Table:
        return absence.stand_in(table, seat, body.seat, presence.of_seats(table))

    presence.refresh(seated.table, surely=True)
    seated.change(if_away)
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/take-back")
def take_back(seated: Seated, lang: str) -> State:
    """Play your seat yourself again. A move or `ready` does the same."""
    seated.change(Table.attended)
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/transfer")
def transfer(seated: Seated) -> TransferCode:
    """A code that moves your seat.

    It is good for one `claim`, which ends the old token, here and at any rematch.
    """
    code = tokens.new_token()
    seated.change(lambda table, seat: handover.offer_transfer(table, seat, tokens.digest(code)))
    return {"code": code, "expires_in": handover.TRANSFER_SECONDS}


@operation("POST", "/api/tables/{table_id}/reinvite")
def reinvite(body: OneSeat, seated: Seated, presence: Presence) -> Reinvitation:
    """Agree to invite again a seat whose `can_reinvite` is true.

    The code serves for `claim` once all have.
    """
    code = seated.secret_for(f"reinvite {handover.holder_of(seated.table, body.seat)}")

    def agree(table: Table, seat: int) -> Table:
        is_long_gone = presence.of_seats(table)[body.seat].can_reinvite
        return handover.agree_to_reinvite(table, seat, body.seat, tokens.digest(code), is_long_gone)

    presence.refresh(seated.table, surely=True)
    seated.change(agree)
    return {"code": code, "yet_to_agree": handover.yet_to_agree(seated.table, body.seat)}


def _is_host_away(presence: Presence, table: Table) -> bool:
    seats = zip(table.seats, presence.of_seats(table), strict=True)
    return table.phase == "waiting" and any(seat.host and shown.can_stand_in for seat, shown in seats)
