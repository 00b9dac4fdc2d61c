"""Mines the puzzles again: `python -m cassino.coach.puzzles --seed 1 --count 120 --output FILE`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress

from cassino.coach.puzzles.mining import TABLES, mine, place_in_course
from cassino.coach.puzzles.puzzle import all_puzzles, write_puzzles


def main(
    output: Annotated[Path, typer.Option(dir_okay=False, writable=True, help="The file to write.")],
    seed: Annotated[int, typer.Option(min=0, max=2**31)] = 1,
    count: Annotated[int, typer.Option(min=1)] = 120,
    preset: Annotated[list[str] | None, typer.Option(help="Only from two-player games of these.")] = None,
    add: Annotated[bool, typer.Option(help="Keep the puzzles that the file has.")] = False,
) -> None:
    """Mines puzzles from self-play."""
    if not output.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {output.parent}", param_hint="--output")
    with Progress() as progress:
        task = progress.add_task("Mining", total=count)
        tables = [(name, 2) for name in preset] if preset else TABLES
        found = mine(seed, count, lambda done: progress.update(task, completed=done), tables)
    puzzles = (all_puzzles(output) if add else {}) | {puzzle.id: puzzle for puzzle in found}
    write_puzzles(sorted(puzzles.values(), key=place_in_course), output)


if __name__ == "__main__":
    typer.run(main)
