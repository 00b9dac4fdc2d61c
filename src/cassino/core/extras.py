"""One clear line for an optional dependency that is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from cassino.core.errors import CassinoError


class MissingExtra(CassinoError, ImportError):
    """A feature needs one of the package's extras."""


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Wraps the imports that `cassino[extra]` provides."""
    try:
        yield
    except ImportError as error:
        raise MissingExtra("missing_extra", extra=extra, module=error.name or extra) from None
