"""A table at one version. Nothing here is changed in place: a change makes the next table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from cassino.core.errors import CassinoError
from cassino.core.game.hand import Hand
from cassino.core.game.handovers import Handover, How
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.shuffle import Shuffle
from cassino.core.hand.view import View
from cassino.tables.club_game import ClubGame
from cassino.tables.pace import LIVE, Pace
from cassino.tables.refusal import Conflict, Forbidden, Refusal, UnknownToken

Phase = Literal["waiting", "playing", "scored", "over"]
Start = Literal["full", "host", "ready"]

NOT_PLAYING = {"waiting": "not_playing.waiting", "scored": "not_playing.scored", "over": "not_playing.over"}
_SEAT_LOST = {"moved": "bad_token.moved", "invited": "bad_token.invited", "reclaimed": "bad_token.reclaimed"}


class Vote(NamedTuple):
    """A seat's agreement to invite a person again, with the digest of the code that it may pass on."""

    seat: int
    code: str


class FormerHolder(NamedTuple):
    """The digest of a token that held a seat, and how the seat left it."""

    token: str
    how: How


class Remark(NamedTuple):
    version: int  # Of the table that it made.
    seat: int
    phrase: str
    time: float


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
    resigning: bool = False  # Has asked to, and the partner has not.
    resigned: bool = False
    reinvite: tuple[Vote, ...] = ()
    sits_out: bool = False  # Its person came after this hand was dealt, and is not shown it.
    seen: float = 0  # When its person last looked at a slow table that was missing them.
    former: tuple[FormerHolder, ...] = ()  # Oldest first.
    computer_moves: int = 0  # That were made in its person's place, in a club's game.

    @property
    def computer_plays(self) -> bool:
        return self.level is not None or self.stand_in or self.resigned or self.sits_out

    @property
    def is_borrowed(self) -> bool:
        """Whether a holder whom the others replaced may still come and take it back."""
        return any(holder.how == "invited" for holder in self.former)

    @property
    def is_ready(self) -> bool:
        return self.ready or self.computer_plays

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
        board = Scoreboard(self.after.terms, totals, self.index, retired=self.after.retired)
        return score_at_deal(self.hand, board)


