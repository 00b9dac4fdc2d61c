"""Finding a game at a club, and what comes of it."""

import csv
import io
import time
from collections.abc import Sequence

from pydantic import Field
from typing_extensions import TypedDict

from cassino.api.bodies import Body, Name
from cassino.api.clubs.bodies import WantedTable
from cassino.api.clubs.keeping import ClubBackend
from cassino.api.clubs.membership import Membership
from cassino.api.clubs.shapes import ClubPage, ClubResult, SeasonJson, result_json, season_json
from cassino.api.dispatch import TextFile
from cassino.api.registry import operation
from cassino.clubs import counting, documents, open_tables
from cassino.clubs.club import Club, ClubChange
from cassino.clubs.results import Result
from cassino.clubs.standings import Season
from cassino.core.hand.shuffle import sha256
from cassino.core.rules.seating import MOST_PLAYERS
from cassino.i18n.phrases import Phrase
from cassino.learn.scorekeeper import Sheet, standing_of
from cassino.tables.refusal import Conflict, Missing, Refusal

RESULTS_A_PAGE = 50
_COLUMNS = ("name", "played", "won", "drawn", "rating")


class Sitting(Body):
    seat: int | None = None


class SentSheet(Body):
    """`members` are by seat, with null for a guest. Sending the same again changes nothing."""

    sheet: Sheet
    members: list[int | None] = Field(max_length=MOST_PLAYERS)
    key: str = Field(default="", max_length=128)  # Tells apart two games whose sheets are alike.


class Striking(Body):
    struck: bool = True


class NewSeason(Body):
    title: Name = ""


class ClubResults(TypedDict):
    results: Sequence[ClubResult]


@operation("POST", "/api/clubs/{club_id}/seek")
def seek(club_id: str, body: WantedTable, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Play the next member who asks for the same terms. It lapses when you leave."""
    member = Membership(backend, club_id, token)
    member.change(lambda club, you: open_tables.seek(club, you, body.table_terms(club.terms)))
    return member.page(lang)


@operation("DELETE", "/api/clubs/{club_id}/seek")
def stop_seeking(club_id: str, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Stop waiting at an open table."""
    member = Membership(backend, club_id, token)
    member.change(open_tables.stand_up)
    return member.page(lang)


@operation("POST", "/api/clubs/{club_id}/tables")
def open_for_others(club_id: str, body: WantedTable, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Organiser: open a table without sitting at it."""
    member = Membership(backend, club_id, token)
    member.organise(lambda club: open_tables.open_for_others(club, body.table_terms(club.terms)))
    return member.page(lang)


@operation("POST", "/api/clubs/{club_id}/tables/{number}")
def sit(club_id: str, number: int, body: Sitting, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Sit at an open table. It is dealt when full."""
    member = Membership(backend, club_id, token)
    member.change(lambda club, you: open_tables.sit(club, you, number, body.seat))
    return member.page(lang)


@operation("DELETE", "/api/clubs/{club_id}/tables/{number}")
def close_table(club_id: str, number: int, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Organiser: close an open table."""
    member = Membership(backend, club_id, token)
    member.organise(lambda club: open_tables.close(club, number))
    return member.page(lang)


@operation("POST", "/api/clubs/{club_id}/results")
def send_sheet(club_id: str, body: SentSheet, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Count a finished game at a real table."""
    member = Membership(backend, club_id, token)
    result = backend.workers.run_unless_busy(_result_of_sheet, body, member.number)
    backend.clubs.admit_addition()
    member.change(
        lambda club, _: (
            club if backend.clubs.results(club_id, [result.id]) else counting.add_sheet(club, result)
        )
    )
    return member.page(lang)


@operation("GET", "/api/clubs/{club_id}/results/before/{number}")
def earlier_results(club_id: str, number: int, token: str, backend: ClubBackend, lang: str) -> ClubResults:
    """The 50 results before that one, newest first."""
    club = Membership(backend, club_id, token).club
    texts = backend.clubs.results_before(club_id, min(max(number, 0), club.results + 1), RESULTS_A_PAGE)
    return {"results": [result_json(club, documents.read(Result, text), lang) for text in texts]}


@operation("PATCH", "/api/clubs/{club_id}/results/{result_id}")
def strike(
    club_id: str, result_id: str, body: Striking, token: str, backend: ClubBackend, lang: str
) -> ClubPage:
    """Organiser: strike a result of this season, or restore it."""

    def struck(club: Club) -> Club | ClubChange:
        found = backend.clubs.results(club_id, [result_id]) if result_id.isalnum() else []
        if not found:
            raise Missing("no_result")
        season = (
            documents.read(Result, text) for text in backend.clubs.results_in(club_id, club.season.number)
        )
        result = documents.read(Result, found[0])
        return backend.workers.run_unless_busy(counting.strike, club, result, body.struck, season)

    member = Membership(backend, club_id, token)
    member.organise(struck)
    return member.page(lang)


@operation("POST", "/api/clubs/{club_id}/seasons")
def begin_season(club_id: str, body: NewSeason, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Organiser: close the season and begin the next."""
    member = Membership(backend, club_id, token)
    member.organise(lambda club: counting.begin_season(club, body.title))
    return member.page(lang)


@operation("GET", "/api/clubs/{club_id}/seasons/{number}")
def season(club_id: str, number: int, token: str, backend: ClubBackend, lang: str) -> SeasonJson:
    """A season's standings, with each pair's record."""
    club = Membership(backend, club_id, token).club
    if number == club.season.number:
        return season_json(club, club.season, lang)
    if number not in club.past_seasons:
        raise Missing("not_found")
    return season_json(club, documents.read(Season, backend.clubs.shelved(club_id, "season", number)), lang)


@operation("GET", "/api/clubs/{club_id}/seasons/{number}/csv")
def season_csv(club_id: str, number: int, token: str, backend: ClubBackend, lang: str) -> TextFile:
    """A season's standings, for a spreadsheet."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(Phrase(f"club.column.{column}").text(lang) for column in _COLUMNS)
    for line in season(club_id, number, token, backend, lang)["standings"]:
        writer.writerow(
            (_never_a_formula(line["name"]), line["played"], line["won"], line["drawn"], line["rating"])
        )
    # Without the mark, Excel reads UTF-8 as the system's own encoding.
    return TextFile(f"cassino-{club_id}-{number}.csv", f"\ufeff{text.getvalue()}")


def _never_a_formula(text: str) -> str:
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text


def _result_of_sheet(body: SentSheet, sender: int) -> Result:
    board, named = (
        standing_of(body.sheet, "en").scoreboard,
        [member for member in body.members if member is not None],
    )
    if not board.is_over:
        raise Conflict("sheet_unfinished")
    if len(body.members) != board.terms.players or not 2 <= len(set(named)) == len(named):
        raise Refusal("bad_request.sheet_members", count=board.terms.players)
    sides = tuple(tuple(body.members[seat] for seat in side) for side in board.terms.sides)
    identity = sha256(body.model_dump_json())[:32]
    return Result(identity, sides, board.totals, board.winners, time.time(), sender=sender)
