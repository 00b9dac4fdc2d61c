"""Watchers, and set phrases."""

from typing_extensions import TypedDict

from cassino.api.bodies import Body
from cassino.api.registry import operation
from cassino.api.seated import Seated
from cassino.api.shapes.state import State
from cassino.tables import talk, tokens, watching
from cassino.tables.table import Table


class WatchLink(TypedDict):
    token: str


class Saying(Body):
    phrase: talk.SetPhrase


@operation("POST", "/api/tables/{table_id}/watch-link")
def watch_link(seated: Seated) -> WatchLink:
    """A token that shows the table with no hands, and changes nothing."""

    def token(table: Table) -> str:
        return seated.secret_for(f"watch {table.withdrawals}")

    seated.change(lambda table, seat: watching.let_watch(table, seat, tokens.digest(token(table))))
    return {"token": token(seated.table)}


@operation("DELETE", "/api/tables/{table_id}/watch-link")
def withdraw_watch_links(seated: Seated, lang: str) -> State:
    """Host: end every watcher's token."""
    seated.change(watching.withdraw)
    return seated.state(lang)


@operation("POST", "/api/tables/{table_id}/say")
def say(body: Saying, seated: Seated, lang: str) -> State:
    """Say a set phrase to the table."""
    seated.change(lambda table, seat: talk.say(table, seat, body.phrase))
    return seated.state(lang)
