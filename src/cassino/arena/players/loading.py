"""Finds a Python bot by its name, as `module:name` or `file.py:name`, and makes one for a game."""

import importlib.util
import inspect
import operator
import sys
from pathlib import Path
from typing import Any

from cassino.core.errors import CassinoError


class MissingBot(CassinoError):
    """The bot was named wrongly, which is the caller's slip and not the bot's."""

    part: str  # that is not there: "module" or "class"

    @classmethod
    def of(cls, text: str, part: str) -> "MissingBot":
        module, _, name = text.rpartition(":")
        reason = "arena_missing.module" if part == "module" else "arena_missing.class"
        error = cls(reason, module=module, name=name)
        error.part = part
        return error


def load(text: str) -> Any:
    module, _, name = text.rpartition(":")
    if module.endswith(".py"):
        file = Path(module).expanduser().resolve()
        if not file.is_file():
            raise MissingBot.of(text, "module")
        sys.path.insert(0, str(file.parent))
        loaded = _import_file(file)
    else:
        try:
            loaded = importlib.import_module(module)
        except ModuleNotFoundError as error:
            if f"{module}.".startswith(f"{error.name}."):
                raise MissingBot.of(text, "module") from None
            raise
    try:
        return operator.attrgetter(name)(loaded)
    except AttributeError:
        raise MissingBot.of(text, "class") from None


def bot_for_game(loaded: Any, **offered: Any) -> Any:
    """A new bot of a class, given those of the `offered` keywords that it takes. A ready bot is itself."""
    if not callable(loaded):
        return loaded
    try:
        parameters = inspect.signature(loaded).parameters
    except ValueError:  # A compiled class may have no signature to read.
        return loaded()
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        return loaded(**offered)
    return loaded(**{name: value for name, value in offered.items() if name in parameters})


def _import_file(file: Path) -> Any:
    """Import that very file, even where a module of its name is already loaded."""
    spec: Any = importlib.util.spec_from_file_location(file.stem, file)
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(file.stem, module)
    spec.loader.exec_module(module)
    return module
