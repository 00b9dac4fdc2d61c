"""What the commands share: words, output and the usual options."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path
from rich.console import Console

from cassino.cli.language import language as language
from cassino.core.errors import CassinoError
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.switches import SWITCHES, Rules, read_settings, spelled
from cassino.i18n.phrases import Phrase

# Markup is off, so that a build such as [8], or someone's name, is printed as it is.
console = Console(markup=False, highlight=False, emoji=False)


def say(key: str, /, **values: object) -> str:
    return Phrase(key, **values).text(language())


def print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=2))


def data_folder() -> Path:
    """Where games are kept. It may not exist yet."""
    try:
        return Path(os.environ.get("CASSINO_DATA") or user_data_path("cassino", appauthor=False)).expanduser()
    except RuntimeError:
        raise CassinoError("no_home") from None


def rules_from(preset: str, settings: list[str] | None) -> Rules:
    return Rules.preset(preset, **read_settings(settings or []))


def _presets(incomplete: str) -> list[str]:
    return [name for name in PRESETS if name.startswith(incomplete)]


def _settings(incomplete: str) -> list[str]:
    settings = (f"{switch}={spelled(value)}" for switch, values in SWITCHES.items() for value in values)
    return [setting for setting in settings if setting.startswith(incomplete)]


PresetOption = Annotated[
    str, typer.Option("--preset", metavar="NAME", help=say("cli.option.preset"), autocompletion=_presets)
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="SWITCH=VALUE", help=say("cli.option.set"), autocompletion=_settings),
]
HandOption = Annotated[str, typer.Option("--hand", metavar="CARDS", help=say("cli.option.hand"))]
TableOption = Annotated[str, typer.Option("--table", metavar="CARDS", help=say("cli.option.table"))]
RecordArgument = Annotated[Path, typer.Argument(metavar="RECORD", help=say("cli.option.record"))]
JsonOption = Annotated[bool, typer.Option("--json", help=say("cli.option.json"))]
