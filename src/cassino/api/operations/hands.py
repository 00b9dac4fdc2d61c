"""From one hand to the next, and the hands that are finished."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from cassino.api.backend import Backend, Workers
from cassino.api.bodies import Body, Offer
from cassino.api.dispatch import TextFile
from cassino.api.registry import operation
from cassino.api.seated import Seated
from cassino.api.shapes.results import ReplayedHand, Result, replay_json, result_json
from cassino.api.shapes.state import State
from cassino.tables import handover, playing, rematch, resigning
from cassino.tables.refusal import Conflict, Missing


class AtVersion(Body):
    version: int


class Rematch(TypedDict):
    id: str


class Results(TypedDict):
    hands: Sequence[Result]


@operation("POST", "/api/tables/{table_id}/ready")
def ready(body: Offer, seated: Seated, lang: str) -> State:
    """Be ready for the next hand. It counts for every seat on the device, and is harmless in any phase."""
    seated.change(lambda table, seat: playing.ready(table, seat, body.randomness))
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/undo")
def undo(body: AtVersion, seated: Seated, lang: str) -> State:
    """Take back your last move against computers. The record shows it."""
    seated.change(lambda table, seat: playing.undo(table, seat, body.version))
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/resign")
def resign(seated: Seated, lang: str) -> State:
    """Give the game up. Partners must both ask, and with three or more sides the computer takes the seat."""
    seated.change(resigning.ask)
    return seated.state(lang)


@operation("DELETE", "/api/tables/{table_id}/resign")
def play_on(seated: Seated, lang: str) -> State:
    """Withdraw your request, or decline your partner's."""
    seated.change(resigning.play_on)
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/rematch")
def ask_for_rematch(body: Offer, seated: Seated, backend: Backend) -> Rematch:
    """Ask for a rematch, or join it.

    It has the same seats, rules and tokens, and starts when every person has asked.
    """
    tables = backend.tables
    try:
        if seated.table.rematch and rematch.is_withdrawn(offered := tables.read(seated.table.rematch)):
            seated.change(lambda table, _: rematch.forget(table, offered))
        seated.change(lambda table, _: rematch.ask(table))
        seat = seated.table.seats[seated.seat]
        # A seat that moved while the rematch could not be reached moves there now.
        joined = tables.change(
            str(seated.table.rematch),
            lambda table: rematch.accept(handover.follow(table, seat, frozenset()), seat, body.randomness),
        )
    except Missing:
        # That would tell the client that it has lost this table, when it has lost only the next.
        raise Conflict("no_rematch.gone") from None
    Seated(backend, joined, seated.token).mark_present()
    return {"id": joined.id}


@operation("GET", "/api/tables/{table_id}/hands")
def hands(seated: Seated, workers: Workers, lang: str) -> Results:
    """The finished hands' results."""
    names, finished = seated.names(lang), seated.finished_hands()
    return {"hands": workers.run_unless_busy(lambda: [result_json(each, names, lang) for each in finished])}


@operation("GET", "/api/tables/{table_id}/hands/{index}")
def hand(index: int, seated: Seated, lang: str) -> ReplayedHand:
    """A finished hand, with every card open.

    Its `positions` are those before each entry of `history`, and after the last.
    """
    return replay_json(seated.finished_hand(index), seated.names(lang), lang)


@operation("GET", "/api/tables/{table_id}/record")
def record(seated: Seated, workers: Workers, lang: str) -> TextFile:
    """The record of the finished hands. 409 if there are none."""
    return TextFile(f"cassino-{seated.table.id}.txt", workers.run_unless_busy(str, seated.record(lang)))
