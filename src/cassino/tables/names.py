"""What the players at a table are called."""

from collections.abc import Sequence
from functools import lru_cache

from cassino.i18n.phrases import Phrase
from cassino.tables.table import Table


def seat_names(table: Table, lang: str) -> tuple[str, ...]:
    return names_for(tuple((seat.name, seat.level) for seat in table.seats), lang)


@lru_cache(4096)
def names_for(seats: Sequence[tuple[str, str | None]], lang: str) -> tuple[str, ...]:
    """A name for each (name, level): nobody is left without one, and namesakes are numbered."""
    names = [
        name or (Phrase(f"level.{level}") if level else Phrase("server.player", number=number)).text(lang)
        for number, (name, level) in enumerate(seats, 1)
    ]
    return tuple(
        f"{name} {names[:number].count(name)}" if names.count(name) > 1 else name
        for number, name in enumerate(names, 1)
    )
