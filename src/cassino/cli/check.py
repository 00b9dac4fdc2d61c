"""`cassino check`: a ruling on one move."""

from typing import Annotated

import typer

from cassino.cli.common import (
    HandOption,
    JsonOption,
    PresetOption,
    SetOption,
    TableOption,
    language,
    print_json,
    rules_from,
    say,
)


def run(
    move: Annotated[list[str], typer.Argument(metavar="MOVE", help=say("cli.check.move"))],
    hand: HandOption,
    table: TableOption = "",
    preset: PresetOption = "strict",
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    from cassino.learn.layout import read_layout
    from cassino.learn.rulings import rule_on

    typed = " ".join(move)
    position, unsuited = read_layout(rules_from(preset, settings), hand, table, typed)
    ruling = rule_on(position, typed, unsuited)
    if as_json:
        print_json(ruling.to_json(language()))
    else:
        print(*ruling.lines(language()), sep="\n")
    if not ruling.legal:
        raise typer.Exit(1)
