"""A club as a member is shown it."""

import time
from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from typing_extensions import TypedDict

from cassino.api.shapes.rules import TableRules, rules_json
from cassino.clubs.club import Club, OpenTable
from cassino.clubs.game_terms import TableTerms
from cassino.clubs.results import Mark, Result
from cassino.clubs.standings import Line, Season
from cassino.clubs.tournaments import entering
from cassino.clubs.tournaments.tournament import Pairing, System, Tournament
from cassino.i18n.phrases import Phrase


class ClubTerms(TypedDict):
    rules: TableRules
    players: int
    partnerships: bool
    target: int | None
    hands: int | None
    hints: bool
    pace: Literal["live", "slow"]
    clock: int | None
    days: int | None


class ClubMember(TypedDict):
    member: int
    name: str
    here: bool


class ClubResult(TypedDict):
    """`winners` are sides. It counts unless it has `marks`. A score sheet has a `sender`."""

    id: str
    number: int
    season: int
    time: float
    sides: Sequence[Sequence[str]]
    totals: Sequence[int]
    winners: Sequence[int]
    marks: Sequence[Mark]
    sender: str | None


class OwnGame(TypedDict):
    """`token` holds your `seat` at the table. `names` are by seat."""

    id: str
    token: str
    seat: int
    names: Sequence[str]
    is_over: bool
    result: ClubResult | None


class OpenTableJson(TypedDict):
    number: int
    terms: ClubTerms
    seats: Sequence[str | None]
    seat: int | None


class StandingsLine(TypedDict):
    member: int
    name: str
    played: int
    won: int
    drawn: int
    rating: int


class PairJson(TypedDict):
    member: int
    name: str
    won: int
    drawn: int
    lost: int


class SeasonLine(StandingsLine):
    against: Sequence[PairJson]


class Titled(TypedDict):
    number: int
    title: str


class SeasonJson(Titled):
    standings: Sequence[SeasonLine]


class PairingJson(TypedDict):
    """A bye has one name. `margin` is the first player's; in duplicate, over the other tables."""

    names: Sequence[str]
    is_over: bool
    points: Sequence[float] | None
    margin: float
    is_struck: bool


class PlaceJson(TypedDict):
    """`opponents` is the sum of their points."""

    member: int
    name: str
    place: int
    points: float
    opponents: float
    margin: float
    has_withdrawn: bool


class TournamentJson(Titled):
    """`round` have begun, of `rounds`. `pairings` are the latest's, and `seconds_left` is its time."""

    system: System
    duplicate: bool
    terms: ClubTerms
    minutes: int | None
    phase: Literal["entries", "playing", "between", "over"]
    round: int
    rounds: int
    seconds_left: float | None
    pairings: Sequence[PairingJson]
    places: Sequence[PlaceJson]


class ClubPreview(TypedDict):
    id: str
    title: str
    terms: ClubTerms
    is_public: bool
    member_count: int


class ClubPage(ClubPreview):
    """`games` are your own, newest first, and `results` the club's latest. `seasons` end with this one."""

    version: int
    you: int
    organiser: int
    members: Sequence[ClubMember]
    games: Sequence[OwnGame]
    open_tables: Sequence[OpenTableJson]
    standings: Sequence[StandingsLine]
    results: Sequence[ClubResult]
    seasons: Sequence[Titled]
    tournament: TournamentJson | None
    may_enter: bool
    past_tournaments: Sequence[Titled]


def name_of(club: Club, number: int | None, lang: str) -> str:
    if number is None:
        return Phrase("club.guest").text(lang)
    if number not in club.members:
        return Phrase("club.former_member").text(lang)
    return club.members[number].name or Phrase("server.player", number=number).text(lang)


def preview_json(club: Club) -> ClubPreview:
    return {
        "id": club.id,
        "title": club.title,
        "terms": _terms(TableTerms(club.terms)),
        "is_public": club.is_public,
        "member_count": sum(member.credentials is not None for member in club.members.values()),
    }


def page_json(
    club: Club,
    you: int,
    seat_token: str,
    *,
    here: Collection[int],
    finished: Collection[str],
    own: Sequence[Result],
    latest: Sequence[Result],
    lang: str,
) -> ClubPage:
    current = [number for number, member in club.members.items() if member.credentials]
    unplayed = [(number, Line()) for number in current if number not in club.season.lines]
    seasons = {**club.past_seasons, club.season.number: club.season.title}
    tournament = club.tournament
    return {
        **preview_json(club),
        "version": club.version,
        "you": you,
        "organiser": club.organiser,
        "members": [{"member": n, "name": name_of(club, n, lang), "here": n in here} for n in current],
        "games": _own_games(club, you, seat_token, finished, {result.id: result for result in own}, lang),
        "open_tables": [_open_table(club, table, you, lang) for table in club.open_tables],
        "standings": [_line(club, *each, lang) for each in (*club.season.ranked(), *unplayed)],
        "results": [result_json(club, result, lang) for result in latest],
        "seasons": [{"number": n, "title": _season_title(n, title, lang)} for n, title in seasons.items()],
        "tournament": tournament_json(club, tournament, finished, lang) if tournament else None,
        "may_enter": tournament is not None and entering.may_enter(tournament, you),
        "past_tournaments": [{"number": n, "title": title} for n, title in club.past_tournaments.items()],
    }


