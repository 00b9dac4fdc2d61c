"""Keeps compiled code between runs. A damaged file or a full disk costs only the time to compile again."""

import hashlib
import inspect
import os
import pickle
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

_CHECKSUM_BYTES = 32


@cache
def cache_folder() -> Path | None:
    """A writable folder for this very kernel's machine code, if there is one.

    Numba's own cache goes stale when a callee in another file changes, so the name covers every file.
    """
    digest = hashlib.sha256(numba.__version__.encode())
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    try:
        root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("cassino", appauthor=False)
        folder = Path(root).expanduser() / f"kernel-{digest.hexdigest()[:16]}"
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):  # the second: the user has no home folder
        return None
    return folder


def read(key: str) -> bytes | None:
    """What was written under this key, if it is whole. Damaged machine code would crash the process."""
    if folder := cache_folder():
        with suppress(OSError):
            stored = _path(folder, key).read_bytes()
            content = stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(content).digest() == stored[:_CHECKSUM_BYTES]:
                return content
    return None


def write(key: str, content: bytes) -> None:
    """A file that another process reads half written fails its checksum, so no lock is needed."""
    if folder := cache_folder():
        with suppress(OSError):
            _path(folder, key).write_bytes(hashlib.sha256(content).digest() + content)


def _path(folder: Path, key: str) -> Path:
    return folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.nbc"


class CheckedCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache of one function, kept by `read` and `write` in place of Numba's index and files."""

    def __init__(self, function: Callable[..., Any]) -> None:
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR = usual
        self._cache_file = self
        # By content, where Numba goes by path and time, so that a fresh checkout finds it too.
        source = hashlib.sha256(Path(inspect.getfile(function)).read_bytes()).hexdigest()
        self._function = self._impl.filename_base, source

    def load(self, key: object) -> Any:
        content = read(repr((self._function, key)))
        return content and pickle.loads(content)

    def save(self, key: object, compiled: object) -> None:
        write(repr((self._function, key)), dumps(compiled))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)

    def flush(self) -> None:
        """There is no index to clear."""
