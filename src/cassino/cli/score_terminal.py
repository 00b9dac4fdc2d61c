"""How `cassino score` prints a game and asks for its hands."""

import sys
from collections.abc import Callable

from rich.table import Table

from cassino.cli.common import console, say
from cassino.core.errors import CassinoError
from cassino.core.files import decode
from cassino.i18n.typed import commands, folded
from cassino.learn.scorekeeper import ScoredSheet, Sheet
from cassino.learn.scorekeeper.entering import entered, without_hand
from cassino.learn.scorekeeper.typed import TypedEntry, read_entry

MAX_INPUT = 100_000


def piped_text() -> str:
    data = sys.stdin.buffer.read(MAX_INPUT + 1)
    if len(data) > MAX_INPUT:
        raise CassinoError("text_too_long", limit=MAX_INPUT)
    return decode(data)


def show(standing: ScoredSheet, itemised: int | None = None) -> None:
    """Every hand's points and the totals, with one hand (the last by default) item by item."""
    console.print(standing.terms_in_words().text(standing.lang))
    table = Table("", box=None, pad_edge=False)
    for side in standing.sides:
        table.add_column(side, justify="right")
    for number, hand in enumerate(standing.hands, 1):
        title = say("keeper.hand" if hand.counted else "cli.score.not_counted", number=number)
        table.add_row(title, *(str(score.total) for score in hand.scores), style="bold")
        for what, points in hand.rows if number == (itemised or len(standing.hands)) else ():
            table.add_row(f"  {what.text(standing.lang)}", *(str(each or "-") for each in points))
    table.add_row(say("keeper.running"), *map(str, standing.totals), style="bold")
    console.print(table)
    shown = standing.hands[(itemised or len(standing.hands)) - 1].notes if standing.hands else []
    for line in [*shown, *standing.notes(), standing.status()]:
        console.print(line.text(standing.lang))


def ask_for_hands(standing: ScoredSheet, keep: Callable[[Sheet], ScoredSheet]) -> None:
    """Asks until the game or the input ends. A refused hand is asked for again."""
    if not standing.is_over:
        console.print(say("cli.score.how"), style="dim")
    while not standing.is_over:
        console.print("\n" + say("keeper.hand", number=len(standing.hands) + 1), style="bold")
        try:
            standing = keep(_next_sheet(standing))
        except CassinoError as error:
            console.print(error.message(standing.lang), style="red")
        except (EOFError, KeyboardInterrupt):
            console.print()
            return
        else:
            show(standing)


def _next_sheet(standing: ScoredSheet) -> Sheet:
    typed: list[TypedEntry] = []
    for side in standing.sides:
        line = input(f"{side}: ")
        if folded(line) in commands("undo"):
            return without_hand(standing.sheet, max(1, len(standing.hands)))
        typed.append(read_entry(line))
    return entered(standing.sheet, typed, standing.lang)
