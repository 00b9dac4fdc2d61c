"""Announcing a tournament, and who is in it."""

from dataclasses import replace

from cassino.clubs.club import Club, ClubChange
from cassino.clubs.tournaments.tournament import MOST, Tournament
from cassino.tables.refusal import Conflict


def announce(club: Club, tournament: Tournament) -> ClubChange:
    """A club runs one at a time. The last one is shelved, if any of it was played."""
    last = club.tournament
    if last and not last.is_over:
        raise Conflict("tournament_running")
    shelved = last if last and last.rounds else None
    past = {**club.past_tournaments, shelved.number: shelved.title} if shelved else club.past_tournaments
    tournament = replace(tournament, number=max(past, default=0) + 1)
    return ClubChange(replace(club, tournament=tournament, past_tournaments=past), shelved=shelved)


def running(club: Club) -> Tournament:
    if club.tournament is None or club.tournament.is_over:
        raise Conflict("no_tournament")
    return club.tournament


def may_enter(tournament: Tournament, member: int) -> bool:
    """A Swiss takes latecomers, and either kind takes back one who withdrew."""
    if tournament.is_over or member in tournament.active:
        return False
    has_room = len(tournament.entrants) < MOST and (tournament.system == "swiss" or not tournament.rounds)
    return has_room or member in tournament.entrants


def enter(club: Club, member: int) -> Club:
    tournament = running(club)
    club.credentials_of(member)
    if member in tournament.active:
        return club
    if not may_enter(tournament, member):
        raise Conflict(
            "entries_closed.full" if len(tournament.entrants) >= MOST else "entries_closed", count=MOST
        )
    entrants = tuple(dict.fromkeys((*tournament.entrants, member)))
    withdrawn = tuple(other for other in tournament.withdrawn if other != member)
    return replace(club, tournament=replace(tournament, entrants=entrants, withdrawn=withdrawn))


def withdraw(club: Club, member: int) -> Club:
    """Once play has begun they stay in the list, with what they scored, and give up a game in play."""
    tournament = club.tournament
    if tournament is None or tournament.is_over or member not in tournament.active:
        return club
    if tournament.rounds:
        return replace(club, tournament=replace(tournament, withdrawn=(*tournament.withdrawn, member)))
    entrants = tuple(other for other in tournament.entrants if other != member)
    return replace(club, tournament=replace(tournament, entrants=entrants))
