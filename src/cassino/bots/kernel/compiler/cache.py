"""Keeps compiled code between runs. A damaged file or a full disk costs only the time to compile again."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

from cassino.bots.kernel import layout
from cassino.bots.kernel.compiler.calls import Module

_CHECKSUM_BYTES = 32


@cache
def cache_folder() -> Path | None:
    """A writable folder for this very kernel's code, if there is one."""
    digest = hashlib.sha256(repr((version("numba"), version("llvmlite"), layout.TRAIT_COUNT)).encode())
    for source in sorted(Path(layout.__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    try:
        root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("cassino", appauthor=False)
        folder = Path(root).expanduser() / f"kernel-{digest.hexdigest()[:16]}"
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):  # the second: the user has no home folder
        return None
    return folder


def cached(key: object, make: Callable[[], Module]) -> Module:
    """What was made under this key, if it is whole. Damaged machine code would crash the process.

    A file that another process has half written fails its checksum, so no lock is needed.
    """
    if not (folder := cache_folder()):
        return make()
    path = folder / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}.module"
    with suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[_CHECKSUM_BYTES:]).digest() == stored[:_CHECKSUM_BYTES]:
            return Module.from_bytes(stored[_CHECKSUM_BYTES:])
    module = make()
    with suppress(OSError):
        path.write_bytes(hashlib.sha256(module.to_bytes()).digest() + module.to_bytes())
    return module
