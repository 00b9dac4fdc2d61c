"""`cassino moves`: the legal moves of a typed position."""

import sys
from itertools import islice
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
    hand: HandOption,
    table: TableOption = "",
    preset: PresetOption = "strict",
    settings: SetOption = None,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help=say("cli.moves.limit"))] = 5000,
    as_json: JsonOption = False,
) -> None:
    from cassino.learn.layout import read_layout, warnings_about, with_proven_backing

    position = read_layout(rules_from(preset, settings), hand, table).position
    for warning in warnings_about(position):
        print(warning.text(language()), file=sys.stderr)
    moves = [str(move) for move in islice(with_proven_backing(position).legal_moves(), limit + 1)]
    complete = len(moves) <= limit
    if as_json:
        print_json({"moves": moves[:limit], "complete": complete})
        return
    print(*moves[:limit], sep="\n")
    if not complete:
        print(say("cli.moves.more", limit=limit), file=sys.stderr)
