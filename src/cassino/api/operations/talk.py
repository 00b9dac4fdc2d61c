"""Set phrases."""

from cassino.api.bodies import Body
from cassino.api.registry import operation
from cassino.api.seated import Seated
from cassino.api.shapes.state import State
from cassino.tables import talk


class Saying(Body):
    phrase: talk.SetPhrase


@operation("POST", "/api/tables/{table_id}/say")
def say(body: Saying, seated: Seated, lang: str) -> State:
    """Say a set phrase. Three a minute; between partnerships only between hands."""
    seated.change(lambda table, seat: talk.say(table, seat, body.phrase))
    return seated.state(lang)
