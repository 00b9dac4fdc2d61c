"""All that an operation needs from where it runs: a server's node, or a browser's worker."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ParamSpec, Protocol, TypeVar

from cassino.api.shapes.history import HistoryWriter
from cassino.tables.documents import TableRow
from cassino.tables.table import Outcome, Table

P = ParamSpec("P")
T = TypeVar("T")
Change = Callable[[Table], Table | Outcome]


class Desk(Protocol):
    """Keeping tables is abstract. The rest is as it is for one person alone, and a server overrides it."""

    @abstractmethod
    def open(self, table: Table) -> None:
        """Store a new table."""

    @abstractmethod
    def table(self, table_id: str, fresh: bool = True) -> Table:
        """Raises `Missing`. Without `fresh` it may lag behind a change made elsewhere."""

    @abstractmethod
    def change(self, table_id: str, change: Change) -> Table:
        """Apply `change` to the newest table, and store the result. It may be called several times."""

    @abstractmethod
    def rows(self, table_ids: Sequence[str]) -> list[TableRow]:
        """Those of these tables that exist, unread."""

    @abstractmethod
    def hands(self, table_id: str, indexes: range) -> list[str]:
        """The documents of these finished hands, in order."""

    @abstractmethod
    def hand_at(self, table_id: str, version: int) -> str | None:
        """The document of the first hand to finish after the table was at `version`."""

    def think(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Do slow work that does not use the desk. A busy server refuses it."""
        return work(*args, **kwargs)

    def aside(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `think`, for work that must not be refused, such as the answer to a stored move."""
        return work(*args, **kwargs)

    def history_writer(self, table: Table) -> HistoryWriter:
        return HistoryWriter()

    def admit(self, token_digest: str) -> None:
        """Refuse a seat that asks too often."""
        return

    def mark_present(self, table: Table, seat: int | None) -> None:
        """Note that the seat's device, or with None a watcher, has just been heard from."""
        return

    def hear_presence(self, table: Table, *, surely: bool = False) -> None:
        """Learn who is present at other nodes. Unless `surely`, recent news will do, and so will none."""
        return

    def presence(self, table: Table) -> Sequence[tuple[bool, bool]]:
        """For each seat: whether it is away, and whether the others may act for it."""
        return [(False, False)] * len(table.seats)

    def is_watched(self, table: Table) -> bool:
        return False

    def check_health(self) -> None:
        """Raises `Unavailable` if tables cannot be kept just now."""
        return

    @property
    def version(self) -> str:
        return ""

    @property
    def share_url(self) -> str | None:
        return None

    @property
    def other_urls(self) -> Sequence[str]:
        return ()

    @property
    def limits(self) -> Mapping[str, int]:
        return {}
