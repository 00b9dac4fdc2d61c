"""Who plays: a built-in bot, a Python class or a program, and how each is named as text."""

import dataclasses
import os
import re
import shlex
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path, PurePath
from typing import Literal, TypeAlias

from cassino import bots
from cassino.core.errors import CassinoError
from cassino.envs.policy import PolicyBot
from cassino.i18n.text import plain, printable, quoted

NAME_LIMIT = 60
SEARCHERS = ("flat", *bots.LEVELS)
_CLASS = re.compile(r"(?:[\w.-]+|.+\.py):[\w.]+")
# A name is one word, so the sign in "python bot.py --depth=3" stays with the command.
_LABEL = re.compile(r"([^\s=/\\]+)\s*=\s*(.+)", re.DOTALL)
_WEIGHTS = re.compile(r"([^/\\]+?)\s*[,，]\s*weights\s*=\s*(.+)", re.DOTALL)
_BUDGET = re.compile(r"(?P<effort>\d{1,9})|(?P<time>\d*\.?\d+)\s*(?P<unit>m?s)")


@dataclass(frozen=True)
class Player:
    """An entrant. `bot` is a built-in name, "module:Class", a command line, a class, or a policy's bot.

    `seconds` (a move) or `effort` (imagined deals) go to a built-in bot, and to a class that takes them.
    A level plays by `weights`, a file from `cassino train`, if one is given.
    """

    bot: str | PolicyBot | Callable[..., bots.Bot]
    _: KW_ONLY
    name: str | None = None
    seconds: float | None = None
    effort: int | None = None
    weights: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.bot, str | PolicyBot) and not callable(self.bot):
            raise CassinoError("arena_bot.instance", bot=type(self.bot).__name__)
        if self.seconds is not None or self.effort is not None:
            bots.create("flat", seconds=self.seconds, effort=self.effort)  # Refuses a bad budget.
        if self.weights is not None:
            bots.create(_word(str(self.bot)), weights=self.weights)  # And a file that does not fit.


Entry: TypeAlias = Player | str | PolicyBot | Callable[..., bots.Bot]


def kind_of(player: Player) -> Literal["built_in", "class", "program"]:
    if not isinstance(player.bot, str) or _CLASS.fullmatch(player.bot):
        return "class"
    return "built_in" if player.bot in bots.NAMES else "program"


def command_of(text: str) -> list[str]:
    """A command line's words. No shell is involved."""
    try:
        words = shlex.split(text, posix=os.name != "nt")
    except ValueError:
        raise CassinoError("arena_bot.quotes", bot=quoted(text)) from None
    return [word.strip('"') for word in words] if os.name == "nt" else words


def read_player(entry: Entry) -> Player:
    """A player from `[name=]bot[@budget][,weights=FILE]`. A budget is an effort (300) or a time (0.1s)."""
    if not isinstance(entry, str):
        return _checked(entry if isinstance(entry, Player) else Player(entry))
    if (weighted := _WEIGHTS.fullmatch(entry.strip())) and not re.search(r"\s", weighted[1]):
        return dataclasses.replace(read_player(weighted[1]), weights=Path(weighted[2]).expanduser())
    text, name = entry.strip(), None
    if labelled := _LABEL.fullmatch(text):
        name, text = labelled.groups()
    bot, at, budget = text.replace("＠", "@").rpartition("@")
    if not at or kind_of(player := _spelled(Player(bot.strip(), name=name))) == "program":
        return _checked(Player(text, name=name))
    if not (parts := _BUDGET.fullmatch(_word(budget))):
        raise CassinoError("arena_bot.budget", bot=quoted(text))
    if parts["effort"]:
        return dataclasses.replace(player, effort=int(parts["effort"]))
    return dataclasses.replace(player, seconds=float(parts["time"]) / (1000 if parts["unit"] == "ms" else 1))


def names_of(players: Sequence[Player]) -> tuple[str, ...]:
    """A short, distinct, printable name for each player."""
    names: list[str] = []
    uses: Counter[str] = Counter()
    for player in players:
        name = wanted = " ".join(printable(player.name or _own_name(player)).split())[:NAME_LIMIT]
        while name in names:
            uses[wanted] += 1
            name = f"{wanted} ({uses[wanted] + 1})"
        names.append(name)
    return tuple(names)


def with_budget(player: Player, seconds: float | None, effort: int | None) -> Player:
    """The player with this budget, unless it has its own. Only a name known to search shows it."""
    if player.seconds is not None or player.effort is not None:
        return player
    name = player.name or (None if player.bot in SEARCHERS else _own_name(player))
    return dataclasses.replace(player, name=name, seconds=seconds, effort=effort)


def _own_name(player: Player) -> str:
    bot = player.bot
    if isinstance(bot, PolicyBot):
        name = bot.name
    elif not isinstance(bot, str):
        name = str(getattr(getattr(bot, "func", bot), "__name__", type(bot).__name__))
    elif kind_of(player) == "program":
        return " ".join(PurePath(word).name or word for word in command_of(bot))
    else:
        name = bot.rpartition(":")[2]
    if player.weights is not None:
        name += f"({PurePath(player.weights).stem})"
    effort = "" if player.effort is None else f"@{player.effort}"
    return name + effort + ("" if player.seconds is None else f"@{player.seconds:g}s")


def _word(text: str) -> str:
    return plain(text).strip().lower()


def _spelled(player: Player) -> Player:
    if isinstance(player.bot, str) and _word(player.bot) in bots.NAMES:
        return dataclasses.replace(player, bot=_word(player.bot))
    return player


def _checked(player: Player) -> Player:
    """A lone word is never run as a program: it is far likelier a slip for a built-in bot."""
    player = _spelled(player)
    if isinstance(player.bot, str) and kind_of(player) == "program":
        words = command_of(player.bot)
        if not words or (len(words) == 1 and not re.search(r"[/\\]", words[0])):
            raise CassinoError("arena_bot.unknown", bot=quoted(player.bot), names=bots.NAMES)
    return player
