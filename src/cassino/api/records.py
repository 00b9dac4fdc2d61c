"""A review or a replay asks about one record many times, so the last few are kept as read."""

from functools import lru_cache

from cassino.core.game.record import Record

_LONG = 50_000  # characters. A long record takes much memory once read.
_short, _long = lru_cache(8)(Record.parse), lru_cache(1)(Record.parse)


def parsed(text: str) -> Record:
    return (_long if len(text) > _LONG else _short)(text)
