"""Founding a club, and who belongs to it. A change gives the same club if there is nothing to do."""

import time
from dataclasses import replace
from itertools import count

from cassino.clubs import open_tables
from cassino.clubs.club import Club, Credentials, Member
from cassino.clubs.standings import Season
from cassino.clubs.tournaments import entering
from cassino.core.game.terms import Terms
from cassino.tables import tokens
from cassino.tables.handover import TRANSFER_SECONDS
from cassino.tables.refusal import Conflict, Forbidden
from cassino.tables.seating import with_link

MOST_MEMBERS = 500


def seat_token(member_token: str) -> str:
    """What a member sits at the club's tables with. It opens nothing at the club itself."""
    return tokens.token_for(member_token, "seat")


def credentials_for(member_token: str) -> Credentials:
    return Credentials(tokens.digest(member_token), tokens.digest(seat_token(member_token)))


def found(title: str, terms: Terms, name: str, credentials: Credentials) -> Club:
    now = time.time()
    return Club(tokens.new_id(), title, terms, Season(1, now), now, {1: Member(name, credentials, now)})


def check_invite(club: Club, invite: str) -> None:
    if not club.is_public and invite not in club.invites:
        raise Forbidden("bad_invite.club")


def add_invite(club: Club, invite: str) -> Club:
    return club if invite in club.invites else replace(club, invites=with_link(club.invites, invite))


def add_screen_link(club: Club, link: str) -> Club:
    if link in club.screen_links:
        return club
    return replace(club, screen_links=with_link(club.screen_links, link))


def withdraw_links(club: Club) -> Club:
    return replace(club, invites=(), screen_links=(), withdrawals=club.withdrawals + 1)


def join(club: Club, invite: str, name: str, credentials: Credentials) -> Club:
    if club.find_member(credentials.token) is not None:
        return club
    check_invite(club, invite)
    club, number = _with_room(club), club.last_number + 1
    member = Member(_unlike_the_others(club, name, number), credentials, time.time())
    return replace(club, members={**club.members, number: member}, last_number=number)


def rename(club: Club, number: int, name: str) -> Club:
    return club.changing_member(number, name=_unlike_the_others(club, name, number))


def name_organiser(club: Club, number: int) -> Club:
    club.credentials_of(number)
    return club if number == club.organiser else replace(club, organiser=number)


def check_may_leave(club: Club, number: int) -> None:
    if number == club.organiser:
        raise Conflict("organiser_stays")


def leave(club: Club, number: int) -> Club:
    """Their results stay, under their name."""
    check_may_leave(club, number)
    club = entering.withdraw(open_tables.stand_up(club, number), number)
    return club.changing_member(number, credentials=None, transfer=None, games=())


def forget(club: Club, number: int) -> Club:
    """Erases one who has left. Others' results against them stay, with no name."""
    lines = {member: line for member, line in club.season.lines.items() if member != number}
    members = {other: member for other, member in club.members.items() if other != number}
    return replace(club, members=members, season=replace(club.season, lines=lines))


def offer_transfer(club: Club, number: int, code: str) -> Club:
    return club.changing_member(number, transfer=code, transfer_until=time.time() + TRANSFER_SECONDS)


def member_on_offer(club: Club, code: str) -> int:
    for number, member in club.members.items():
        if member.transfer == code and time.time() < member.transfer_until:
            return number
    raise Forbidden("bad_code.club")


def claim(club: Club, code: str, credentials: Credentials) -> Club:
    if club.find_member(credentials.token) is not None:
        return club
    return club.changing_member(member_on_offer(club, code), credentials=credentials, transfer=None)


def _with_room(club: Club) -> Club:
    """A full club forgets one who has left. A public one also forgets whoever has been idle longest."""
    if len(club.members) < MOST_MEMBERS:
        return club
    busy = {club.organiser, *(member for game in club.games.values() for member in game.members)}
    if club.tournament and not club.tournament.is_over:
        busy.update(club.tournament.entrants)
    spare = [
        (member.credentials is not None, bool(member.games), member.active, number)
        for number, member in club.members.items()
        if number not in busy and (club.is_public or member.credentials is None)
    ]
    if not spare:
        raise Conflict("club_full", count=MOST_MEMBERS)
    number = min(spare)[-1]
    return forget(leave(club, number), number)


def _unlike_the_others(club: Club, name: str, number: int) -> str:
    taken = {member.name.casefold() for other, member in club.members.items() if other != number}
    if not name or name.casefold() not in taken:
        return name
    return next(numbered for n in count(2) if (numbered := f"{name} {n}").casefold() not in taken)
