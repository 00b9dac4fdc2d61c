"""Mines the puzzles again: `python -m cassino.coach.puzzles --seed 1 --count 120 --output FILE`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress

from cassino.coach.puzzles.mining import mine
from cassino.coach.puzzles.puzzle import write_puzzles


def main(
    output: Annotated[Path, typer.Option(dir_okay=False, writable=True, help="The file to write.")],
    seed: Annotated[int, typer.Option(min=0, max=2**31)] = 1,
    count: Annotated[int, typer.Option(min=1)] = 120,
) -> None:
    """Mines puzzles from self-play."""
    if not output.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {output.parent}", param_hint="--output")
    with Progress() as progress:
        task = progress.add_task("Mining", total=count)
        puzzles = mine(seed, count, lambda found: progress.update(task, completed=found))
    write_puzzles(puzzles, output)


if __name__ == "__main__":
    typer.run(main)
