"""A seat goes to another device: by its holder's own code, or by the code of the others, all agreeing."""

import time

from cassino.tables.refusal import Conflict, Forbidden
from cassino.tables.seating import new_device, require_seat
from cassino.tables.table import Table, Vote

TRANSFER_SECONDS = 600


def offer_transfer(table: Table, seat: int, code: str) -> Table:
    return table.changing_seat(seat, transfer=code, transfer_until=time.time() + TRANSFER_SECONDS)


def agree_to_reinvite(table: Table, asker: int, number: int, code: str, is_away: bool) -> Table:
    """The asker's `code` will claim the seat once everyone has agreed, unless its holder turns up first."""
    table.require_game()
    table.require_player(asker)
    table.require_player(number)
    votes = table.seats[number].reinvite
    if not is_away or asker in table.seats_on_device(number):
        raise Conflict("not_away.reinvite")
    if Vote(asker, code) in votes:
        return table
    return table.changing_seat(number, reinvite=(*(v for v in votes if v.seat != asker), Vote(asker, code)))


def yet_to_agree(table: Table, number: int) -> list[int]:
    """Who, of those still playing, has not agreed to invite this person again. A device has one vote."""
    counted = (number, *(vote.seat for vote in table.seats[number].reinvite))
    devices = {table.seats[seat].device for seat in counted}
    return [n for n, seat in table.people() if seat.device not in devices and not seat.computer_plays]


def seat_on_offer(table: Table, code: str) -> int | None:
    for number, seat in table.people():
        if seat.transfer == code and time.time() < seat.transfer_until:
            return number
        if table.phase != "over" and any(vote.code == code for vote in seat.reinvite):
            return number
    return None


def claim(table: Table, code: str, token: str, beside: frozenset[str]) -> Table:
    if table.find_seat(token) is not None:
        return table
    number = seat_on_offer(table, code)
    if number is None:
        raise Forbidden("bad_code")
    if table.seats[number].transfer != code:
        if yet_to_agree(table, number):
            raise Conflict("not_agreed")
        # Whoever has this link may be an opponent, so it opens no hand that is already dealt.
        table = table.changing_seat(number, sits_out=table.phase == "playing")
    return hand_over(table, table.seats[number].token, token, beside)


def hand_over(table: Table, old_token: str | None, token: str, beside: frozenset[str]) -> Table:
    """Moves the old token's seat, if it has one here, to the device that holds the tokens in `beside`."""
    number = table.find_seat(old_token) if old_token else None
    if number is None:
        return table
    shared = (seat.device for n, seat in table.people() if seat.token in beside and n != number)
    device = next(shared, new_device(table))
    moved = table.changing_seat(number, token=token, device=device, since=time.time(), transfer=None)
    return moved.attended(number)


def holder_of(table: Table, number: int) -> str:
    require_seat(len(table.seats), number)
    if not (token := table.seats[number].token):
        raise Conflict("not_away.reinvite")
    return token
