"""Changing a sheet by what is typed. An entry goes to the side that it names, or else to the next."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations

from cassino.core.cards.pack import cards_of, pretty
from cassino.core.errors import CassinoError
from cassino.core.rules.seating import PARTNERSHIP_PLAYERS
from cassino.i18n.text import plain, quoted
from cassino.learn.scorekeeper.sheet import Sheet
from cassino.learn.scorekeeper.standing import standing_of
from cassino.learn.scorekeeper.typed import TypedEntry, on_line
from cassino.learn.scorekeeper.wording import note_pattern


def seated(
    sheet: Sheet, names: str | None, players: int | None, partners: bool | None, sides_typed: int
) -> Sheet:
    """The sheet with these players. What is not said is worked out from the names or the sides typed."""
    given = [name.strip() for name in re.split("[,、]", plain(names))] if names else sheet.names
    if players is None:
        implied = PARTNERSHIP_PLAYERS if partners else max(sheet.players, sides_typed)
        players = len(given) if names else implied
    if names and len(given) != players:
        raise CassinoError("wrong_names", players=players, count=len(given))
    if partners is None:
        partners = False if sides_typed > 2 else sheet.partnerships
    return sheet.model_copy(update={"names": given, "players": players, "partnerships": partners})


def dealt_by(sheet: Sheet, name: str, lang: str) -> Sheet:
    seat = _seat_called(sheet, name, lang)
    if seat is None:
        raise CassinoError("no_such_player", name=quoted(name))
    return sheet.model_copy(update={"first_dealer": seat})


def without_hand(sheet: Sheet, number: int) -> Sheet:
    gone = _index(sheet, number)
    return sheet.with_entries(sheet.entries[:gone] + sheet.entries[gone + 1 :])


def entered_lines(sheet: Sheet, lines: Mapping[int, TypedEntry], lang: str) -> Sheet:
    """The sheet with a hand for each run of lines, one line a side."""
    numbers, sides = list(lines), len(sheet.terms().sides)
    for start in range(0, len(numbers), sides):
        run = numbers[start : start + sides]
        with on_line(run[-1]):
            sheet = entered(sheet, [lines[number] for number in run], lang)
            standing_of(sheet, lang)
    return sheet


def entered(sheet: Sheet, typed: Sequence[TypedEntry], lang: str, correcting: int | None = None) -> Sheet:
    """The sheet with one more hand, or with hand number `correcting` replaced. One side may be left out."""
    sides = sheet.terms().sides
    if not len(sides) - 1 <= len(typed) <= len(sides):
        raise CassinoError("wrong_sides", sides=len(sides), count=len(typed))
    if correcting is None and standing_of(sheet, lang).is_over:
        raise CassinoError("game_over")
    for one, other in combinations(typed, 2):
        if shared := cards_of(one.listed & other.listed):
            raise CassinoError("impossible_count.twice_listed", card=pretty(shared[0]))
    placed: dict[int, TypedEntry] = {}
    unplaced = []
    for entry in typed:
        side = _side_called(sheet, entry.name, lang) if entry.name else None
        if side is None:
            unplaced.append(entry)
        elif placed.setdefault(side, entry) is not entry:
            raise CassinoError("side_twice", name=quoted(entry.name))
    for entry, side in zip(
        unplaced, [side for side in range(len(sides)) if side not in placed], strict=False
    ):
        placed[side] = entry
        if entry.name:
            sheet = _naming(sheet, sides[side], entry.name)
    hand = [placed[side].counts if side in placed else {} for side in range(len(sides))]
    entries = list(sheet.entries)
    if correcting is None:
        entries.append(hand)
    else:
        entries[_index(sheet, correcting)] = hand
    return sheet.with_entries(entries)


def _index(sheet: Sheet, number: int) -> int:
    if not 1 <= number <= len(sheet.entries):
        raise CassinoError("no_such_entry", number=number, count=len(sheet.entries))
    return number - 1


def _seat_called(sheet: Sheet, name: str, lang: str) -> int | None:
    """The seat with this name or number."""
    wanted = _folded(name)
    for seat in range(sheet.players):
        if wanted in (_folded(sheet.name(seat)), _folded(sheet.player(seat, lang)), str(seat + 1)):
            return seat
    return None


def _side_called(sheet: Sheet, name: str, lang: str) -> int | None:
    sides = sheet.terms().sides
    for called in (name, *_partners_in(name)) if len(sides[0]) > 1 else (name,):
        if called and (seat := _seat_called(sheet, called, lang)) is not None:
            return seat % len(sides)
    return None


def _naming(sheet: Sheet, seats: tuple[int, ...], name: str) -> Sheet:
    if any(sheet.name(seat) for seat in seats):
        raise CassinoError("no_such_player", name=quoted(name))
    partners = _partners_in(name)
    given = dict(zip(seats, partners if len(partners) == len(seats) else [name] * len(seats), strict=True))
    return sheet.model_copy(
        update={"names": [given.get(seat, sheet.name(seat)) for seat in range(sheet.players)]}
    )


def _partners_in(name: str) -> list[str]:
    return re.split(rf"\s*(?:{note_pattern('between_partners')})\s*", name)


def _folded(name: str) -> str:
    return "".join(plain(name).casefold().split())
