"""Founding a club, joining it and leaving it."""

from dataclasses import replace

from typing_extensions import TypedDict

from cassino.api.bodies import Body, Key, Name
from cassino.api.clubs.bodies import HouseRules, Title
from cassino.api.clubs.keeping import ClubBackend
from cassino.api.clubs.membership import Membership, erase_at_tables, link_secret, move_seats
from cassino.api.clubs.settling import change_table
from cassino.api.clubs.shapes import ClubPage, ClubPreview, preview_json
from cassino.api.registry import operation
from cassino.clubs import members
from cassino.clubs.club import Club
from cassino.core.game.terms import Terms
from cassino.core.rules.switches import Rules
from cassino.tables import tokens
from cassino.tables.club_play import call_time, unsealed
from cassino.tables.handover import TRANSFER_SECONDS
from cassino.tables.refusal import Missing


class NewClub(HouseRules):
    """`name` is the organiser's."""

    title: Title
    name: Name = ""


class ClubSettings(HouseRules):
    title: Title | None = None
    organiser: int | None = None


class ClubInvited(Body):
    """The public club needs no `invite`."""

    invite: str = ""


class JoiningClub(ClubInvited):
    name: Name = ""
    key: Key = None


class MemberName(Body):
    name: Name


class MemberClaim(Body):
    code: str
    key: Key = None


class MemberToken(TypedDict):
    token: str


class FoundedClub(MemberToken):
    id: str
    invite: str


class PublicClub(TypedDict):
    club: ClubPreview | None


class ClubLinks(TypedDict):
    """`screen` is a token that reads the tournaments, and nothing else."""

    invite: str
    screen: str


class MemberTransfer(TypedDict):
    code: str
    expires_in: int


class Done(TypedDict):
    pass


@operation("POST", "/api/clubs", status=201)
def found_club(body: NewClub, backend: ClubBackend) -> FoundedClub:
    """Found a club."""
    token = tokens.new_token()
    club = members.found(body.title, body.terms(Terms(Rules())), body.name, members.credentials_for(token))
    invite = link_secret(club, token, "invite")
    backend.clubs.found(members.add_invite(club, tokens.digest(invite)))
    return {"id": club.id, "token": token, "invite": invite}


@operation("GET", "/api/clubs")
def public_club(backend: ClubBackend) -> PublicClub:
    """The club that is open to all, if any."""
    club = backend.clubs.public()
    return {"club": preview_json(club) if club else None}


@operation("POST", "/api/clubs/{club_id}/preview")
def preview_club(club_id: str, body: ClubInvited, backend: ClubBackend) -> ClubPreview:
    """Look at a club before joining it."""
    club = backend.clubs.read(club_id)
    members.check_invite(club, tokens.digest(body.invite))
    return preview_json(club)


@operation("POST", "/api/clubs/{club_id}/join")
def join_club(club_id: str, body: JoiningClub, backend: ClubBackend) -> MemberToken:
    """Join by invitation."""
    token = tokens.token_for(f"{club_id} {body.invite}", body.key)
    invite, credentials = tokens.digest(body.invite), members.credentials_for(token)
    members.check_invite(backend.clubs.read(club_id), invite)
    backend.clubs.admit_addition()
    backend.clubs.change(club_id, lambda club: members.join(club, invite, body.name, credentials))
    return {"token": token}


@operation("GET", "/api/clubs/{club_id}")
def club_page(club_id: str, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """The club, your games and the standings. Asking marks you as here."""
    return Membership(backend, club_id, token).page(lang)


@operation("PATCH", "/api/clubs/{club_id}")
def change_club(club_id: str, body: ClubSettings, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Organiser: change the club."""

    def changed(club: Club) -> Club:
        club = replace(club, title=body.title or club.title, terms=body.terms(club.terms))
        return club if body.organiser is None else members.name_organiser(club, body.organiser)

    member = Membership(backend, club_id, token)
    member.organise(changed)
    return member.page(lang)


@operation("DELETE", "/api/clubs/{club_id}")
def close_club(club_id: str, token: str, backend: ClubBackend) -> Done:
    """Organiser: delete the club. A tournament's games are stopped."""
    member = Membership(backend, club_id, token)
    member.club.require_organiser(member.number)
    in_tournament = [table for table, game in member.club.games.items() if game.tournament]
    for change in (call_time, unsealed):
        for table in in_tournament:
            change_table(backend, table, change)
    backend.clubs.delete(club_id)
    return {}


@operation("POST", "/api/clubs/{club_id}/links")
def club_links(club_id: str, token: str, backend: ClubBackend) -> ClubLinks:
    """Organiser: the invitation, and a screen's link."""
    member = Membership(backend, club_id, token)
    invite, screen = member.secret_for("invite"), member.secret_for("screen")
    member.organise(
        lambda club: members.add_screen_link(
            members.add_invite(club, tokens.digest(invite)), tokens.digest(screen)
        )
    )
    return {"invite": invite, "screen": screen}


@operation("DELETE", "/api/clubs/{club_id}/links")
def withdraw_club_links(club_id: str, token: str, backend: ClubBackend) -> Done:
    """Organiser: withdraw both links."""
    Membership(backend, club_id, token).organise(members.withdraw_links)
    return {}


@operation("PUT", "/api/clubs/{club_id}/name")
def rename_member(club_id: str, body: MemberName, token: str, backend: ClubBackend, lang: str) -> ClubPage:
    """Change your name."""
    member = Membership(backend, club_id, token)
    member.change(lambda club, you: members.rename(club, you, body.name))
    return member.page(lang)


@operation("DELETE", "/api/clubs/{club_id}/members/{number}")
def remove_member(club_id: str, number: int, token: str, backend: ClubBackend) -> Done:
    """Leave, or as organiser remove a member. Their results stay."""
    member = _about_to_remove(backend, club_id, token, number)
    member.change(lambda club, _: members.leave(club, number))
    member.settle()
    return {}


@operation("DELETE", "/api/clubs/{club_id}/members/{number}/name")
def erase_member(club_id: str, number: int, token: str, backend: ClubBackend) -> Done:
    """The same, and erase the name from the club and its tables."""
    member = _about_to_remove(backend, club_id, token, number)
    erase_at_tables(backend, member.club, number)
    member.change(lambda club, _: members.forget(members.leave(club, number), number))
    member.settle()
    return {}


@operation("POST", "/api/clubs/{club_id}/transfer")
def transfer_membership(club_id: str, token: str, backend: ClubBackend) -> MemberTransfer:
    """A code that moves your membership, with its seats."""
    code = tokens.new_token()
    Membership(backend, club_id, token).change(
        lambda club, you: members.offer_transfer(club, you, tokens.digest(code))
    )
    return {"code": code, "expires_in": TRANSFER_SECONDS}


@operation("POST", "/api/clubs/{club_id}/claim")
def claim_membership(club_id: str, body: MemberClaim, backend: ClubBackend) -> MemberToken:
    """Take a membership that is being moved."""
    token = tokens.token_for(body.code, body.key)
    code, credentials = tokens.digest(body.code), members.credentials_for(token)

    def claimed(club: Club) -> Club:
        if club.find_member(credentials.token) is None:
            move_seats(backend, club, members.member_on_offer(club, code), credentials.seat)
        return members.claim(club, code, credentials)

    backend.clubs.change(club_id, claimed)
    return {"token": token}


def _about_to_remove(backend: ClubBackend, club_id: str, token: str, number: int) -> Membership:
    member = Membership(backend, club_id, token)
    member.require_self_or_organiser(number)
    members.check_may_leave(member.club, number)
    if number not in member.club.members:
        raise Missing("no_member")
    return member
