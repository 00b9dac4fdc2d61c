"""From finished games to results and standings."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from cassino.clubs.club import Club, ClubChange, Game
from cassino.clubs.results import Mark, Result
from cassino.clubs.standings import Season
from cassino.clubs.tournaments import rounds
from cassino.tables.club_play import sides_played_for
from cassino.tables.refusal import Conflict
from cassino.tables.table import Table

RECENT_GAMES = 10  # That a member's page lists.
MOST_RESULTS = 200_000


def count(
    club: Club, tables: Mapping[str, Table | None], margins: Mapping[str, Sequence[int]]
) -> Club | ClubChange:
    """Counts these finished tables. None is one that is lost, and `margins` are those of a tournament's.

    A table leaves `club.games` in the change that counts it, so it is counted only once.
    """
    due = {table: game for table, game in club.games.items() if table in tables}
    if not due:
        return club
    results, played = [], {}
    for table_id, game in due.items():
        table = tables[table_id]
        if table:
            results.append(_result_of(table, game))
            club = _listed_as_finished(club, table_id, game)
        if game.tournament is not None:
            played[table_id] = rounds.played_at(table, margins.get(table_id, ()))
    if played and club.tournament:
        club = replace(club, tournament=rounds.scored(club.tournament, played))
    games = {table: game for table, game in club.games.items() if table not in due}
    return _with_results(replace(club, games=games), sorted(results, key=lambda result: result.time))


def add_sheet(club: Club, result: Result) -> ClubChange:
    if club.results >= MOST_RESULTS:
        raise Conflict("many_results", count=MOST_RESULTS)
    for member in result.members:
        club.credentials_of(member)
    return _with_results(club, [result])


def strike(club: Club, result: Result, is_struck: bool, season: Iterable[Result]) -> Club | ClubChange:
    """Strikes a result, or restores it. `season` is all of this season's, in order."""
    if result.season != club.season.number:
        raise Conflict("season_closed")
    if ("struck" in result.marks) == is_struck:
        return club
    others = tuple(mark for mark in result.marks if mark != "struck")
    result = replace(result, marks=(*others, "struck") if is_struck else others)
    club = _with_season(
        club, club.season.recounted(result if each.id == result.id else each for each in season)
    )
    if club.tournament and club.tournament.number == result.tournament:
        club = replace(club, tournament=rounds.struck(club.tournament, result.id, is_struck))
    return ClubChange(club, results=(result,))


def begin_season(club: Club, title: str) -> Club | ClubChange:
    """The last one is shelved as it stands. One in which nothing counts yet is only renamed."""
    last = club.season
    if not last.lines:
        return club if title == last.title else replace(club, season=replace(last, title=title))
    past = {**club.past_seasons, last.number: last.title}
    season = Season(last.number + 1, time.time(), title)
    return ClubChange(replace(club, season=season, past_seasons=past), shelved=last)


def _result_of(table: Table, game: Game) -> Result:
    reasons: dict[Mark, bool] = {
        "hints": table.aided,
        "changed_hands": table.changed_hands,
        # A loss still counts, or anyone who was behind could walk away from it.
        "computer": not sides_played_for(table).isdisjoint(table.scoreboard.winners),
        "unplayed": table.scoreboard.is_out_of_time and not table.hands_played,
    }
    return Result(
        id=table.id,
        sides=tuple(tuple(game.members[seat] for seat in side) for side in table.terms.sides),
        totals=table.scoreboard.totals,
        winners=table.scoreboard.winners,
        time=table.updated,
        marks=tuple(mark for mark, applies in reasons.items() if applies),
        tournament=game.tournament,
    )


def _listed_as_finished(club: Club, table: str, game: Game) -> Club:
    for number in game.members:
        if (member := club.members.get(number)) and member.credentials:
            club = club.changing_member(number, games=(table, *member.games)[:RECENT_GAMES])
    return club


def _with_results(club: Club, results: Sequence[Result]) -> ClubChange:
    numbered = tuple(
        replace(result, number=number, season=club.season.number)
        for number, result in enumerate(results, club.results + 1)
    )
    club = _with_season(replace(club, results=club.results + len(results)), club.season.after(numbered))
    return ClubChange(club, results=numbered)


def _with_season(club: Club, season: Season) -> Club:
    """Someone who has been erased has no line."""
    lines = {member: line for member, line in season.lines.items() if member in club.members}
    return replace(club, season=replace(season, lines=lines))
