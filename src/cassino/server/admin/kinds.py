"""What each kind of stored thing offers an operator."""

import unicodedata
from typing import NamedTuple, Protocol

from sqlalchemy import Engine


class Found(NamedTuple):
    kind: str
    id: str
    status: str
    updated: float
    names: list[str]


class Kind(Protocol):
    """Each change is a short transaction, so that play is not held up."""

    def counts(self, engine: Engine) -> dict[str, int]:
        """By a name whose words are `cli.admin.count.<name>`."""

    def find(self, engine: Engine, text: str) -> list[Found]:
        """Those whose id is in `text`, or that have a name with `text` in it."""

    def delete(self, engine: Engine, thing_id: str) -> bool: ...

    def erase(self, engine: Engine, name: str, only: str | None) -> int:
        """Takes a name out of all of them, or `only` the one with that id. Says how many had it."""


def folded(name: str) -> str:
    """As names are compared: whatever the case, width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
