"""A seat goes to another device: by its holder's own code, or by the code of the others, all agreeing.

The game keeps each such change. A holder whom the others replaced can always take the seat back.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from cassino.core.game.handovers import Handover, How
from cassino.tables.absence import LOST_AFTER_DAYS
from cassino.tables.refusal import Conflict, Forbidden
from cassino.tables.seating import device_beside, require_seat
from cassino.tables.table import FormerHolder, Seat, Table, Vote

T = TypeVar("T", bound=Handover | FormerHolder)

TRANSFER_SECONDS = 600
_MOST_HANDOVERS, _MOST_FORMER_HOLDERS = 100, 16


def offer_transfer(table: Table, seat: int, code: str) -> Table:
    return table.changing_seat(seat, transfer=code, transfer_until=time.time() + TRANSFER_SECONDS)


def agree_to_reinvite(table: Table, asker: int, number: int, code: str, is_long_gone: bool) -> Table:
    """The asker's `code` will claim the seat once everyone has agreed, unless its holder turns up first."""
    table.require_game()
    table.require_player(asker)
    table.require_player(number)
    votes = table.seats[number].reinvite
    if not is_long_gone or asker in table.seats_on_device(number):
        if table.pace.slow:
            raise Conflict("not_away.reinvite_slow", count=table.pace.days or LOST_AFTER_DAYS)
        raise Conflict("not_away.reinvite")
    if Vote(asker, code) in votes:
        return table
    return table.changing_seat(number, reinvite=(*(v for v in votes if v.seat != asker), Vote(asker, code)))


def yet_to_agree(table: Table, number: int) -> list[int]:
    """Who, of those still playing, has not agreed to invite this person again. A device has one vote."""
    counted = (number, *(vote.seat for vote in table.seats[number].reinvite))
    devices = {table.seats[seat].device for seat in counted}
    return [n for n, seat in table.people() if seat.device not in devices and not seat.computer_plays]


def holder_of(table: Table, number: int) -> str:
    require_seat(len(table.seats), number)
    if not (token := table.seats[number].token):
        raise Conflict("not_away.reinvite")
    return token


def claim(table: Table, code: str, token: str, beside: frozenset[str]) -> Table:
    """`beside` are the tokens that the claiming device holds already."""
    if table.find_seat(token) is not None:
        return table
    number = _seat_on_offer(table, code)
    if table.seats[number].transfer == code:
        return _hand_over(table, number, "moved", token, beside)
    if yet_to_agree(table, number):
        raise Conflict("not_agreed")
    # Whoever has this link may be an opponent, so it opens no hand that is already dealt.
    table = table.changing_seat(number, sits_out=table.phase == "playing")
    return _hand_over(table, number, "invited", token, beside)


def may_reclaim(table: Table, token: str) -> bool:
    lost = table.lost_seat_of(token)
    return lost is not None and lost[1].how == "invited"


def reclaim(table: Table, token: str, beside: frozenset[str]) -> Table:
    """Gives the seat back to a holder whom the others replaced. All who came after lose it for good."""
    if table.find_seat(token) is not None:
        return table
    lost = table.lost_seat_of(token)
    if lost is None or lost[1].how != "invited":
        raise table.refusal_of(token)
    number, holder = lost
    former = table.seats[number].former
    earlier, later = former[: former.index(holder)], former[former.index(holder) + 1 :]
    came_by_invitation = any(each.how == "invited" for each in earlier)
    table = table.changing_seat(
        number,
        former=(*earlier, *(each._replace(how="reclaimed") for each in later)),
        sits_out=came_by_invitation and table.phase == "playing",
    )
    return _hand_over(table, number, "reclaimed", token, beside)


def follow(table: Table, moved: Seat, beside: frozenset[str]) -> Table:
    """Does here what was done to the seat `moved` at another table, which began with the same tokens."""
    if moved.token is None or not moved.former or table.find_seat(moved.token) is not None:
        return table
    if moved.former[-1].how == "reclaimed" and may_reclaim(table, moved.token):
        return reclaim(table, moved.token, beside)
    lost = {holder.token: holder.how for holder in moved.former}
    for number, seat in table.people():
        if seat.token not in lost:
            continue
        how = lost[seat.token]
        if how == "invited":
            table = table.changing_seat(number, sits_out=table.phase == "playing")
        return _hand_over(table, number, how, moved.token, beside)
    # The one who had the seat may have passed it on here, under a token that the other table never saw.
    for number, seat in table.people():
        if any(lost.get(holder.token) == "reclaimed" for holder in seat.former):
            return _hand_over(table, number, "reclaimed", moved.token, beside)
    return table


def _seat_on_offer(table: Table, code: str) -> int:
    for number, seat in table.people():
        if seat.transfer == code and time.time() < seat.transfer_until:
            return number
        if table.phase != "over" and any(vote.code == code for vote in seat.reinvite):
            return number
    raise Forbidden("bad_code")


def _hand_over(table: Table, number: int, how: How, token: str, beside: frozenset[str]) -> Table:
    seat = table.seats[number]
    former = [*(each for each in seat.former if each.token != token), FormerHolder(str(seat.token), how)]
    table = table.changing_seat(
        number,
        token=token,
        device=device_beside(table, beside - {str(seat.token)}),
        since=time.time(),
        transfer=None,
        former=_at_most(_MOST_FORMER_HOLDERS, former),
    ).attended(number)
    if not table.is_under_way:
        return table
    plays = len(table.hand.history) if table.hand and table.phase == "playing" else 0
    handovers = [*table.handovers, Handover(number, how, table.hands_played, plays)]
    return replace(table, handovers=_at_most(_MOST_HANDOVERS, handovers))


def _at_most(most: int, entries: Sequence[T]) -> tuple[T, ...]:
    """Anyone can move their own seat without end, so the oldest such move makes way, and hides no other."""
    if len(entries) <= most:
        return tuple(entries)
    dropped = next((index for index, each in enumerate(entries[:-1]) if each.how == "moved"), most - 1)
    return (*entries[:dropped], *entries[dropped + 1 :])
