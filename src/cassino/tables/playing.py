"""How a game advances. Each change returns the next table, or the same one if there is nothing to do."""

from collections.abc import Iterable
from dataclasses import replace

from cassino.core.cards.move import Move
from cassino.core.errors import IllegalMove, PartnerRefusal
from cassino.core.game.hand import Hand
from cassino.core.hand import shuffle
from cassino.i18n.text import printable
from cassino.tables.refusal import Conflict
from cassino.tables.table import Outcome, Phase, Receipt, Table

# Undone moves stay in the log, which is stored with each move.
_LONGEST_LOG = 1000


def deal(table: Table) -> Table:
    offered = {number: seat.randomness for number, seat in table.people() if seat.randomness}
    mixed = shuffle.Shuffle(table.next_secret, tuple(offered.values()))
    return replace(
        table,
        phase="playing",
        hand=Hand(shuffle.deal(table.scoreboard.setup, mixed.seed), mixed),
        contributors=tuple(offered),
        next_secret=shuffle.new_secret(),
        seats=tuple(replace(seat, ready=False, randomness=None) for seat in table.seats),
        receipts=(),
    )


def deal_if_due(table: Table) -> Table:
    all_ready = all(seat.ready or seat.stand_in for _, seat in table.people())
    if table.phase == "waiting":
        full = all(seat.kind != "open" for seat in table.seats)
        due = full and (table.start == "full" or (table.start == "ready" and all_ready))
    else:
        due = table.phase == "scored" and all_ready
    return deal(table) if due else table


def ready(table: Table, seat: int, randomness: str | None) -> Table:
    if table.phase not in ("waiting", "scored"):
        return table.changing_seat(seat, stand_in=False)
    table = table.changing_seat(seat, randomness=randomness or table.seats[seat].randomness)
    for number in table.seats_on_device(seat):
        table = table.changing_seat(number, ready=True, stand_in=False)
    return deal_if_due(table)


def move(table: Table, seat: int, text: str, version: int) -> Table | Outcome:
    """A person's move."""
    _require_version(table, version)
    table.require_turn(seat)
    if table.seats[seat].stand_in:
        table = table.changing_seat(seat, stand_in=False)
    hand = table.hand_in_play().copy()
    try:
        played = hand.play(text).move
    except PartnerRefusal as refusal:
        return Outcome(replace(table, hand=hand), refusal=refusal)
    wordings = dict.fromkeys([str(played), _wording(text)])
    return _advance(table, hand, (*table.receipts, *(Receipt(version, seat, each) for each in wordings)))


def computer_move(table: Table, chosen: Move, version: int) -> Table:
    """Nothing happens if the table has moved on, as when another node was quicker."""
    if table.version != version:
        return table
    hand = table.hand_in_play().copy()
    hand.play(chosen)
    return _advance(table, hand, table.receipts)


def is_resend(receipts: Iterable[Receipt], seat: int, text: str, version: int) -> bool:
    return Receipt(version, seat, _wording(text)) in receipts


def _wording(text: str) -> str:
    """A move as a receipt keeps it: canonical, unless only the position tells what the words mean."""
    try:
        return str(Move.parse(text))
    except IllegalMove:
        return " ".join(printable(text).split())


def can_undo(table: Table, seat: int) -> bool:
    if table.hand is None or table.phase != "playing" or not table.is_solo:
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
        return replace(table, hand=hand, receipts=receipts)
    scoreboard = table.scoreboard.after_hand(hand)
    phase: Phase = "over" if scoreboard.is_over else "scored"
    return replace(table, hand=hand, receipts=receipts, scoreboard=scoreboard, phase=phase)


def _require_version(table: Table, version: int) -> None:
    if version != table.version:
        raise Conflict("stale_version")
