"""The table of operations. The HTTP routes, the device's worker and the OpenAPI document all read it."""

import pkgutil
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Literal, TypeVar, get_type_hints

from cassino.api import operations as _package
from cassino.api.errors import WrongMethod
from cassino.tables.refusal import Missing

Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]
F = TypeVar("F", bound=Callable[..., object])

# A module is imported when a search reaches it, so a phone deals its first hand without loading the rest.
_SEARCHED_FIRST = ("turns", "general", "lobby", "seats", "hands", "rules")
_declared: dict[str, list["Operation"]] = defaultdict(list)


@dataclass(frozen=True)
class Operation:
    method: Method
    path: str
    function: Callable[..., object]
    status: int
    heavy: bool
    fresh: bool
    constant: bool

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """The type of each thing that the function asks for."""
        return {name: kind for name, kind in get_type_hints(self.function).items() if name != "return"}

    @property
    def request(self) -> Any:
        return self.parameters.get("body")

    @property
    def answer(self) -> Any:
        return get_type_hints(self.function, include_extras=True)["return"]

    @cached_property
    def needs_token(self) -> bool:
        return not self.parameters.keys().isdisjoint({"seated", "viewer", "token"})

    @cached_property
    def stands_alone(self) -> bool:
        """Whether it needs only the request, so that any process can answer it."""
        return self.parameters.keys() <= {"body", "lang", *self.pattern.groupindex}

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", self.path))


def operation(
    method: Method,
    path: str,
    *,
    status: int = 200,
    heavy: bool = False,
    fresh: bool = True,
    constant: bool = False,
) -> Callable[[F], F]:
    """Declares a function as the answer to a request. It is handed what it names, of:

    - `body`: the request, checked against its annotation;
    - `lang`: the asker's language;
    - `seated`: the seat that the asker's token holds at `{table_id}`;
    - `viewer`: the same, or a watcher there;
    - `token`: the asker's token itself, which the function must check;
    - `backend`, or one of its parts: `tables`, `workers`, `presence` or `about`;
    - any parameter of the path, as a `str` or an `int`.

    A function that can take more than a few milliseconds is `heavy`. A server runs it in another process or,
    if it has a seat, on a thread, where it may read `seated.table` but not use the backend.
    A `constant` answer depends on the path alone, and is kept.
    Without `fresh`, the table may lag behind another node, which a change finds out for itself.
    """

    def declare(function: F) -> F:
        _declared[function.__module__].append(
            Operation(method, path, function, status, heavy, fresh, constant)
        )
        return function

    return declare


def operations() -> Iterator[Operation]:
    for module in _modules():
        yield from operations_of(module)


def find(
    method: str, path: str, among: Iterable[Operation] | None = None
) -> tuple[Operation, dict[str, str]]:
    """The operation, and the path's parameters."""
    allowed = []
    for each in among or operations():
        if found := each.pattern.fullmatch(path):
            if each.method == method:
                return each, found.groupdict()
            allowed.append(each.method)
    raise WrongMethod("wrong_method", allowed=", ".join(allowed)) if allowed else Missing("not_found")


@cache
def _modules() -> tuple[str, ...]:
    found = (module.name for module in pkgutil.iter_modules(_package.__path__))
    return tuple(f"{_package.__name__}.{name}" for name in dict.fromkeys([*_SEARCHED_FIRST, *found]))


@cache
def operations_of(module: str) -> list[Operation]:
    import_module(module)
    return _declared[module]
