"""The puzzles that come with the game: a file for each preset, read when it is first wanted."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from cassino.coach.puzzles.codes import line_of, read_code
from cassino.coach.puzzles.puzzle import Puzzle
from cassino.core.errors import CassinoError
from cassino.core.rules.presets import PRESETS

SETS = Path(__file__).with_name("sets")


class Entry(NamedTuple):
    """What a puzzle is chosen by, which is read without setting out its cards."""

    id: str
    rating: int
    idea: str | None
    is_exact: bool
    preset: str
    code: str


@cache
def entries_of(preset: str, folder: Path = SETS) -> dict[str, Entry]:
    """By id, easiest first."""
    path, entries = folder / f"{preset}.txt", {}
    for line in path.read_text(encoding="ascii").split() if path.exists() else ():
        name, rating, idea, exact, _ = line.split(".", 4)
        entries[name] = Entry(name, int(rating), idea or None, bool(exact), preset, f"{preset}.{line}")
    return entries


def entry_named(name: str) -> Entry | None:
    return next((entries_of(preset)[name] for preset in PRESETS if name in entries_of(preset)), None)


@lru_cache(maxsize=16)
def puzzle_named(name: str) -> Puzzle:
    """By the id of one on the shelf, or by the code of any."""
    if "." in name:
        return read_code(name)
    if entry := entry_named(name):
        return read_code(entry.code)
    raise CassinoError("no_such_puzzle")


def write_set(preset: str, puzzles: Iterable[Puzzle], folder: Path = SETS) -> None:
    lines = [line_of(puzzle) for puzzle in sorted(puzzles, key=lambda puzzle: puzzle.rating)]
    (folder / f"{preset}.txt").write_text("".join(f"{line}\n" for line in lines), encoding="ascii")
    entries_of.cache_clear()
