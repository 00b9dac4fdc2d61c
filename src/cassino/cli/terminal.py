"""`cassino terminal`: starts or resumes a game in the terminal."""

import secrets
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cassino.cli import saved_game
from cassino.cli.common import SetOption, console, language, rules_from, say
from cassino.core.errors import CassinoError
from cassino.core.game.game import Game
from cassino.core.game.record import Record
from cassino.i18n.text import quoted

if TYPE_CHECKING:
    from cassino.bots import Bot


def run(
    preset: Annotated[str | None, typer.Option(metavar="NAME", help=say("cli.option.preset"))] = None,
    settings: SetOption = None,
    players: Annotated[int | None, typer.Option(help=say("cli.terminal.players"))] = None,
    partnerships: Annotated[bool | None, typer.Option(help=say("cli.terminal.partnerships"))] = None,
    level: Annotated[str | None, typer.Option(metavar="NAME", help=say("cli.terminal.level"))] = None,
    target: Annotated[int | None, typer.Option(help=say("cli.terminal.target"))] = None,
    hands: Annotated[int | None, typer.Option(help=say("cli.terminal.hands"))] = None,
    seed: Annotated[int | None, typer.Option(help=say("cli.terminal.seed"))] = None,
    new: Annotated[bool, typer.Option("--new", help=say("cli.terminal.new"))] = False,
) -> None:
    from cassino import bots
    from cassino.cli.terminal_table import TerminalTable

    choices = (preset, settings or None, players, partnerships, level, target, hands, seed)
    game = Game(
        rules_from(preset or "strict", settings),
        2 if players is None else players,
        seed,
        target=target,
        hands=hands,
        partnerships=partnerships,
    )
    level = level or bots.DEFAULT_LEVEL
    bot = _bot_named(level, seed)  # a wrong name is refused before any saved game is touched
    saved_as = _level_of(game.record(["", *[level] * (game.terms.players - 1)]))
    level_alone = ":" in level and sum(choice is not None for choice in choices) == 1
    saved = None if new else _saved_record()
    if saved and (
        all(choice is None for choice in choices)
        or (level_alone and _level_of(saved) == saved_as)
        or (
            saved.terms == game.terms
            and _level_of(saved) == saved_as
            and (seed is None or _same_deal(saved, game))
        )
    ):
        game = Game.from_record(saved, seed)
        if all(choice is None for choice in choices):
            level = _level_of(saved)
            if level not in bots.NAMES:  # Code is run only when the command names it, never when a file does.
                raise CassinoError("terminal_own_bot", bot=quoted(level))
            bot = _bot_named(level, seed)
        console.print(say("cli.terminal.resuming"))
    elif saved_game.current_path().exists():
        console.print(say("cli.terminal.put_away", path=saved_game.put_away()), soft_wrap=True)
    TerminalTable(game, level, bot).play()


def _bot_named(level: str, seed: int | None) -> "Bot":
    """A level, or a Python bot as the arena names one."""
    from cassino import bots

    if ":" not in level:
        return bots.create(level, seed=seed, threads=None)
    from cassino.arena.players.loading import bot_for_game, load

    sys.path.insert(0, str(Path.cwd()))
    bot: Bot = bot_for_game(load(level), seed=secrets.randbits(31) if seed is None else seed)
    return bot


def _saved_record() -> Record | None:
    if not saved_game.current_path().exists():
        return None
    try:
        return Record.read(saved_game.current_path())
    except CassinoError as error:
        console.print(say("cli.terminal.damaged", cause=error.message(language())))
        return None


def _level_of(record: Record) -> str:
    """The computer's seats are saved under the name of their level."""
    from cassino import bots

    name = record.names[1] if record.names else ""
    return name if ":" in name else name.lower() if name.lower() in bots.NAMES else bots.DEFAULT_LEVEL


def _same_deal(record: Record, game: Game) -> bool:
    return bool(record.hands) and record.hands[0].start == game.position
