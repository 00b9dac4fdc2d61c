"""Links for watchers."""

from typing_extensions import TypedDict

from cassino.api.registry import operation
from cassino.api.seated import Seated
from cassino.api.shapes.state import State
from cassino.tables import tokens, watching
from cassino.tables.table import Table


class WatchLink(TypedDict):
    token: str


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
