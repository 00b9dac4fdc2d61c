"""`cassino analyse`: the best moves of a typed position."""

from random import Random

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
    as_json: JsonOption = False,
) -> None:
    from cassino.coach.advice.assumptions import with_the_rest
    from cassino.coach.advice.hints import MOST_ANALYSED, hints
    from cassino.learn.layout import read_layout, warnings_about

    layout, lang = read_layout(rules_from(preset, settings), hand, table).position, language()
    position, assumed = with_the_rest(layout, Random())
    warnings = [warning.text(lang) for warning in warnings_about(layout)]
    lines = [hint.to_json(lang) for hint in hints(position.view(0), MOST_ANALYSED)]
    if as_json:
        print_json({"lines": lines, "assumed": assumed.text(lang), "warnings": warnings})
        return
    width = max(len(line["move"]) for line in lines)
    for line in lines:
        print(f"{line['move']:{width}}  {line['margin']:+.1f} ± {line['error']:.1f}  {line['standing']}")
        for mark, reasons in ("+", line["pros"]), ("-", line["cons"]):
            for reason in reasons:
                print(f"  {mark} {reason}")
    print("", say("coach.board.margins"), assumed.text(lang), *warnings, sep="\n")
