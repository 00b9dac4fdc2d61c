"""Runs a Python bot as a program, so that one that hangs or exits cannot take the arena with it.

The arena starts this module and speaks the JSON-lines protocol to it. Its `game` messages also say how to
load the bot, and a `turn` leaves out the `known` start of the history.
"""

import base64
import dataclasses
import json
import os
import pickle
import random
import sys
import sysconfig
import time
import traceback
from pathlib import Path
from typing import Any

import numpy as np

from cassino.arena.players.loading import MissingBot, bot_for_game, load
from cassino.arena.players.opened import Opened
from cassino.arena.pool import leave_with_parent
from cassino.core.cards.move import Move
from cassino.core.hand.history import Play
from cassino.core.hand.view import View


class _Host:
    def __init__(self) -> None:
        self._loaded: Any = None
        self._bot: Any = None
        self._history: tuple[Play, ...] = ()

    def game(self, message: dict[str, Any]) -> dict[str, Any]:
        source, seed = message["source"], message["seed"]
        if self._loaded is None:
            sys.path[:0] = [str(Path.cwd()), *message["import_path"]]
            pickled = source.get("pickle")
            self._loaded = pickle.loads(base64.b64decode(pickled)) if pickled else load(source["name"])
        random.seed(seed)
        np.random.seed(seed)
        if torch := sys.modules.get("torch"):
            torch.manual_seed(seed)
        self._bot = bot_for_game(self._loaded, seed=seed, **message["budget"])
        return {}

    def turn(self, message: dict[str, Any]) -> dict[str, Any]:
        view = View.from_json(message["view"])
        self._history = self._history[: message["known"]] + view.history
        view = dataclasses.replace(view, history=self._history)
        wall, cpu = time.perf_counter(), time.process_time()
        move = self._bot.choose(view)
        times = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}
        if not isinstance(move, Move | str):
            raise TypeError(f"choose() returned {move!r:.60}, not a Move or its text")
        return {"move": str(move), **times}


def _describe(error: BaseException) -> str:
    """The exception, and the innermost line of the bot's own code that it came through."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    libraries = (str(Path(__file__).parents[1]), sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"))
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(("<frozen", *(folder + os.sep for folder in libraries))):
            return f"{text:.200} ({Path(frame.filename).name}:{frame.lineno})"
    return text


def serve() -> None:
    leave_with_parent()
    # Keep the pipes to ourselves: the bot's prints go to standard error, and it reads nothing.
    with os.fdopen(os.dup(0), "rb") as questions, os.fdopen(os.dup(1), "w") as answers:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        host, opened = _Host(), Opened()
        for line in questions:
            message = json.loads(line)
            try:
                answer = host.game(message) if message["type"] == "game" else host.turn(message)
            except MissingBot as missing:
                answer = {"missing": missing.part}
            except BaseException as error:
                answer = {"error": _describe(error)}
            print(json.dumps(answer | opened.news()), file=answers, flush=True)
