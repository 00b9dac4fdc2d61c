"""Hear of other nodes' changes through PostgreSQL's LISTEN."""

import threading
from collections.abc import Callable

from sqlalchemy import Engine

CHANNEL = "cassino_tables"
_RETRY_SECONDS = 1.0


class Listener(threading.Thread):
    """Calls `heard(table_id, version)` on its own thread.

    What is sent while it reconnects is lost. That only delays the news, since nodes also poll.
    """

    def __init__(self, engine: Engine, heard: Callable[[str, int], object]) -> None:
        super().__init__(name="listener", daemon=True)
        self._arguments = engine.dialect.create_connect_args(engine.url)[1]
        self._heard = heard
        self._stopping = threading.Event()

    def run(self) -> None:
        import psycopg

        while not self._stopping.is_set():
            try:
                with psycopg.connect(**self._arguments, autocommit=True) as connection:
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
