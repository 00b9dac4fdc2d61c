"""One hand of play: its deal, and all that has happened since."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Self

from cassino.core.cards.move import Move, in_words
from cassino.core.cards.pack import ALL_CARDS
from cassino.core.errors import IllegalMove, PartnerRefusal, UnreadableMove
from cassino.core.game.terms import Terms
from cassino.core.hand.history import Play, was_just_refused
from cassino.core.hand.position import Position
from cassino.core.hand.shuffle import Shuffle
from cassino.core.hand.view import View, view_of
from cassino.core.referee.effort import Effort
from cassino.core.referee.reading import read_move, written_out
from cassino.core.referee.selection import refusal_of
from cassino.core.referee.state import State
from cassino.i18n.text import quoted

_new = tuple.__new__  # skips the argument handling of a named tuple
_UNDO = "undo"
_REFUSED = " (refused)"
_LOG_LINE = re.compile(r"(\d)\s*:\s*(.*)", re.DOTALL)


class Hand:
    """A hand in play or finished. `history` is what stands; `log` also keeps what was undone."""

    def __init__(self, start: Position, shuffle: Shuffle | None = None) -> None:
        self.start = start
        self.shuffle = shuffle
        self.position = start
        self._history: list[Play] = []
        self._states: list[State] = []  # before each entry of the history
        self._log: list[Play | int] = []  # a number is an undo by that seat
        self._lines: list[str] = []  # as much of the log as has been spelled out

    @classmethod
    def replay(cls, start: Position, log: Iterable[str], shuffle: Shuffle | None = None) -> Self:
        """The hand whose `log` this is."""
        hand = cls(start, shuffle)
        for line in log:
            hand.replay_line(line)
        return hand

    @property
    def history(self) -> tuple[Play, ...]:
        return tuple(self._history)

    @property
    def positions(self) -> tuple[Position, ...]:
        """The position before each entry of `history`."""
        return tuple(map(Position, self._states))

    @property
    def log(self) -> list[str]:
        """Lines such as `0: 7H trails`, `2: 4S builds 9 with 5H (refused)` and `0: undo`."""
        self._lines = self._lines + [_log_line(entry) for entry in self._log[len(self._lines) :]]
        return self._lines[:]

    @property
    def undos(self) -> int:
        """How many times a move was taken back."""
        return sum(isinstance(entry, int) for entry in self._log)

    def play(self, move: Move | str) -> Play:
        """Plays for the seat whose turn it is. A `PartnerRefusal` is the one refusal that is recorded."""
        if not isinstance(move, Move):
            move = self._read(move, Effort())
        position = self.position
        before = position._state
        rules, _, _, seat, _, table, builds, stock, _, sweeps = before[:10]
        if rules.backing == "partner" and self._counts_on_partner(move):
            self._ask_partner(move)
        self.position = position = position.play(move)
        now = position._state
        drew = len(stock) - len(now.stock)
        dealt = drew > 0 and rules.refill == "deal"
        play = _new(
            Play, (seat, move, table, builds, 0 if dealt else drew, now.sweeps != sweeps, dealt, False)
        )
        self._append(play, before)
        return play

    def undo(self, seat: int) -> None:
        """Goes back to just before the seat's last move."""
        for index in reversed(range(len(self._history))):
            if self._history[index].seat == seat and not self._history[index].refused:
                self.position = Position(self._states[index])
                del self._history[index:], self._states[index:]
                self._log.append(seat)
                return
        raise IllegalMove("nothing_to_undo")

    def replay_line(self, line: str, effort: Effort | None = None) -> None:
        """Does again what one line of a log says, or raises `IllegalMove`. Lines may share an `effort`."""
        effort = effort or Effort()
        parts = _LOG_LINE.fullmatch(line.strip().lower())
        if not parts:
            raise UnreadableMove("unreadable_move", text=quoted(line))
        seat, text = int(parts[1]), parts[2]
        if text == _UNDO:
            self.undo(seat)
        elif seat != self.position.turn and not self.position.is_over:
            raise IllegalMove("not_your_turn.seat", seat=seat, turn=self.position.turn)
        elif text.endswith(_REFUSED.strip()):
            with suppress(PartnerRefusal):
                play = self.play(self._read(text.removesuffix(_REFUSED.strip()).strip(), effort))
                raise IllegalMove("not_refused", move=str(play.move))
        else:
            self.play(self._read(text, effort))

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._history, twin._states = self._history[:], self._states[:]
        twin._log = self._log[:]
        return twin

    def view(self, seat: int, terms: Terms, totals: Sequence[int], hands_played: int) -> View:
        """What a seat knows, given the totals and the number of hands before this one."""
        hands_left = None if terms.hands is None else terms.hands - hands_played
        return view_of(self.position._state, seat, self.history, tuple(totals), terms.target, hands_left)

    def earlier(self, plays: int) -> Self:
        """The hand as it stood after so many entries of its history, with no undo in its log."""
        twin = type(self)(self.start, self.shuffle)
        twin._history, twin._states = self._history[:plays], self._states[:plays]
        twin._log = [*twin._history]
        twin.position = Position(self._states[plays]) if plays < len(self._states) else self.position
        return twin

    def _read(self, typed: str, effort: Effort) -> Move:
        position = self.position
        if position.is_over:
            return Move.parse(typed)
        if move := written_out(typed, position._situation):
            effort.spend_on_capture(move.taken)
            return move
        seen = position.view(position.turn, self._history[-1:]).situation(hopeful=True)
        return read_move(typed, seen, effort=effort)

    def _append(self, play: Play, before: State) -> None:
        self._history.append(play)
        self._states.append(before)
        self._log.append(play)

    def _counts_on_partner(self, move: Move) -> bool:
        situation = self.position._situation
        return (
            move.verb == "build"
            and situation.partner is not None
            and refusal_of(replace(situation, partner_hand=0), move) is not None
            and refusal_of(replace(situation, partner_hand=ALL_CARDS), move) is None
        )

    def _ask_partner(self, move: Move) -> None:
        if was_just_refused(self._history):
            raise IllegalMove("partner_already_refused", value=move.value)
        if refusal_of(self.position._situation, move):
            state = self.position._state
            self._append(Play(state.turn, move, state.table, state.builds, refused=True), state)
            raise PartnerRefusal("no_backing_card.partner", card=in_words(move.played), value=move.value)


def _log_line(entry: Play | int) -> str:
    if isinstance(entry, int):
        return f"{entry}: {_UNDO}"
    return f"{entry.seat}: {entry.move}{_REFUSED * entry.refused}"
