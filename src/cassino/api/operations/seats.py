"""The waiting room, and seats whose people are away."""

from typing_extensions import TypedDict

from cassino.api.bodies import Body, Name, Offer, level_named
from cassino.api.desk import Desk
from cassino.api.registry import operation
from cassino.api.seated import Seated
from cassino.api.shapes.state import State
from cassino.tables import seating, tokens
from cassino.tables.table import Table


class Assignment(Body):
    player: str


class Swap(Body):
    seats: tuple[int, int]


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


@operation("PUT", "/api/tables/{table_id}/seats/{number}")
def assign(number: int, body: Assignment, seated: Seated, lang: str) -> State:
    """Host: seat a computer, or open the seat with `"human"`."""
    level = level_named(body.player, people=("human",))
    seated.change(lambda table, seat: seating.assign(table, seat, number, level))
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/swap")
def swap(body: Swap, seated: Seated, lang: str) -> State:
    """Host: swap two seats, which chooses partners."""
    seated.change(lambda table, seat: seating.swap(table, seat, *body.seats))
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/start")
def start(body: Offer, seated: Seated, lang: str) -> State:
    """Host: deal the first hand."""
    seated.change(lambda table, seat: seating.start(table, seat, body.randomness))
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/leave")
def leave(seated: Seated) -> Nothing:
    """Give up your seat in the waiting room."""
    seated.change(seating.leave)
    return {}


@operation("PATCH", "/api/tables/{table_id}")
def adjust(body: Adjustment, seated: Seated, lang: str) -> State:
    """Change your name or, as host, the table's settings."""
    seated.change(lambda table, seat: seating.adjust(table, seat, body.name, body.hints, body.partnerships))
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/stand-in")
def stand_in(body: OneSeat, seated: Seated, desk: Desk, lang: str) -> State:
    """Let the computer play a seat."""

    def if_away(table: Table, seat: int) -> Table:
        long_away = [can_stand_in for _, can_stand_in in desk.presence(table)]
        return seating.stand_in(table, seat, body.seat, long_away)

    desk.hear_presence(seated.table, surely=True)
    seated.change(if_away)
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/take-back")
def take_back(seated: Seated, lang: str) -> State:
    """Play your seat yourself again."""
    seated.change(seating.take_back)
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/transfer")
def transfer(seated: Seated) -> TransferCode:
    """A code that moves your seat to another device."""
    code = tokens.new_token()
    seated.change(lambda table, seat: seating.offer_transfer(table, seat, tokens.digest(code)))
    return {"code": code, "expires_in": seating.TRANSFER_SECONDS}
