"""Hear of other nodes' changes through PostgreSQL's LISTEN."""

import threading
from collections.abc import Callable

from sqlalchemy import Engine

CHANNEL = "cassino_tables"
DELETED = 0  # In place of a version.
_RETRY_SECONDS = 1.0


class Listener(threading.Thread):
    """Calls `heard(table_id, version)` on its own thread.

    What is sent while it reconnects is lost. That only delays the news, since nodes also poll.
    Behind a pooler it stops, since a `LISTEN` would stay on a session that others are then given.
    """

    def __init__(self, engine: Engine, heard: Callable[[str, int], object]) -> None:
        super().__init__(name="listener", daemon=True)
        self._arguments = engine.dialect.create_connect_args(engine.url)[1]
        self._heard = heard
        self._stopping = threading.Event()
        self.is_behind_pooler = False

    def run(self) -> None:
        import psycopg

        while not self._stopping.is_set():
            try:
                with psycopg.connect(**self._arguments, autocommit=True) as connection:
                    # A pooler greets its clients with a process id of its own making.
                    real = connection.execute("SELECT pg_backend_pid()").fetchone()
                    self.is_behind_pooler = real != (connection.info.backend_pid,)
                    if self.is_behind_pooler:
                        return
                    connection.execute(f"LISTEN {CHANNEL}")
                    for notice in connection.notifies():
                        if self._stopping.is_set():
                            return
                        table_id, _, version = notice.payload.partition(" ")
                        if version.isdecimal():
                            self._heard(table_id, int(version))
            except psycopg.Error:
                self._stopping.wait(_RETRY_SECONDS)

    def stop(self) -> None:
        self._stopping.set()
