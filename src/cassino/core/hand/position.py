"""A moment in a hand, with every card known."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from cassino.core.cards.move import Build, Move
from cassino.core.cards.pack import CARD, cards_of
from cassino.core.errors import IllegalMove
from cassino.core.hand.diagram import Diagram
from cassino.core.hand.history import Play
from cassino.core.hand.position_json import state_from_json, state_to_json
from cassino.core.hand.view import View, view_of
from cassino.core.referee.check import check
from cassino.core.referee.legal import legal_moves
from cassino.core.referee.reading import read_move, written_out
from cassino.core.referee.state import State, after, count_of, next_situation, situation_of
from cassino.core.rules.scoring import Count, Score
from cassino.core.rules.seating import Sides, sides_of
from cassino.core.rules.switches import Rules

_blank = object.__new__  # skips `__init__`


class Position:
    """Immutable: `play` returns a new position. Make one with `from_json`, or take a game's."""

    __slots__ = ("_listed", "_situation", "_state")

    def __init__(self, state: State) -> None:
        self._state = state
        self._situation = situation_of(state)
        self._listed: Sequence[Move] = ()  # moves already known to be legal

    @classmethod
    def from_json(cls, data: Mapping[str, Any], rules: Rules | None = None) -> Self:
        """Reads a position under `rules` (`strict` by default), or raises `InvalidPosition`."""
        return cls(state_from_json(data, rules or Rules()))

    def to_json(self) -> dict[str, Any]:
        return state_to_json(self._state)

    def legal_moves(self) -> Iterator[Move]:
        """Each legal move once, lazily. This is the referee's list, and it sees all hands."""
        moves = legal_moves(self._situation)
        if type(moves) is list:
            self._listed = moves
        return iter(moves)

    def check(self, move: Move | str) -> Move:
        """The move, if it is legal. Otherwise raises `IllegalMove`."""
        if not self._situation.hand:
            raise IllegalMove("hand_over.counted_out" if self.counted_out else "hand_over")
        if not isinstance(move, Move):
            move = self.read(move)
        check(self._situation, move)
        return move

    def read(self, typed: str, history: Sequence[Play] = ()) -> Move:
        """The move that the seat to play means by some words, judged by what it sees. It may be illegal."""
        if move := written_out(typed, self._situation):
            return move
        return read_move(typed, self.view(self.turn, history).situation(hopeful=True))

    def play(self, move: Move | str) -> "Position":
        """The position after a move. Raises `IllegalMove`."""
        if not (isinstance(move, Move) and move in self._listed):
            move = self.check(move)
        position = _blank(Position)
        position._state = state = after(self._state, move)
        position._situation = next_situation(self._situation, state)
        position._listed = ()
        return position

    def scores(self) -> list[Score]:
        """One itemised score for each side, from what has been captured so far."""
        return list(self.count().scores)

    def count(self) -> Count:
        """The scores, with who wins the hand by them."""
        return count_of(self._state)

    def view(self, seat: int, history: Sequence[Play] = ()) -> View:
        """What a seat sees of this position, and of the plays that led to it if they are given."""
        return view_of(self._state, seat, tuple(history))

    @property
    def is_over(self) -> bool:
        return not self._situation.hand

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def players(self) -> int:
        return len(self._state.hands)

    @property
    def partnerships(self) -> bool:
        return self._state.partnerships

    @property
    def sides(self) -> Sides:
        """The seats of each side, seat 0's side first."""
        return sides_of(self.players, self.partnerships)

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def dealer(self) -> int:
        return self._state.dealer

    @property
    def hands(self) -> tuple[tuple[str, ...], ...]:
        return tuple(map(cards_of, self._state.hands))

    @property
    def table(self) -> tuple[str, ...]:
        """The loose cards."""
        return cards_of(self._state.table)

    @property
    def builds(self) -> tuple[Build, ...]:
        return self._state.builds

    @property
    def covered(self) -> tuple[str, ...]:
        """The cards under a covered opening."""
        return cards_of(self._state.covered)

    @property
    def counted_out(self) -> bool:
        """Whether the hand stopped before its last play, because the game was won."""
        return self._state.counted_out

    @property
    def stock(self) -> tuple[str, ...]:
        """Top first."""
        return tuple(CARD[card] for card in self._state.stock)

    @property
    def captured(self) -> tuple[tuple[str, ...], ...]:
        """Each seat's pile."""
        return tuple(map(cards_of, self._state.captured))

    @property
    def sweeps(self) -> tuple[int, ...]:
        """Each seat's scoring sweeps."""
        return self._state.sweeps

    @property
    def last_capturer(self) -> int | None:
        return self._state.last_capturer

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._state == other._state

    def __hash__(self) -> int:
        return hash(self._state)

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self._state,)

    def __repr__(self) -> str:
        return f"Position.from_json({self.to_json()!r}, {self.rules!r})"

    def __str__(self) -> str:
        return self._diagram().text()

    def _repr_html_(self) -> str:
        return self._diagram().html()

    def _diagram(self) -> Diagram:
        return Diagram(
            self.hands,
            self.table,
            self.builds,
            len(self.stock),
            self.turn,
            self.dealer,
            self.captured,
            self.covered,
        )
