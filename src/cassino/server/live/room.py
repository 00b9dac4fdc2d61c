"""A node's live copy of one table, and the sockets that follow it."""

import asyncio
import time
from collections import deque
from typing import NamedTuple

from cassino.api.shapes.history import HistoryWriter
from cassino.server.live.presence import Attendance
from cassino.tables.absence import SeatPresence
from cassino.tables.refusal import Refusal, Unavailable
from cassino.tables.table import Table

_BACKLOG = 16


class Shown(NamedTuple):
    """A seat's state, and what it was made from."""

    table: Table
    lang: str
    presence: tuple[tuple[SeatPresence, ...], bool]
    state: object


class Mailbox:
    """One socket's mailbox. A slow reader loses the oldest versions, and so holds nobody up."""

    def __init__(self, token_digest: str, table: Table) -> None:
        self.token_digest = token_digest
        self.unsent = deque([table], _BACKLOG)
        self.stirred = asyncio.Event()
        self.made: Shown | None = None  # For the answer to a request, so it need not be made again.
        self.ending: Refusal | None = None

    def end(self, reason: Refusal) -> None:
        self.ending = reason
        self.stirred.set()


class Room:
    def __init__(self, table: Table, attendance: Attendance) -> None:
        self.table = table
        self.attendance = attendance
        self.lock = asyncio.Lock()  # Spares needless retries; the compare-and-swap is what keeps order.
        self.failure: Unavailable | None = None  # The latest that storing a change met.
        self.mailboxes: list[Mailbox] = []
        self.history = HistoryWriter()
        self.used = time.monotonic()
        self._presence = attendance.at(table)

    def adopt(self, table: Table) -> None:
        """Publish a table that is known to be stored."""
        if table.version > self.table.version:
            self.table = table
            for mailbox in self.mailboxes:
                mailbox.unsent.append(table)
                mailbox.stirred.set()

    def announce_presence(self) -> None:
        presence = self.attendance.at(self.table)
        if presence != self._presence:
            self._presence = presence
            for mailbox in self.mailboxes:
                mailbox.stirred.set()
