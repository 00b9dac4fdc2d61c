"""Notes the files that a Python bot's process imports, reads and writes."""

import contextlib
import importlib.util
import os
import sys
import sysconfig
from pathlib import Path
from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR


def _folders(*places: str | Path) -> tuple[str, ...]:
    return tuple(f"{place}{os.sep}" for place in places)


_NOT_THE_BOTS = _folders(Path(__file__).parents[2], "/proc", "/sys", "/dev")
_PYTHONS_OWN = _folders(sysconfig.get_path("stdlib"))
_INSTALLED = _folders(sysconfig.get_path("purelib"), sysconfig.get_path("platlib"))


class Opened:
    """Listens from its making until the process ends."""

    def __init__(self) -> None:
        self._paths: dict[str, set[Path]] = {"files": set(), "written": set()}
        sys.addaudithook(self._hear)

    def news(self) -> dict[str, list[str]]:
        """Those since it was last asked, as fields of an answer."""
        heard, self._paths = self._paths, {kind: set() for kind in self._paths}
        return {kind: [*filter(_counts, map(_source, [*paths]))] for kind, paths in heard.items() if paths}

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._note("written" if arguments[2] & _WRITING else "files", arguments[0])
        elif event == "import":  # It names a file only for a compiled module.
            self._note("files", arguments[1])
        elif event == "ctypes.dlopen":
            self._note("files", arguments[0])
        elif event == "os.rename":
            self._note("written", arguments[1])

    def _note(self, kind: str, path: object) -> None:
        if isinstance(path, str | bytes | os.PathLike):
            with contextlib.suppress(OSError):
                file = Path(os.fsdecode(path)).absolute()
                if kind == "files" or file.parent.name != "__pycache__":
                    self._paths[kind].add(file)


def _source(file: Path) -> str:
    """An import may open only the compiled copy of a module."""
    if file.suffix == ".pyc":
        with contextlib.suppress(ValueError):
            return importlib.util.source_from_cache(str(file))
    return str(file)


def _counts(path: str) -> bool:
    is_pythons = path.startswith(_PYTHONS_OWN) and not path.startswith(_INSTALLED)
    return not (is_pythons or path.startswith(_NOT_THE_BOTS) or "__pycache__" in path)
