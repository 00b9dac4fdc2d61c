"""A table at one version. Nothing here is changed in place: a change makes the next table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from cassino.core.errors import CassinoError
from cassino.core.game.hand import Hand
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.view import View
from cassino.tables.refusal import Conflict, UnknownToken

Phase = Literal["waiting", "playing", "scored", "over"]
Start = Literal["full", "host", "ready"]

NOT_PLAYING = {"waiting": "not_playing.waiting", "scored": "not_playing.scored", "over": "not_playing.over"}


@dataclass(frozen=True)
class Seat:
    """A computer has a level, a person has a token's digest, and an open seat has neither."""

    level: str | None = None
    token: str | None = None
    name: str = ""
    device: int = 0  # Seats that pass one device round share its number.
    since: float = 0  # When the device took the seat.
    host: bool = False
    ready: bool = False
    stand_in: bool = False
    randomness: str | None = None  # For the next shuffle.
    transfer: str | None = None  # The digest of the code that moves this seat.
    transfer_until: float = 0

    @property
    def kind(self) -> Literal["human", "computer", "open"]:
        return "human" if self.token else "computer" if self.level else "open"


class Receipt(NamedTuple):
    """A person's stored move, by which a resend is known."""

    version: int
    seat: int
    move: str


@dataclass(frozen=True)
class FinishedHand:
    index: int
    hand: Hand
    contributors: tuple[int, ...]
    after: Scoreboard

    @property
    def before(self) -> Scoreboard:
        points = self.hand.position.count().points
        totals = tuple(total - won for total, won in zip(self.after.totals, points, strict=True))
        return score_at_deal(self.hand, Scoreboard(self.after.terms, totals, self.index))


def score_at_deal(hand: Hand, board: Scoreboard) -> Scoreboard:
    """The score that the hand's rules look at. A practice hand brings that of the game it came from."""
    began = hand.start.view(0).began
    if began is None:
        return board
    terms = board.terms if began.target is None else replace(board.terms, target=began.target, hands=None)
    return Scoreboard(terms, began.totals, board.hands_played, began.pots)


@dataclass(frozen=True)
class Table:
    id: str
    scoreboard: Scoreboard
    seats: tuple[Seat, ...]
    invite: str  # A digest.
    next_secret: str
    created: float
    updated: float
    version: int = 1
    phase: Phase = "waiting"
    start: Start = "full"
    hints: bool = False
    practice: bool = False
    hand: Hand | None = None  # In play, or just finished. Copy it before playing on it.
    contributors: tuple[int, ...] = ()  # The seats whose randomness is in this hand's shuffle.
    receipts: tuple[Receipt, ...] = ()
    undos: int = 0
    rematch: str | None = None

    @property
    def terms(self) -> Terms:
        return self.scoreboard.terms

    @property
    def hands_played(self) -> int:
        return self.scoreboard.hands_played

    @property
    def turn(self) -> int | None:
        return self.hand.position.turn if self.hand and self.phase == "playing" else None

    @property
    def computer_to_move(self) -> bool:
        turn = self.turn
        return turn is not None and (self.seats[turn].level is not None or self.seats[turn].stand_in)

    @property
    def is_solo(self) -> bool:
        """One person against computers."""
        return sum(seat.level is None for seat in self.seats) == 1

    @property
    def hints_allowed(self) -> bool:
        return self.hints or self.is_solo

    @property
    def last_hand(self) -> FinishedHand | None:
        """The hand just finished, until the next is dealt."""
        if self.hand is None or not self.hand.position.is_over:
            return None
        return FinishedHand(self.hands_played - 1, self.hand, self.contributors, self.scoreboard)

    def people(self) -> Iterator[tuple[int, Seat]]:
        return ((number, seat) for number, seat in enumerate(self.seats) if seat.token)

    def seats_on_device(self, seat: int) -> list[int]:
        return [number for number, person in self.people() if person.device == self.seats[seat].device]

    def find_seat(self, token_digest: str) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.token == token_digest), None)

    def seat_of(self, token_digest: str) -> int:
        seat = self.find_seat(token_digest)
        if seat is None:
            raise UnknownToken("bad_token")
        return seat

    def hand_in_play(self) -> Hand:
        if self.hand is None or self.phase != "playing":
            raise Conflict(NOT_PLAYING[self.phase])
        return self.hand

    def require_turn(self, seat: int) -> None:
        if self.hand_in_play().position.turn != seat:
            raise Conflict("not_your_turn")

    def view(self, seat: int) -> View:
        return self.scoreboard.view(self.hand_in_play(), seat)

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def changing_seat(self, number: int, **changes: Any) -> "Table":
        """This very table if the seat is already so."""
        seat = replace(self.seats[number], **changes)
        return self if seat == self.seats[number] else self.with_seat(number, seat)


class Outcome(NamedTuple):
    """A change that brings more than the next table."""

    table: Table
    rematch: Table | None = None  # A new table, stored in the same transaction.
    refusal: CassinoError | None = None  # Raised once the table is stored.
