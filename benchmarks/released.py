"""The last release, taken from git and importable beside this code, to measure against."""

import io
import re
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

import platformdirs

from cassino import View

COMMIT = "e779fa5"
PACKAGE = f"cassino_{COMMIT}"


@cache
def released(module: str = "") -> ModuleType:
    folder = platformdirs.user_cache_path("cassino", appauthor=False, ensure_exists=True) / "released"
    if not (folder / PACKAGE).exists():
        folder.mkdir(exist_ok=True)
        tree = subprocess.check_output(
            ["git", "archive", COMMIT, "src/cassino"], cwd=Path(__file__).parents[1]
        )
        with (
            tempfile.TemporaryDirectory(dir=folder) as scratch,
            tarfile.open(fileobj=io.BytesIO(tree)) as archive,
        ):
            archive.extractall(scratch, filter="data")
            for file in Path(scratch).rglob("*.py"):
                source = file.read_text(encoding="utf-8")
                file.write_text(
                    re.sub(r"\b(from|import) cassino\b", rf"\1 {PACKAGE}", source), encoding="utf-8"
                )
            Path(scratch, "src/cassino").rename(folder / PACKAGE)
    sys.path.append(str(folder))
    return import_module(PACKAGE + module)


def as_released(view: View) -> object:
    """The same view, of that release's own class."""
    return released().View.from_json(view.to_json())


class Expert:
    """That release's `expert`, as an arena entry."""

    def __init__(self, seed: int, seconds: float | None = None, effort: int | None = None) -> None:
        released(".bots").warm_up()
        self._bot = released(".bots").create("expert", seed=seed, seconds=seconds, effort=effort)

    def choose(self, view: View) -> str:
        return str(self._bot.choose(as_released(view)))
