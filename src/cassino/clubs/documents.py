"""Clubs, their results and what they have shelved, as stored."""

import json
import time
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import TypeAdapter

from cassino.clubs.club import Club, ClubChange
from cassino.clubs.results import Result
from cassino.clubs.standings import Season
from cassino.clubs.tournaments.tournament import Tournament
from cassino.tables.documents import TableRow, table_row
from cassino.tables.refusal import Unavailable

FORMAT = 1
T = TypeVar("T", Club, Result, Season, Tournament)
Shelf = Literal["season", "tournament"]
_ADAPTERS: dict[type, TypeAdapter[Any]] = {
    kind: TypeAdapter(kind) for kind in (Club, Result, Season, Tournament)
}


class ClubRow(NamedTuple):
    id: str
    version: int
    updated: float
    is_public: bool
    due: float | None  # When a round's time is up.
    document: str


class ResultRow(NamedTuple):
    club_id: str
    id: str
    number: int
    season: int
    members: str  # Such as " 3 7 ", to search in.
    document: str


class ShelfRow(NamedTuple):
    club_id: str
    kind: Shelf
    number: int
    document: str


class ClubStep(NamedTuple):
    """From one version of a club to the next: what a store must write, all or nothing."""

    club: Club
    row: ClubRow
    tables: list[TableRow]
    counted: list[str]  # The tables that are in play no more.
    results: list[ResultRow]
    shelved: ShelfRow | None


def club_row(club: Club) -> ClubRow:
    current = club.tournament and club.tournament.round_in_play
    due = current.deadline if current else None
    return ClubRow(club.id, club.version, time.time(), club.is_public, due, write(club))


def step_to(before: Club, change: Club | ClubChange) -> ClubStep:
    after, tables, results, shelved = change if isinstance(change, ClubChange) else ClubChange(change)
    club = replace(after, version=before.version + 1)
    kind: Shelf = "season" if isinstance(shelved, Season) else "tournament"
    return ClubStep(
        club,
        club_row(club),
        [table_row(table) for table in tables],
        [table for table in before.games if table not in club.games],
        [_result_row(club, result) for result in results],
        ShelfRow(club.id, kind, shelved.number, write(shelved)) if shelved else None,
    )


def write(value: Club | Result | Season | Tournament) -> str:
    return f'{{"format":{FORMAT},"value":{_ADAPTERS[type(value)].dump_json(value).decode()}}}'


def read(kind: type[T], text: str) -> T:
    try:
        document = json.loads(text)
        if document["format"] > FORMAT:
            raise Unavailable("storage_unavailable.newer")
        return _ADAPTERS[kind].validate_python(document["value"])  # type: ignore[no-any-return]
    except (ValueError, KeyError, TypeError):
        raise Unavailable("club_damaged") from None


def _result_row(club: Club, result: Result) -> ResultRow:
    members = f" {' '.join(map(str, result.members))} "
    return ResultRow(club.id, result.id, result.number, result.season, members, write(result))
