"""Marks the functions that are compiled."""

import inspect
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from cassino.bots.kernel.compiler import drafts
from cassino.bots.kernel.compiler.targets import MachineCode

Function = TypeVar("Function", bound=Callable[..., Any])


def inner(function: Function) -> Function:
    """Marks a function that only compiled code calls."""
    drafts.teach(function, function)
    return function


class Entry:
    """A function that Python can call too. Unless it is called through an evaluator, it is compiled alone."""

    def __init__(self, function: Callable[..., Any], parameters: tuple[Any, ...], vectorise: bool) -> None:
        self.function, self.parameters, self._vectorise = function, parameters, vectorise
        drafts.teach(self, function)

    def __call__(self, *arguments: Any) -> Any:
        return self._code.call(self.function.__name__, *arguments)

    def partial(self, *first: Any) -> Callable[..., Any]:
        """For one that is called very often with the same first arguments."""
        return self._code.partial(self.function.__name__, *first)

    @cached_property
    def _code(self) -> MachineCode:
        key = Path(inspect.getfile(self.function)).read_bytes(), self.function.__name__
        return MachineCode(key, lambda: drafts.write({self.function: self.parameters}), self._vectorise)


def entry(*parameters: Any, vectorise: bool = False) -> Callable[[Callable[..., Any]], Entry]:
    """Marks a function that Python calls, given each parameter: `int`, `float`, a record or an `ArrayOf`."""
    return lambda function: Entry(function, parameters, vectorise)
