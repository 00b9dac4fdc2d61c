"""What the players at a table are called."""

from collections.abc import Sequence
from functools import lru_cache

from cassino.i18n.phrases import Phrase, catalogue, listed
from cassino.tables.table import Table


def seat_names(table: Table, lang: str) -> tuple[str, ...]:
    return names_for(tuple((seat.name, seat.level) for seat in table.seats), lang, table.numbers)


@lru_cache(4096)
def names_for(
    seats: Sequence[tuple[str, str | None]], lang: str, numbers: tuple[int, ...] = ()
) -> tuple[str, ...]:
    """A name for each (name, level): nobody is left without one, and namesakes are numbered."""
    numbered = zip(numbers or range(1, len(seats) + 1), seats, strict=True)
    names = [name or _unnamed(number, level).text(lang) for number, (name, level) in numbered]
    return tuple(
        f"{name} {names[:number].count(name)}" if names.count(name) > 1 else name
        for number, name in enumerate(names, 1)
    )


def record_names(table: Table, lang: str) -> tuple[str, ...]:
    """As the table called them: a person who gave no name and played only computers was "You"."""
    alone = sum(seat.level is None for seat in table.seats) == 1
    unnamed = Phrase("table.you").text(lang) if alone else ""
    seats = tuple((seat.name or ("" if seat.level else unnamed), seat.level) for seat in table.seats)
    return names_for(seats, lang, table.numbers)


def addressed_names(table: Table, seat: int | None, lang: str) -> tuple[str, ...]:
    """For a sentence said to one seat, which is "You" unless it shares its device."""
    names = seat_names(table, lang)
    if seat is None or len(table.seats_on_device(seat)) > 1:
        return names
    you = Phrase("table.you").text(lang)
    return tuple(
        you
        if number == seat
        else Phrase("game.namesake", name=name, number=number + 1).text(lang)
        if name.lower() == you.lower()
        else name
        for number, name in enumerate(names)
    )


def side_names(sides: Sequence[Sequence[int]], names: Sequence[str], lang: str) -> list[str]:
    """The person addressed comes first in their side: "You and Ann"."""
    you = Phrase("table.you").text(lang)
    return [listed(sorted((names[seat] for seat in side), key=you.__ne__), lang) for side in sides]


def _unnamed(number: int, level: str | None) -> Phrase:
    if level is None:
        return Phrase("server.player", number=number)
    character = f"character.{level}"
    return Phrase(character if character in catalogue("en") else f"level.{level}")
