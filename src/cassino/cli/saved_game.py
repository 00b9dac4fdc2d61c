"""The terminal's game on disk: a record, replaced whole after every move."""

from datetime import datetime
from itertools import count
from pathlib import Path

from cassino.cli.common import data_folder
from cassino.core.files import write_text
from cassino.core.game.record import Record


def current_path() -> Path:
    return data_folder() / "terminal-game.txt"


def save(record: Record) -> None:
    path = current_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_text(path, str(record))


def put_away() -> Path:
    """Moves the current game among the earlier ones, and returns where it is now."""
    folder = data_folder() / "records"
    folder.mkdir(exist_ok=True)
    paths = (folder / f"{datetime.now():%Y-%m-%d}-{number}.txt" for number in count(1))
    return current_path().rename(next(path for path in paths if not path.exists()))
