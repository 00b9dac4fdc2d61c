"""A stored table that cannot be read costs only that table."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from cassino.i18n.text import quoted
from cassino.tables.refusal import Unavailable

log = logging.getLogger("cassino.tables")


@contextmanager
def reading(table_id: str, reason: str = "table_damaged") -> Iterator[None]:
    """Whatever goes wrong with the stored text in here becomes one clear refusal, and one line of the log."""
    try:
        yield
    except Unavailable as refusal:
        if refusal.code != "table_damaged":
            _report(table_id, str(refusal))
        raise
    except Exception as error:
        _report(table_id, f"it is damaged ({type(error).__name__})")  # The error's text could quote cards.
        raise Unavailable(reason) from None


@lru_cache(maxsize=4096)
def _report(table_id: str, cause: str) -> None:
    log.error("Table %s cannot be read: %s", quoted(table_id), cause)
