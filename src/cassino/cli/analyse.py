"""`cassino analyse`: the best moves of a typed position."""

from random import Random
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
    players: Annotated[int | None, typer.Option(metavar="N", help=say("cli.analyse.players"))] = None,
    stock: Annotated[int | None, typer.Option(metavar="N", help=say("cli.analyse.stock"))] = None,
    won: Annotated[str, typer.Option(metavar="CARDS", help=say("cli.analyse.won"))] = "",
    lost: Annotated[str, typer.Option(metavar="CARDS", help=say("cli.analyse.lost"))] = "",
    captured_last: Annotated[bool, typer.Option("--captured-last", help=say("cli.analyse.last"))] = False,
    as_json: JsonOption = False,
) -> None:
    from cassino.coach.advice.assumptions import Known, with_the_rest
    from cassino.coach.advice.hints import MOST_ANALYSED, hints
    from cassino.core.cards.notation import parse_cards
    from cassino.learn.layout import read_layout, warnings_about

    layout, lang = read_layout(rules_from(preset, settings), hand, table).position, language()
    known = Known(players, stock, parse_cards(won), parse_cards(lost), captured_last)
    position, assumed = with_the_rest(layout, Random(), known)
    warnings = [warning.text(lang) for warning in warnings_about(layout)]
    lines = [hint.to_json(lang) for hint in hints(position.view(0), MOST_ANALYSED)]
    if as_json:
        print_json({"lines": lines, "assumed": assumed.text(lang), "warnings": warnings})
        return
    width = max(len(line["move"]) for line in lines)
    print(assumed.text(lang), say("cli.analyse.change"), *warnings, "", sep="\n")
    for line in lines:
        print(f"{line['move']:{width}}  {line['margin']:+.1f} ± {line['error']:.1f}  {line['standing']}")
        if line["lead"] != line["standing"]:
            print(f"  {line['lead']}")
        if line["against"]:
            print(f"  {say('coach.compared', move=line['against_label'])}")
        for mark, reasons in ("+", line["pros"]), ("-", line["cons"]):
            for reason in reasons:
                print(f"  {mark} {reason}")
    print("", say("coach.board.margins"), sep="\n")
