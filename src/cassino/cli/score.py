"""`cassino score`: keeps score for a game played with a real pack."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from cassino.cli.common import JsonOption, PresetOption, SetOption, language, print_json, say
from cassino.core.errors import CassinoError
from cassino.core.rules.switches import read_settings


def run(
    sides: Annotated[list[str] | None, typer.Argument(metavar="SIDE", help=say("cli.score.sides"))] = None,
    path: Annotated[Path | None, typer.Option("--sheet", metavar="FILE", help=say("cli.score.sheet"))] = None,
    correct: Annotated[int | None, typer.Option(metavar="HAND", help=say("cli.score.correct"))] = None,
    remove: Annotated[int | None, typer.Option(metavar="HAND", help=say("cli.score.remove"))] = None,
    names: Annotated[str | None, typer.Option(metavar="A,B", help=say("cli.score.names"))] = None,
    players: Annotated[int | None, typer.Option(metavar="N", help=say("cli.score.players"))] = None,
    partners: Annotated[
        bool | None, typer.Option("--partnerships/--no-partnerships", help=say("cli.score.partners"))
    ] = None,
    dealer: Annotated[str | None, typer.Option(metavar="NAME", help=say("cli.score.dealer"))] = None,
    target: Annotated[int | None, typer.Option(metavar="N", help=say("cli.score.target"))] = None,
    hands: Annotated[int | None, typer.Option(metavar="N", help=say("cli.score.hands"))] = None,
    preset: PresetOption = "",
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    from cassino.cli.score_terminal import ask_for_hands, piped_text, show
    from cassino.learn.scorekeeper import ScoredSheet, Sheet, standing_of
    from cassino.learn.scorekeeper.entering import dealt_by, entered, entered_lines, seated, without_hand
    from cassino.learn.scorekeeper.files import read_sheet, write_sheet
    from cassino.learn.scorekeeper.typed import counts_in_comments, read_notes, read_sides

    if correct is not None and (not sides or remove is not None):
        raise CassinoError("nothing_to_correct")
    lang = language()
    saved = read_sheet(path) if path and path.exists() else None
    typed = read_sides(sides or [])
    reads_input = not typed and remove is None
    asks = reads_input and sys.stdin.isatty() and not as_json
    piped = piped_text() if reads_input and not sys.stdin.isatty() else ""
    for line in counts_in_comments(piped):
        print(say("cli.score.comment", line=line), file=sys.stderr)
    notes = read_notes(piped)
    if not (typed or notes or asks or path):
        raise CassinoError("nothing_to_score")

    named = {entry.name.casefold() for passage in notes for entry in passage.values() if entry.name}
    sheet = seated(
        saved or Sheet(), names, players, partners, sides_typed=0 if saved else len(typed or named)
    )
    sheet = sheet.agreeing(preset, read_settings(settings or []), target, hands)
    if remove is not None:
        sheet = without_hand(sheet, remove)
    if typed:
        sheet = entered(sheet, typed, lang, correct)
    for passage in notes:
        sheet = entered_lines(sheet, passage, lang)
    if dealer is not None:
        sheet = dealt_by(sheet, dealer, lang)

    def keep(sheet: Sheet) -> ScoredSheet:
        standing = standing_of(sheet, lang)
        if path:
            write_sheet(sheet, path)
        return standing

    standing = standing_of(sheet, lang) if sheet == saved else keep(sheet)
    if as_json:
        print_json(standing.to_json())
    else:
        show(standing, correct)
    if asks:
        ask_for_hands(standing, keep)
