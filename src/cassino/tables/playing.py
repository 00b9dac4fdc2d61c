"""How a game advances. Each change returns the next table, or the same one if there is nothing to do."""

import time
from collections.abc import Iterable
from dataclasses import replace

from cassino.core.cards.move import Move
from cassino.core.errors import IllegalMove, PartnerRefusal
from cassino.core.game.hand import Hand
from cassino.core.hand import shuffle
from cassino.i18n.text import printable
from cassino.tables.refusal import Conflict
from cassino.tables.table import Outcome, Receipt, Table

# Undone moves stay in the log, which is stored with each move.
_LONGEST_LOG = 1000


def deal(table: Table) -> Table:
    if not table.next_secret:
        return table  # A copy of the table on a guest's device never deals.
    offered = {number: seat.randomness for number, seat in table.people() if seat.randomness}
    if table.club and table.club.deals:
        offered = {}  # Duplicate deals are the same at every table.
    mixed = shuffle.Shuffle(table.next_secret, tuple(offered.values()))
    return replace(
        table,
        phase="playing",
        hand=Hand(shuffle.deal(table.scoreboard.setup, mixed.seed), mixed),
        contributors=tuple(offered),
        next_secret=table.club.secret_for(table.hands_played + 1) if table.club else shuffle.new_secret(),
        seats=tuple(replace(seat, ready=False, randomness=None, resigning=False) for seat in table.seats),
        receipts=(),
        timed_out=(),
        stood_in=(),
    )


def deal_if_due(table: Table) -> Table:
    all_ready = all(seat.is_ready for seat in table.seats) and any(seat.ready for seat in table.seats)
    if table.phase == "waiting":
        due = table.is_full and (table.start == "full" or (table.start == "ready" and all_ready))
    else:
        due = table.phase == "scored" and all_ready
    return deal(table) if due else table


def ready(table: Table, seat: int, randomness: str | None) -> Table:
    if table.phase not in ("waiting", "scored"):
        return table.attended(seat)
    table = table.changing_seat(seat, randomness=randomness or table.seats[seat].randomness)
    for number in table.seats_on_device(seat):
        table = table.attended(number).changing_seat(number, ready=True)
    return deal_if_due(table)


def move(table: Table, seat: int, text: str, version: int) -> Table | Outcome:
    """A person's move."""
    _require_version(table, version)
    table.require_turn(seat)
    table = table.attended(seat)
    hand = table.hand_in_play().copy()
    try:
        played = hand.play(text).move
    except PartnerRefusal as refusal:
        return Outcome(replace(table, hand=hand), refusal=refusal)
    wordings = [text] if text == str(played) else dict.fromkeys([str(played), _wording(text)])
    return _advance(table, hand, (*table.receipts, *(Receipt(version, seat, each) for each in wordings)))


def is_computers_move(table: Table) -> bool:
    """Whether the computer is to move now, for itself or for a person."""
    return table.computer_to_move or (table.deadline is not None and time.time() >= table.deadline)


def computer_move(table: Table, chosen: Move, version: int) -> Table:
    """Also the move of a person out of time. Nothing happens if another node, or that person, was quicker."""
    if table.play_version > version or not is_computers_move(table):
        return table
    hand = table.hand_in_play().copy()
    seat = table.seats[turn := hand.position.turn]
    if not table.computer_to_move:
        table = replace(table, timed_out=(*table.timed_out, len(hand.history)))
    elif seat.level is None:
        table = replace(table, stood_in=(*table.stood_in, len(hand.history)))
    if table.club:
        table = table.changing_seat(turn, computer_moves=seat.computer_moves + 1)
    hand.play(chosen)
    return _advance(table, hand, table.receipts)


def after_interruption(table: Table, ended: float) -> Table:
    """A clock that was running while nobody could move starts again."""
    if table.deadline is None or table.waiting_since >= ended:
        return table
    return replace(table, waiting_since=max(ended, time.time()))


def between_hands(table: Table) -> Table:
    """The game ends here if it is decided, or if no person is left to play it out."""
    board = table.scoreboard.after_calling_off() if table.is_deserted else table.scoreboard
    return replace(table, scoreboard=board, phase="over" if board.is_over else "scored")


def with_hint(table: Table, _seat: int) -> Table:
    return table if table.hinted else replace(table, hinted=True)


def is_resend(receipts: Iterable[Receipt], seat: int, text: str, version: int) -> bool:
    return Receipt(version, seat, _wording(text)) in receipts


def _wording(text: str) -> str:
    """A move as a receipt keeps it: canonical, unless only the position tells what the words mean."""
    try:
        return str(Move.parse(text))
    except IllegalMove:
        return " ".join(printable(text).split())


def can_undo(table: Table, seat: int) -> bool:
    if table.hand is None or table.phase != "playing" or not table.is_solo or table.is_deserted:
        return False
    return len(table.hand.log) < _LONGEST_LOG and any(
        play.seat == seat and not play.refused for play in table.hand.history
    )


def undo(table: Table, seat: int, version: int) -> Table:
    _require_version(table, version)
    hand = table.hand_in_play().copy()
    if not can_undo(table, seat):
        raise Conflict("cannot_undo" if table.is_solo else "cannot_undo.people")
    hand.undo(seat)
    return replace(table, hand=hand, undos=table.undos + 1)


def _advance(table: Table, hand: Hand, receipts: tuple[Receipt, ...]) -> Table:
    if not hand.position.is_over:
        return table.changed(hand=hand, receipts=receipts)
    scoreboard = table.scoreboard.after_hand(hand)
    seats = tuple(replace(seat, sits_out=False) for seat in table.seats)
    return between_hands(replace(table, hand=hand, receipts=receipts, scoreboard=scoreboard, seats=seats))


def _require_version(table: Table, version: int) -> None:
    """Nothing but play makes a move stale: not talk, a new name, or a change of seats."""
    if not table.play_version <= version <= table.version:
        raise Conflict("stale_version")