def result_json(club: Club, result: Result, lang: str) -> ClubResult:
    return {
        "id": result.id,
        "number": result.number,
        "season": result.season,
        "time": result.time,
        "sides": [[name_of(club, member, lang) for member in side] for side in result.sides],
        "totals": result.totals,
        "winners": result.winners,
        "marks": result.marks,
        "sender": None if result.sender is None else name_of(club, result.sender, lang),
    }


def season_json(club: Club, season: Season, lang: str) -> SeasonJson:
    return {
        "number": season.number,
        "title": _season_title(season.number, season.title, lang),
        "standings": [
            {
                **_line(club, member, line, lang),
                "against": [
                    {
                        "member": other,
                        "name": name_of(club, other, lang),
                        "won": won,
                        "drawn": drawn,
                        "lost": lost,
                    }
                    for other, (won, drawn, lost) in line.against.items()
                ],
            }
            for member, line in season.ranked()
        ],
    }


def tournament_json(
    club: Club, tournament: Tournament, finished: Collection[str], lang: str
) -> TournamentJson:
    current, rounds = tournament.round_in_play, tournament.rounds
    return {
        "number": tournament.number,
        "title": tournament.title,
        "system": tournament.system,
        "duplicate": tournament.is_duplicate,
        "terms": _terms(tournament.terms),
        "minutes": tournament.minutes,
        "phase": "over"
        if tournament.is_over
        else "playing"
        if current
        else "between"
        if rounds
        else "entries",
        "round": len(rounds),
        "rounds": tournament.round_count,
        "seconds_left": max(0, current.deadline - time.time()) if current and current.deadline else None,
        "pairings": [
            _pairing(club, pairing, finished, lang) for each in rounds[-1:] for pairing in each.pairings
        ],
        "places": [
            {
                "member": place.member,
                "name": name_of(club, place.member, lang),
                "place": place.place,
                "points": place.points,
                "opponents": place.opponents,
                "margin": place.margin,
                "has_withdrawn": place.member in tournament.withdrawn,
            }
            for place in tournament.places()
        ],
    }


def _own_games(
    club: Club, you: int, token: str, finished: Collection[str], results: Mapping[str, Result], lang: str
) -> list[OwnGame]:
    def own(table: str) -> OwnGame:
        result = results.get(table)
        seated = result.by_seat if result else club.games[table].members
        return {
            "id": table,
            "token": token,
            "seat": seated.index(you),
            "names": [name_of(club, member, lang) for member in seated],
            "is_over": result is not None or table in finished,
            "result": result_json(club, result, lang) if result else None,
        }

    return [own(table) for table in club.games_of(you)]


def _terms(terms: TableTerms) -> ClubTerms:
    game, pace = terms.game, terms.pace
    return {
        "rules": rules_json(game.rules),
        "players": game.players,
        "partnerships": game.partnerships,
        "target": game.target,
        "hands": game.hands,
        "hints": terms.hints,
        "pace": "slow" if pace.slow else "live",
        "clock": pace.clock,
        "days": pace.days,
    }


def _open_table(club: Club, table: OpenTable, you: int, lang: str) -> OpenTableJson:
    return {
        "number": table.number,
        "terms": _terms(table.terms),
        "seats": [None if member is None else name_of(club, member, lang) for member in table.seats],
        "seat": table.seats.index(you) if you in table.seats else None,
    }


def _line(club: Club, member: int, line: Line, lang: str) -> StandingsLine:
    return {
        "member": member,
        "name": name_of(club, member, lang),
        "played": line.played,
        "won": line.won,
        "drawn": line.drawn,
        "rating": round(line.rating),
    }


def _pairing(club: Club, pairing: Pairing, finished: Collection[str], lang: str) -> PairingJson:
    return {
        "names": [name_of(club, member, lang) for member in pairing.players],
        "is_over": pairing.points is not None or pairing.table in finished,
        "points": pairing.points,
        "margin": pairing.margin,
        "is_struck": pairing.is_struck,
    }


def _season_title(number: int, title: str, lang: str) -> str:
    return title or Phrase("club.season_number", number=number).text(lang)
