"""How kernel functions are compiled, and what they take from Python."""

import ctypes
import importlib
import pkgutil
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import is_jitted, register_jitable, typeof_impl

from cassino.bots.kernel.cache import CheckedCache, cache_folder
from cassino.bots.kernel.layout import Structure

Function = TypeVar("Function", bound=Callable[..., Any])

# Without Numba's runtime there is no reference counting, and code that allocates does not compile.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@typeof_impl.register(Structure)  # type: ignore[untyped-decorator]
def _record_type(record: Structure, _: object) -> Any:
    return numba.from_dtype(np.dtype(type(record)))


@lru_cache(maxsize=1024)
def _shape_and_item(kind: type) -> tuple[tuple[int, ...], np.dtype[Any]]:
    item: np.dtype[Any] = np.dtype(kind)
    shape: tuple[int, ...] = ()
    while item.shape:
        item, shape = item.base, shape + item.shape
    return shape, item


def as_numpy(array: "ctypes.Array[Any]") -> Any:
    """The same memory, as an entry takes it."""
    return np.ndarray(*_shape_and_item(type(array)), buffer=cast(memoryview, array))


def type_of(argument: object) -> Any:
    return numba.typeof(as_numpy(argument) if isinstance(argument, ctypes.Array) else argument)


def entries() -> dict[str, Any]:
    """Every entry of the kernel, by name."""
    names = (f"{__package__}.{module.name}" for module in pkgutil.iter_modules([str(Path(__file__).parent)]))
    modules = map(importlib.import_module, names)
    return {name: value for module in modules for name, value in vars(module).items() if is_jitted(value)}


def inner(function: Function) -> Function:
    """Marks a function that only compiled code calls."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def entry(function: Function) -> Function:
    """Marks a function that Python calls. It is compiled on first use, and releases the GIL."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    if cache_folder():
        compiled._cache = CheckedCache(function)
    return cast(Function, compiled)
