"""Outside bots: the arena's side of the JSON-lines protocol, and their processes between games."""

import contextlib
import dataclasses
import itertools
import json
import sys
import threading
import time
from collections import defaultdict
from typing import Any

from cassino.arena.bot_files import BotFiles
from cassino.arena.players.child import Child
from cassino.arena.players.entrant import Entrant
from cassino.arena.players.loading import MissingBot
from cassino.arena.players.player import command_of
from cassino.arena.results.deal import Timing
from cassino.arena.settings import Settings
from cassino.core.errors import CassinoError
from cassino.core.hand.history import Play
from cassino.core.hand.view import View
from cassino.i18n.phrases import Phrase
from cassino.i18n.text import printable

PROTOCOL = 1
MOVES_LISTED = 500
_QUOTE_LIMIT = 240
_IDLE_SECONDS = 30
_HOST = (sys.executable, "-P", "-c", "from cassino.arena.players.host import serve; serve()")
# A fixed hash seed keeps a bot that loops over a set of cards reproducible.
_HOST_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace"}
_LONGEST_HOST_ANSWER = 1 << 24  # It lists every file of the libraries that a bot imports.


class BotFault(Exception):
    """What a bot did that forfeits the game."""

    def __init__(self, code: str, phrase: Phrase) -> None:
        super().__init__(code)
        self.code, self.phrase = code, phrase


class _Bench:
    """Processes waiting for their next game, kept because a bot may take seconds to load."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: defaultdict[str, list[Child]] = defaultdict(list)
        self._timer: threading.Timer | None = None
        self.never_started: set[str] = set()

    def take(self, key: str) -> Child | None:
        with self._lock:
            return self._idle[key].pop() if self._idle[key] else None

    def give_back(self, key: str, child: Child) -> None:
        with self._lock:
            self._idle[key].append(child)
            # A cluster's worker is never told that a tournament has ended.
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(_IDLE_SECONDS, self.dismiss)
            self._timer.daemon = True
            self._timer.start()

    def dismiss(self) -> None:
        with self._lock:
            children = list(itertools.chain(*self._idle.values()))
            self._idle.clear()
        for child in children:
            child.stop(gently=True)


bench = _Bench()


class OutsideSeat:
    """One seat of one game, played by a process that no other seat of that game shares."""

    def __init__(self, entrant: Entrant, settings: Settings, files: BotFiles) -> None:
        self._entrant, self._settings, self._files = entrant, settings, files
        self._child: Child | None = None
        self._told: tuple[Play, ...] = ()

    def begin(self, seat: int, seed: int) -> None:
        entrant, settings = self._entrant, self._settings
        late = Phrase("arena.fault.start", seconds=f"{settings.start_limit:g}")
        if entrant.key in bench.never_started:
            raise BotFault("timeout", late)
        message = {"type": "game", "protocol": PROTOCOL, "seat": seat, "seed": seed}
        message |= {"move_limit": settings.move_limit, **entrant.budget}
        if entrant.kind == "class":
            message |= {
                "source": entrant.source,
                "budget": entrant.budget,
                "import_path": settings.import_path,
            }
        rested = bench.take(entrant.key)
        self._child = rested or self._start()
        try:
            answer = self._ask(message, settings.start_limit, late)
        except BotFault as fault:
            if fault.code == "timeout" and not rested:
                bench.never_started.add(entrant.key)
            raise
        if entrant.kind == "class" and "missing" in answer:
            raise MissingBot.of(entrant.source["name"], answer["missing"])

    def choose(self, view: View) -> tuple[str, Timing]:
        message = {"type": "turn"} | self._question(view)
        limit = self._settings.move_limit
        started = time.perf_counter()
        answer = self._ask(message, limit, Phrase("arena.fault.slow", seconds=f"{limit:g}"))
        wall = answer["wall"] if self._entrant.kind == "class" else time.perf_counter() - started
        if not isinstance(answer.get("move"), str):
            raise BotFault("protocol", Phrase("arena.fault.no_move", line=excerpt(json.dumps(answer))))
        cpu = answer.get("cpu")
        if not isinstance(cpu, int | float) or not 0 <= cpu < 1e9:
            cpu = None
        return answer["move"], Timing(1, wall, cpu, wall)

    def leave(self, *, sound: bool) -> None:
        """Keep the process for another game if it is `sound`, and end it if not."""
        if self._child and sound:
            bench.give_back(self._entrant.key, self._child)
        elif self._child:
            self._child.stop()
        self._child = None

    def _question(self, view: View) -> dict[str, Any]:
        if self._entrant.kind == "program":
            moves = itertools.islice(view.legal_moves(), MOVES_LISTED)
            return {"view": view.to_json(), "moves": [str(move) for move in moves]}
        # A Python bot's host keeps the history, which would otherwise be most of the work of a turn.
        known = len(self._told) if view.history[: len(self._told)] == self._told else 0
        self._told = view.history
        return {"view": dataclasses.replace(view, history=view.history[known:]).to_json(), "known": known}

    def _start(self) -> Child:
        entrant, folder = self._entrant, self._settings.folder
        if entrant.kind == "class":
            return Child(entrant.name, _HOST, folder, _HOST_ENVIRONMENT, _LONGEST_HOST_ANSWER)
        command = command_of(entrant.source["name"])
        try:
            return Child(entrant.name, command, folder, {})
        except OSError as error:
            raise CassinoError("arena_missing.program", name=command[0], cause=str(error.strerror)) from None

    def _ask(self, message: dict[str, Any], seconds: float, late: Phrase) -> dict[str, Any]:
        assert self._child is not None
        try:
            line = self._child.ask(json.dumps(message).encode(), seconds)
        except TimeoutError:
            self.leave(sound=False)
            raise BotFault("timeout", late) from None
        if not line:
            child = self._child
            status = child.stop(gently=True)
            self.leave(sound=False)
            key = "arena.fault.exited_saying" if child.last_words else "arena.fault.exited"
            raise BotFault("crashed", Phrase(key, status=status, words=excerpt(child.last_words)))
        answer = None
        with contextlib.suppress(ValueError, RecursionError):
            answer = json.loads(line)
        if not isinstance(answer, dict):
            self.leave(sound=False)
            raise BotFault(
                "protocol", Phrase("arena.fault.not_json", line=excerpt(line.decode(errors="replace")))
            )
        self._files.note(_paths(answer.get("files")), _paths(answer.get("written")))
        if answer.get("error"):
            raise BotFault("crashed", Phrase("arena.fault.raised", error=excerpt(str(answer["error"]))))
        return answer


def _paths(listed: object) -> list[str]:
    return [path for path in listed if isinstance(path, str)] if isinstance(listed, list) else []


def excerpt(text: str) -> str:
    """A bot's words, fit to show on one line."""
    text = " ".join(printable(text).split())
    return text if len(text) <= _QUOTE_LIMIT else text[:_QUOTE_LIMIT] + "…"