def score_at_deal(hand: Hand, board: Scoreboard) -> Scoreboard:
    """The score that the hand's rules look at. A practice hand brings that of the game it came from."""
    began = hand.start.view(0).began
    if began is None:
        return board
    terms = board.terms if began.target is None else replace(board.terms, target=began.target, hands=None)
    return Scoreboard(terms, began.totals, board.hands_played, began.pots, retired=board.retired)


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
    hinted: bool = False  # Someone has had the coach's help.
    undos: int = 0
    rematch: str | None = None
    previous: str | None = None  # The table whose rematch this is.
    leavers: tuple[str, ...] = ()  # The digests of the tokens that left this rematch, and may come back.
    pace: Pace = LIVE
    play_version: int = 1  # The version at which play last moved on.
    waiting_since: float = 0  # When the wait for the next move began, or will begin.
    timed_out: tuple[int, ...] = ()  # The entries of this hand's history that the clock made.
    stood_in: tuple[int, ...] = ()  # Those that the computer made in a person's place for any other reason.
    handovers: tuple[Handover, ...] = ()  # Of the whole game.
    more_invites: tuple[str, ...] = ()  # Digests.
    watch_links: tuple[str, ...] = ()  # Digests.
    withdrawals: int = 0  # Of the watch links.
    remarks: tuple[Remark, ...] = ()  # Each seat's latest.
    numbers: tuple[int, ...] = ()  # What nameless players are numbered, by seat, once they have been moved.
    club: ClubGame | None = None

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
        return turn is not None and self.seats[turn].computer_plays

    @property
    def waiting_for(self) -> list[int]:
        """The people without whom the game cannot go on."""
        if self.phase == "playing":
            turn = self.hand_in_play().position.turn
            return [turn] if self.seats[turn].token and not self.seats[turn].computer_plays else []
        if self.phase == "scored" or (self.phase == "waiting" and self.start == "ready"):
            return [n for n, seat in self.people() if not seat.is_ready]
        return [n for n, seat in self.people() if seat.host and self.phase == "waiting" and self.is_full]

    @property
    def deadline(self) -> float | None:
        """When the clock runs out on the person to move."""
        if self.pace.clock and self.phase == "playing" and self.waiting_for and self.is_online:
            return self.waiting_since + self.pace.clock
        return None

    @property
    def aided(self) -> bool:
        """Whether any hint or undo was used."""
        return self.hinted or self.undos > 0

    @property
    def changed_hands(self) -> bool:
        """Whether any seat went to another device while the game was on."""
        return bool(self.handovers)

    @property
    def commitment(self) -> str | None:
        return self.hand.shuffle.commitment if self.hand and self.hand.shuffle else None

    @property
    def next_commitment(self) -> str:
        return Shuffle(self.next_secret).commitment

    @property
    def is_under_way(self) -> bool:
        return self.phase in ("playing", "scored")

    @property
    def is_sealed(self) -> bool:
        """Whether other tables are still playing these deals."""
        return self.club is not None and self.club.is_sealed

    @property
    def is_full(self) -> bool:
        return all(seat.kind != "open" for seat in self.seats)

    @property
    def is_online(self) -> bool:
        """People on several devices."""
        return len({seat.device for _, seat in self.people()}) > 1

    @property
    def is_deserted(self) -> bool:
        return all(seat.resigned for _, seat in self.people())

    @property
    def is_solo(self) -> bool:
        """One person against computers."""
        return sum(seat.level is None for seat in self.seats) == 1

    @property
    def shows_presence(self) -> bool:
        """Whether anyone here could care who else is present."""
        return not self.is_solo or bool(self.watch_links)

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

    def side_of(self, seat: int) -> int:
        return seat % len(self.terms.sides)

    def find_seat(self, token_digest: str) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.token == token_digest:
                return number
        return None

    def seat_of(self, token_digest: str) -> int:
        seat = self.find_seat(token_digest)
        if seat is None:
            raise self.refusal_of(token_digest)
        return seat

    def lost_seat_of(self, token_digest: str) -> tuple[int, FormerHolder] | None:
        held = ((number, holder) for number, seat in self.people() for holder in seat.former)
        return next(((number, holder) for number, holder in held if holder.token == token_digest), None)

    def refusal_of(self, token_digest: str) -> Refusal:
        """Why a token holds no seat here."""
        if token_digest in self.watch_links:
            return Forbidden("watching")
        lost = self.lost_seat_of(token_digest)
        return UnknownToken(_SEAT_LOST[lost[1].how] if lost else "bad_token")

    def viewpoint_of(self, token_digest: str) -> int | None:
        """The token's seat, or None for a watcher's."""
        if token_digest in self.watch_links:
            return self.find_seat(token_digest)
        return self.seat_of(token_digest)

    def require_game(self) -> None:
        if not self.is_under_way:
            raise Conflict(NOT_PLAYING[self.phase])

    def require_unsealed(self) -> None:
        if self.is_sealed:
            raise Conflict("deal_sealed")

    def require_player(self, seat: int) -> None:
        if self.seats[seat].resigned:
            raise Conflict("resigned")

    def require_cards(self, seat: int) -> None:
        """Refuses a person whose hand is the computer's to see and to play."""
        self.hand_in_play()
        self.require_player(seat)
        if self.seats[seat].sits_out:
            raise Conflict("sitting_out")

    def hand_in_play(self) -> Hand:
        if self.hand is None or self.phase != "playing":
            raise Conflict(NOT_PLAYING[self.phase])
        return self.hand

    def require_turn(self, seat: int) -> None:
        self.require_cards(seat)
        if self.turn != seat:
            raise Conflict("not_your_turn")

    def view(self, seat: int) -> View:
        return self.scoreboard.view(self.hand_in_play(), seat)

    def attended(self, seat: int) -> "Table":
        """With the seat's person back, whatever was arranged for want of them."""
        return self.changing_seat(seat, stand_in=False, reinvite=())

    def changed(self, **fields: Any) -> "Table":
        """As `replace` gives it, in a tenth of the time. Every move makes two."""
        table = object.__new__(type(self))
        vars(table).update(vars(self), **fields)
        return table

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def changing_seat(self, number: int, **changes: Any) -> "Table":
        """This very table if the seat is already so."""
        seat = self.seats[number]
        return (
            self
            if changes.items() <= vars(seat).items()
            else self.with_seat(number, replace(seat, **changes))
        )


class Outcome(NamedTuple):
    """A change that brings more than the next table."""

    table: Table
    rematch: Table | None = None  # A new table, stored in the same transaction.
    refusal: CassinoError | None = None  # Raised once the table is stored.
