"""All that an operation needs from where it runs: a server's node, or a browser's worker.

Only `Tables` is abstract. The others are as they are for one person alone, and a server overrides them.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ParamSpec, Protocol, TypeVar

from cassino.api.shapes.history import HistoryWriter
from cassino.tables.absence import SeatPresence
from cassino.tables.documents import TableRow
from cassino.tables.table import Outcome, Table

P = ParamSpec("P")
T = TypeVar("T")
Change = Callable[[Table], Table | Outcome]


class Tables(Protocol):
    """Keeps tables."""

    def open(self, table: Table) -> None:
        """Store a new table."""

    def read(self, table_id: str, fresh: bool = True) -> Table:
        """Raises `Missing`. Without `fresh` it may lag behind a change made elsewhere."""

    def change(self, table_id: str, change: Change) -> Table:
        """Apply `change` to the newest table, and store the result. It may be called several times."""

    def rows(self, table_ids: Sequence[str]) -> list[TableRow]:
        """Those of these tables that exist, unread."""

    def hands(self, table_id: str, indexes: range) -> list[str]:
        """The documents of these finished hands, in order."""

    def hand_at(self, table_id: str, version: int) -> str | None:
        """The document of the first hand to finish after the table was at `version`."""

    def history_writer(self, table: Table) -> HistoryWriter: ...


class Workers:
    """Runs slow work, which must not itself use the backend."""

    def run_unless_busy(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return work(*args, **kwargs)

    def run_for_play(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """For work that must not be refused, such as the answer to a stored move."""
        return work(*args, **kwargs)

    def run_apart(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """For work on what anyone may send. A server pickles it, for a process that it can end."""
        return work(*args, **kwargs)

    def give_way(self) -> None:
        """Between short steps of work: let other requests be answered, and stop if the asker has gone."""


class Presence:
    """Knows who is at a table."""

    def mark(self, table: Table, seat: int | None) -> None:
        """Note that the seat's device, or with None a watcher, has just been heard from."""

    def refresh(self, table: Table, *, surely: bool = False) -> None:
        """Learn who is present at other nodes. Unless `surely`, recent news will do, and so will none."""

    def of_seats(self, table: Table) -> Sequence[SeatPresence]:
        return [SeatPresence()] * len(table.seats)

    def is_watched(self, table: Table) -> bool:
        return False


@dataclass(frozen=True)
class About:
    """What a server says of itself."""

    version: str = ""
    share_url: str | None = None
    other_urls: Sequence[str] = ()
    limits: Mapping[str, int] = field(default_factory=dict)


class Backend:
    """An operation that names one of these attributes as a parameter is handed it."""

    tables: Tables
    workers = Workers()
    presence = Presence()
    about = About()

    def admit(self, token_digest: str) -> None:
        """Refuse a seat that asks too often."""

    def note_shown(self, token_digest: str, table: Table, lang: str, state: object) -> None:
        """This state was made for an answer, and will do for the same token's sockets."""

    def check_health(self) -> None:
        """Raises `Unavailable` if play cannot go on just now."""
