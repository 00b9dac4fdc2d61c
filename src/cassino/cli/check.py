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
    from cassino.learn.rulings import rule_on, typed_position

    ruling = rule_on(typed_position(rules_from(preset, settings), hand, table), " ".join(move))
    if as_json:
        print_json(ruling.to_json(language()))
    else:
        print(*ruling.lines(language()), sep="\n")
    if not ruling.legal:
        raise typer.Exit(1)
