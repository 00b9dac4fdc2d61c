"""The tables that the worker has read from the browser's database for one job."""

import json
from typing import Any

from cassino.api.local import MemoryStore
from cassino.tables.documents import HandRow, TableRow

KeptTable = dict[str, Any]  # as `web/store/tables.js` describes it


class HeldTables(MemoryStore):
    """Python cannot wait for the database, so this notes the tables that it lacked and those it changed."""

    def hold(self, tables: dict[str, KeptTable | None]) -> None:
        """Begins a job. None stands for a table that was looked for and is not there."""
        self._known = set(tables)
        self.wanted: list[str] = []
        self._read = {key: TableRow(**kept["row"]) for key, kept in tables.items() if kept}
        self._shared = {key for key, kept in tables.items() if kept and kept.get("shared")}
        self.table_rows = dict(self._read)
        self.hand_rows = {
            key: [HandRow(**hand) for hand in kept["hands"]] for key, kept in tables.items() if kept
        }

    def table(self, table_id: str) -> TableRow | None:
        if table_id not in self._known and table_id not in self.table_rows:
            self._known.add(table_id)
            self.wanted.append(table_id)
        return super().table(table_id)

    def written(self) -> list[KeptTable]:
        return [
            {
                "id": key,
                "row": row._asdict(),
                "hands": [hand._asdict() for hand in self.hands(key)],
                "shared": key in self._shared or _has_other_devices(row),
            }
            for key, row in self.table_rows.items()
            if row is not self._read.get(key)
        ]


def _has_other_devices(row: TableRow) -> bool:
    """Or a seat that is open to one. The creator's device is 0."""
    seats = json.loads(row.document)["seats"]
    return any(seat["device"] or not (seat["token"] or seat["level"]) for seat in seats)
