"""`cassino rules`: the presets and the switches."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from cassino.cli.common import JsonOption, SetOption, console, language, print_json, rules_from, say
from cassino.core.rules.presets import PRESETS, Setting
from cassino.core.rules.switches import SWITCHES, Rules, choices_of, setting_in_words, spelled


def run(
    preset: Annotated[str | None, typer.Option(metavar="NAME", help=say("cli.rules.preset"))] = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    if preset or settings:
        _show_one(rules_from(preset or "strict", settings), as_json)
    elif as_json:
        print_json(
            {"presets": {name: _described(Rules.preset(name)) for name in PRESETS}, "switches": SWITCHES}
        )
    else:
        _show_all()


def _described(rules: Rules) -> dict[str, object]:
    return {"preset": rules.name, "target": rules.target, "switches": rules.switches()}


def _show_one(rules: Rules, as_json: bool) -> None:
    if as_json:
        print_json(_described(rules))
        return
    rows = [_setting_row(switch, setting) for switch, setting in rules.switches().items()]
    _section(say("cli.rules.one", rules=rules, target=rules.target), rows)


def _show_all() -> None:
    presets = []
    for name in PRESETS:
        differences = replace(Rules.preset(name), name="strict").changes()
        about = Text(say(f"preset_about.{name}"))
        typed = " ".join(f"{switch}={spelled(setting)}" for switch, setting in differences.items())
        presets.append((name, about.append(f"\n{typed}", "dim") if typed else about))
    _section(say("cli.rules.presets"), presets)
    console.print()
    _section(say("cli.rules.switches"), [row for switch in SWITCHES for row in _switch_rows(switch)])


def _switch_rows(switch: str) -> Iterator[tuple[str, Text]]:
    """A row for each value, with a range of numbers as one."""
    for setting, choice in zip(SWITCHES[switch], choices_of(switch), strict=False):
        if choice == spelled(setting):
            yield _setting_row(switch, setting)
        else:
            yield f"{switch}={choice}", Text(say(f"setting.{switch}.number", count="N"))


def _setting_row(switch: str, setting: Setting) -> tuple[str, Text]:
    return f"{switch}={spelled(setting)}", Text(setting_in_words(switch, setting).text(language()))


def _section(title: str, rows: list[tuple[str, Text]]) -> None:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    console.print(title, style="bold")
    console.print(Padding(grid, (0, 0, 0, 2), expand=False))
