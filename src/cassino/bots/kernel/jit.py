"""How kernel functions are compiled, and where the result is cached."""

import ctypes
import hashlib
import importlib
import os
import pkgutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core.caching import FunctionCache
from numba.extending import is_jitted, register_jitable, typeof_impl

from cassino.bots.kernel.layout import Structure

Function = TypeVar("Function", bound=Callable[..., Any])

# Without Numba's runtime there is no reference counting, and code that allocates does not compile.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@typeof_impl.register(Structure)  # type: ignore[untyped-decorator]
def _record_type(record: Structure, _: object) -> Any:
    return numba.from_dtype(np.dtype(type(record)))


@lru_cache(maxsize=1024)
def _shape_and_item(kind: type) -> tuple[tuple[int, ...], np.dtype[Any]]:
    item, shape = np.dtype(kind), ()
    while item.subdtype:
        item, shape = item.subdtype[0], shape + item.subdtype[1]
    return shape, item


def as_numpy(array: "ctypes.Array[Any]") -> Any:
    """The same memory, as an entry takes it."""
    return np.ndarray(*_shape_and_item(type(array)), buffer=array)


def entries() -> dict[str, Any]:
    """Every entry of the kernel, by name."""
    names = (f"{__package__}.{module.name}" for module in pkgutil.iter_modules([str(Path(__file__).parent)]))
    modules = map(importlib.import_module, names)
    return {name: value for module in modules for name, value in vars(module).items() if is_jitted(value)}


@cache
def cache_folder() -> Path | None:
    """A writable folder for this very kernel's machine code, if there is one.

    Numba's own cache goes stale when a callee in another file changes, so the name covers every file.
    """
    digest = hashlib.sha256(numba.__version__.encode())
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("cassino", appauthor=False)
    folder = Path(root) / f"kernel-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A damaged file or a full disk costs only the time to compile again."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


def inner(function: Function) -> Function:
    """Marks a function that only compiled code calls."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def entry(function: Function) -> Function:
    """Marks a function that Python calls. It is compiled on first use, and releases the GIL."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    if folder := cache_folder():
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            compiled._cache = _ForgivingCache(function)
        finally:
            numba.config.CACHE_DIR = usual
    return cast(Function, compiled)
