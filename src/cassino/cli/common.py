"""What the commands share: words, output and the usual options."""

import json
from typing import Annotated

import typer
from rich.console import Console

from cassino.cli.language import language
from cassino.core.rules import PRESETS, SWITCHES, Rules, read_settings, spelled
from cassino.core.words import Phrase

__all__ = ["JsonOption", "PresetOption", "SetOption", "console", "language", "print_json", "rules_from", "say"]

# Markup is off, so that a build such as [8], or someone's name, is printed as it is.
console = Console(markup=False, highlight=False, emoji=False)


def say(key: str, /, **values: object) -> str:
    return Phrase(key, **values).text(language())


def print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=2))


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
JsonOption = Annotated[bool, typer.Option("--json", help=say("cli.option.json"))]
