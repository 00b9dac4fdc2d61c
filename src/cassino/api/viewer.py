"""From a token to what it may be shown: a seat's state, or a watcher's."""

from typing import Self

from cassino.api.desk import Desk
from cassino.api.shapes.state import State, state_json
from cassino.tables import tokens
from cassino.tables.table import Table


class Viewer:
    """One request's sight of a table. A watcher's `seat` is None."""

    def __init__(self, desk: Desk, table: Table, token: str) -> None:
        self._desk = desk
        self.token = token
        self.token_digest = tokens.digest(token)
        self.table = table
        self.seat = table.viewpoint_of(self.token_digest)

    @classmethod
    def by_token(cls, desk: Desk, table_id: str, token: str, fresh: bool = True) -> Self:
        table = desk.table(table_id, fresh)
        if not fresh and table.find_seat(tokens.digest(token)) is None:
            table = desk.table(table_id)
        return cls(desk, table, token)

    def mark_present(self) -> None:
        self._desk.mark_present(self.table, self.seat)

    def state(self, lang: str) -> State:
        self._desk.hear_presence(self.table)
        return state_json(self._desk, self.table, self.seat, lang)
