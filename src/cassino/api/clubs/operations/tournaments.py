"""A club's tournaments."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from cassino.api.bodies import Body, Count
from cassino.api.clubs.bodies import HouseRules, Title
from cassino.api.clubs.keeping import ClubBackend
from cassino.api.clubs.membership import Membership
from cassino.api.clubs.settling import settle
from cassino.api.clubs.shapes import ClubPage, TournamentJson, tournament_json
from cassino.api.registry import operation
from cassino.clubs import documents
from cassino.clubs.club import Club, ClubChange
from cassino.clubs.game_terms import TableTerms
from cassino.clubs.tournaments import entering, rounds
from cassino.clubs.tournaments.pairing import next_pairings
from cassino.clubs.tournaments.tournament import MOST, System, Tournament
from cassino.tables import tokens
from cassino.tables.pace import Pace
from cassino.tables.refusal import Missing, Refusal

DUPLICATE_HANDS = 4
_LONGEST_ROUND = 30 * 24 * 60


class NewTournament(HouseRules):
    """`minutes` is each round's time, and `rounds` a Swiss's length. Duplicate is a number of `hands`."""

    title: Title
    system: System = "swiss"
    duplicate: bool = False
    minutes: Annotated[int, Field(strict=True, ge=1, le=_LONGEST_ROUND)] | None = None
    rounds: Annotated[int, Field(strict=True, ge=1, le=MOST)] | None = None
    clock: Count | None = None

    def tournament(self, club: Club) -> Tournament:
        if self.duplicate and self.target is not None:
            raise Refusal("bad_request.duplicate_target")
        length = {"hands": self.hands or DUPLICATE_HANDS} if self.duplicate else {}
        terms = TableTerms(self.model_copy(update=length).terms(club.terms), pace=Pace(clock=self.clock))
        return Tournament(0, self.title, self.system, terms, self.duplicate, self.minutes, self.rounds)


class NextRound(Body):
    """With `round`, the number of the one to start, asking twice starts one."""

    round: Count | None = None


class Screen(TypedDict):
    title: str
    tournament: TournamentJson | None


@operation("POST", "/api/clubs/{club_id}/tournament")
def announce(club_id: str, body: NewTournament, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Organiser: announce a tournament."""
    member = Membership(backend, club_id, token)
    member.organise(lambda club: entering.announce(club, body.tournament(club)))
    return member.page(lang)


@operation("GET", "/api/clubs/{club_id}/tournament")
def screen(club_id: str, token: str, backend: ClubBackend, lang: str) -> Screen:
    """The latest tournament, for a member or a screen."""
    club, digest = backend.clubs.read(club_id), tokens.digest(token)
    if digest not in club.screen_links:
        club.member_of(digest)
    backend.admit(digest)
    club = settle(backend, club)
    finished = backend.clubs.finished_tables(club_id)
    shown = tournament_json(club, club.tournament, finished, lang) if club.tournament else None
    return {"title": club.title, "tournament": shown}


@operation("DELETE", "/api/clubs/{club_id}/tournament")
def stop_tournament(club_id: str, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Organiser: end the tournament now."""
    member = Membership(backend, club_id, token)
    member.organise(rounds.stop)
    member.settle()
    return member.page(lang)


@operation("PUT", "/api/clubs/{club_id}/tournament/entrants/{number}")
def enter(club_id: str, number: int, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Enter, or as organiser enter a member."""
    member = Membership(backend, club_id, token)
    member.require_self_or_organiser(number)
    member.change(lambda club, _: entering.enter(club, number))
    return member.page(lang)


@operation("DELETE", "/api/clubs/{club_id}/tournament/entrants/{number}")
def withdraw_entrant(club_id: str, number: int, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Withdraw, or as organiser withdraw a member. A game in play is lost."""
    member = Membership(backend, club_id, token)
    member.require_self_or_organiser(number)
    member.change(lambda club, _: entering.withdraw(club, number))
    member.settle()
    return member.page(lang)


@operation("POST", "/api/clubs/{club_id}/tournament/round")
def start_round(club_id: str, body: NextRound, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Organiser: pair the next round and deal it."""

    def started(club: Club) -> Club | ClubChange:
        if body.round is not None and club.tournament and body.round <= len(club.tournament.rounds):
            return club
        tournament = entering.running(club)
        rounds.check_may_start(tournament)
        return rounds.start(club, backend.workers.run_for_play(next_pairings, tournament))

    member = Membership(backend, club_id, token)
    member.organise(started)
    return member.page(lang)


@operation("DELETE", "/api/clubs/{club_id}/tournament/round")
def call_time(club_id: str, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Organiser: call time."""
    member = Membership(backend, club_id, token)
    member.organise(rounds.call_time)
    member.settle()
    return member.page(lang)


@operation("GET", "/api/clubs/{club_id}/tournaments/{number}")
def past_tournament(club_id: str, number: int, token: str, backend: ClubBackend, lang: str) -> TournamentJson:
    """An earlier tournament."""
    club = Membership(backend, club_id, token).club
    if number not in club.past_tournaments:
        raise Missing("not_found")
    shelved = documents.read(Tournament, backend.clubs.shelved(club_id, "tournament", number))
    return tournament_json(club, shelved, (), lang)
