"""From a token to what it may be shown: a seat's state, or a watcher's."""

from typing import Self

from cassino.api.backend import Backend
from cassino.api.shapes.state import State, state_json
from cassino.tables import tokens
from cassino.tables.table import Table


class Viewer:
    """One request's sight of a table. A watcher's `seat` is None."""

    def __init__(self, backend: Backend, table: Table, token: str) -> None:
        self._backend = backend
        self.token = token
        self.token_digest = tokens.digest(token)
        self.table = table
        self.seat = table.viewpoint_of(self.token_digest)

    @classmethod
    def by_token(cls, backend: Backend, table_id: str, token: str, fresh: bool = True) -> Self:
        table = backend.tables.read(table_id, fresh)
        if not fresh and table.find_seat(tokens.digest(token)) is None:
            table = backend.tables.read(table_id)
        return cls(backend, table, token)

    def mark_present(self) -> None:
        self._backend.presence.mark(self.table, self.seat)

    def state(self, lang: str) -> State:
        self._backend.presence.refresh(self.table)
        return state_json(self._backend, self.table, self.seat, lang)
