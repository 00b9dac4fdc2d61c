"""Finished deals on disk, one JSON line each under a header, so that a tournament can resume."""

import contextlib
import dataclasses
import json
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cassino.arena.results.outcome import DealOutcome, Forfeit, Timing
from cassino.core.errors import CassinoError
from cassino.core.files import read_text, write_text
from cassino.core.hand.shuffle import sha256
from cassino.i18n.text import printable

_FORMAT = {"format": "cassino-arena", "version": 1}
_LARGEST = 1_000_000_000  # bytes: some three million deals


class Journal:
    """`outcomes` are the deals that the file already holds. A file of anything else is refused untouched."""

    def __init__(self, path: Path, identity: dict[str, Any], fresh: bool) -> None:
        self._header = _FORMAT | identity
        self._temporary = path.is_dir()
        if self._temporary:
            path /= sha256(json.dumps(self._header))[:16] + ".jsonl"
        self._path = path
        self.outcomes: list[DealOutcome] = []
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            return
        self._read(fresh)
        # Written again, so that new lines never follow a torn one or differ in encoding.
        write_text(path, json.dumps(self._header) + "\n" + _lines(self.outcomes))

    def add(self, outcomes: Iterable[DealOutcome]) -> None:
        with self._path.open("a", encoding="utf-8") as file:
            file.write(("" if file.tell() else json.dumps(self._header) + "\n") + _lines(outcomes))

    def finish(self) -> None:
        if self._temporary:
            self._path.unlink(missing_ok=True)

    def _read(self, fresh: bool) -> None:
        shown = printable(str(self._path))
        text = read_text(self._path, _LARGEST) if self._path.is_file() else "?"
        lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
        if not lines:
            return
        found = None
        with contextlib.suppress(ValueError, RecursionError):
            found = json.loads(lines[0][1])
        if not isinstance(found, dict) or found.get("format") != _FORMAT["format"]:
            raise CassinoError("arena_journal.foreign", path=shown)
        if fresh:
            return
        if changed := tuple(key for key, value in self._header.items() if found.get(key) != value):
            raise CassinoError("arena_journal.changed", path=shown, changed=changed)
        for number, line in lines[1:]:
            try:
                self.outcomes.append(_outcome(json.loads(line)))
            except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
                if number != lines[-1][0]:  # Only the last can have been cut short by a crash.
                    raise CassinoError("arena_journal.damaged", path=shown, line=number) from None


def _lines(outcomes: Iterable[DealOutcome]) -> str:
    return "".join(json.dumps(dataclasses.asdict(outcome)) + "\n" for outcome in outcomes)


def _outcome(data: dict[str, Any]) -> DealOutcome:
    first, second = map(int, data["pair"])
    own, other = (
        Timing(int(t["moves"]), float(t["wall"]), t["cpu"] and float(t["cpu"]), float(t["longest"]))
        for t in data["times"]
    )
    hands, wins, losses = (int(data[name]) for name in ("hands", "wins", "losses"))
    points = float(data["points"])
    if hands < 2 or min(wins, losses, 2 - wins - losses) < 0 or not math.isfinite(points):
        raise ValueError("no deal ends so")
    forfeits = tuple(Forfeit(**forfeit) for forfeit in data["forfeits"])
    return DealOutcome(
        (first, second), int(data["deal"]), points, hands, wins, losses, (own, other), forfeits
    )
