"""Runs a Python bot as a program, so that one that hangs or exits cannot take the arena with it.

The arena starts this module and speaks the JSON-lines protocol to it. Its `game` messages also say how to
load the class.
"""

import base64
import importlib.util
import inspect
import json
import operator
import os
import pickle
import random
import sys
import sysconfig
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cassino.arena.pool import leave_with_parent
from cassino.core.cards.move import Move
from cassino.core.hand.view import View


class _Missing(Exception):
    """The class was named wrongly, which is the caller's slip and not the bot's."""


class _Host:
    def __init__(self) -> None:
        self._factory: Callable[..., Any] | None = None
        self._bot: Any = None

    def game(self, message: dict[str, Any]) -> dict[str, Any]:
        if self._factory is None:
            sys.path[:0] = [str(Path.cwd()), *message["import_path"]]
            self._factory = _load(message["source"])
        random.seed(message["seed"])
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(message["seed"])
        self._bot = self._factory(**_accepted(self._factory, {"seed": message["seed"], **message["budget"]}))
        return {}

    def turn(self, message: dict[str, Any]) -> dict[str, Any]:
        view = View.from_json(message["view"])
        wall, cpu = time.perf_counter(), time.process_time()
        move = self._bot.choose(view)
        times = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}
        if not isinstance(move, Move | str):
            raise TypeError(f"choose() returned {move!r:.60}, not a Move or its text")
        return {"move": str(move), **times}


def _load(source: dict[str, str]) -> Any:
    if "pickle" in source:
        return pickle.loads(base64.b64decode(source["pickle"]))
    module, _, name = source["name"].rpartition(":")
    if module.endswith(".py"):
        file = Path(module).expanduser().resolve()
        if not file.is_file():
            raise _Missing("module")
        sys.path.insert(0, str(file.parent))
        loaded = _import_file(file)
    else:
        try:
            loaded = importlib.import_module(module)
        except ModuleNotFoundError as error:
            if f"{module}.".startswith(f"{error.name}."):
                raise _Missing("module") from None
            raise
    try:
        return operator.attrgetter(name)(loaded)
    except AttributeError:
        raise _Missing("class") from None


def _import_file(file: Path) -> Any:
    """Import that very file, even where a module of its name is already loaded."""
    spec: Any = importlib.util.spec_from_file_location(file.stem, file)
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(file.stem, module)
    spec.loader.exec_module(module)
    return module


def _accepted(factory: Callable[..., Any], offered: dict[str, Any]) -> dict[str, Any]:
    try:
        parameters = inspect.signature(factory).parameters
    except ValueError:  # A compiled class may have no signature to read.
        return {}
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        return offered
    return {name: value for name, value in offered.items() if name in parameters}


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
        host = _Host()
        for line in questions:
            message = json.loads(line)
            try:
                answer = host.game(message) if message["type"] == "game" else host.turn(message)
            except _Missing as missing:
                answer = {"missing": str(missing)}
            except BaseException as error:
                answer = {"error": _describe(error)}
            print(json.dumps(answer), file=answers, flush=True)
