"""Finished deals on disk, one JSON line each under a header, so that a tournament can resume."""

import contextlib
import dataclasses
import json
import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from cassino.arena.bot_files import Digests
from cassino.arena.results.deal import DealResult, Forfeit, Timing
from cassino.core.errors import CassinoError
from cassino.core.files import read_text, write_text
from cassino.core.hand.shuffle import sha256
from cassino.i18n.text import printable

_FORMAT = {"format": "cassino-arena", "version": 2}
_SHOWN_IN_VERSION_1 = ("bots", "terms", "seed", "limits")
_LARGEST = 1_000_000_000  # bytes: some three million deals


class EarlierResults(CassinoError, UserWarning):
    """The results were not played by this version."""


class Journal:
    """`results` are the deals that the file already holds, and `files` what the bots loaded to play them.

    A file of anything else is refused untouched. One of version 1 `is_closed`: it does not say what its bots
    loaded, and an earlier release's referee played it, so it is read and never added to.
    """

    def __init__(
        self,
        path: Path,
        identity: dict[str, Any],
        fresh: bool,
        first_changed: Callable[[Digests], str | None],
    ) -> None:
        self._header = _FORMAT | identity
        self._temporary = path.is_dir()
        if self._temporary:
            path /= sha256(json.dumps(self._header))[:16] + ".jsonl"
        self._path, self.name = path, printable(str(path))
        self.results: list[DealResult] = []
        self.files: dict[str, str | None] = {}
        self.is_closed = False
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            return
        self._read(fresh)
        if self.files and (file := first_changed(self.files)):
            if not self._temporary:
                raise CassinoError("arena_journal.edited", path=self.name, file=printable(file))
            self.results, self.files = [], {}
        if not self.is_closed:
            # Written again, so that new lines never follow a torn one or differ in encoding.
            write_text(path, json.dumps(self._header) + "\n" + _lines(self.results, self.files))

    def add(self, results: Iterable[DealResult], files: Digests) -> None:
        with self._path.open("a", encoding="utf-8") as file:
            file.write(("" if file.tell() else json.dumps(self._header) + "\n") + _lines(results, files))

    def finish(self) -> None:
        if self._temporary:
            self._path.unlink(missing_ok=True)

    def _read(self, fresh: bool) -> None:
        text = read_text(self._path, _LARGEST) if self._path.is_file() else "?"
        lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
        if not lines:
            return
        found = None
        with contextlib.suppress(ValueError, RecursionError):
            found = json.loads(lines[0][1])
        if not isinstance(found, dict) or found.get("format") != _FORMAT["format"]:
            raise CassinoError("arena_journal.foreign", path=self.name)
        if fresh:
            return
        self.is_closed = found.get("version") == 1
        compared = _SHOWN_IN_VERSION_1 if self.is_closed else self._header
        if changed := [key for key in compared if found.get(key) != self._header[key]]:
            shown = dict.fromkeys("bots" if key == "contents" else key for key in changed)
            raise CassinoError("arena_journal.changed", path=self.name, changed=tuple(shown))
        for number, line in lines[1:]:
            try:
                if "files" in (data := json.loads(line)):
                    self.files.update(data["files"])
                else:
                    self.results.append(_result(data))
            except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
                if number != lines[-1][0]:  # Only the last can have been cut short by a crash.
                    raise CassinoError("arena_journal.damaged", path=self.name, line=number) from None


def _lines(results: Iterable[DealResult], files: Digests) -> str:
    entries = [*([{"files": files}] if files else []), *map(dataclasses.asdict, results)]
    return "".join(json.dumps(entry) + "\n" for entry in entries)


def _result(data: dict[str, Any]) -> DealResult:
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
    return DealResult((first, second), int(data["deal"]), points, hands, wins, losses, (own, other), forfeits)
