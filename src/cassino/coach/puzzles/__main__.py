"""Fills the sets of puzzles: `python -m cassino.coach.puzzles`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress

from cassino.coach.puzzles.codes import read_code
from cassino.coach.puzzles.mining import fill
from cassino.coach.puzzles.shelf import SETS, entries_of, write_set
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.switches import Rules

SIZES = {Rules().name: 500}
USUAL_SIZE = 50


def main(
    folder: Annotated[Path, typer.Option(exists=True, file_okay=False, help="Where the sets are.")] = SETS,
    preset: Annotated[list[str] | None, typer.Option(help="Only the sets of these.")] = None,
    count: Annotated[int | None, typer.Option(min=1, help="The puzzles that each set is to have.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31)] = 1,
) -> None:
    """Mines puzzles from self-play, and adds them to those that each set has."""
    with Progress() as progress:
        for rules in [Rules.preset(name) for name in preset or PRESETS]:
            kept = [read_code(entry.code) for entry in entries_of(rules.name, folder).values()]
            size = count or SIZES.get(rules.name, USUAL_SIZE)
            task = progress.add_task(rules.name, total=size, completed=len(kept))
            write_set(rules.name, fill(rules, kept, size, seed, partial(progress.advance, task)), folder)


if __name__ == "__main__":
    typer.run(main)
