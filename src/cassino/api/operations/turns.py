"""What every turn asks for."""

from cassino.api.backend import Workers
from cassino.api.bodies import Body, Selection
from cassino.api.registry import operation
from cassino.api.seated import Seated
from cassino.api.shapes.options import OptionsJson, selection_json
from cassino.api.shapes.state import State
from cassino.api.shapes.views import is_crowded
from cassino.api.viewer import Viewer


class MoveSent(Body):
    move: str
    version: int


@operation("POST", "/api/tables/{table_id}/moves", fresh=False)  # The compare-and-swap spares a read.
def move(body: MoveSent, seated: Seated, lang: str) -> State:
    """Play a move. Sending it again changes nothing.

    200 once stored; 422 if illegal; 409 if stale or out of turn.
    """
    seated.move(body.move, body.version)
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/options")
def options(body: Selection, seated: Seated, workers: Workers, lang: str) -> OptionsJson:
    """What a selection can do."""
    view = seated.view()
    return (
        workers.run_for_play(selection_json, view, body, lang)
        if is_crowded(view)
        else selection_json(view, body, lang)
    )


@operation("GET", "/api/tables/{table_id}")
def state(viewer: Viewer, lang: str) -> State:
    """The table as you see it."""
    return viewer.state(lang)
