"""From a token to what it may be shown: a seat's state, or a watcher's."""

from typing import Self

from cassino.api.backend import Backend
from cassino.api.shapes.state import State, state_json
from cassino.tables import absence, tokens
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
        viewer = cls(backend, table, token)
        viewer._note_visit()
        return viewer

    def mark_present(self) -> None:
        self._backend.presence.mark(self.table, self.seat)

    def state(self, lang: str) -> State:
        self._backend.presence.refresh(self.table)
        state = state_json(self._backend, self.table, self.seat, lang)
        self._backend.note_shown(self.token_digest, self.table, lang, state)
        return state

    def _note_visit(self) -> None:
        if self.seat is not None and absence.after_visit(self.table, self.seat) is not self.table:
            self.table = self._backend.tables.change(
                self.table.id, lambda table: absence.after_visit(table, table.seat_of(self.token_digest))
            )
