"""A whole game, hand after hand."""

from collections.abc import Sequence
from copy import copy
from typing import Self

from cassino.core.cards.move import Move
from cassino.core.errors import IllegalMove
from cassino.core.game.hand import Hand
from cassino.core.game.record import Record
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.history import Play
from cassino.core.hand.position import Position
from cassino.core.hand.shuffle import Shuffle, deal, new_secret, sha256
from cassino.core.hand.view import View
from cassino.core.rules.switches import Rules


class Game:
    """Deals each next hand by itself. A `seed` fixes every deal; without one they are secure."""

    def __init__(
        self,
        rules: Rules | None = None,
        players: int = 2,
        seed: int | str | None = None,
        *,
        target: int | None = None,
        hands: int | None = None,
        partnerships: bool | None = None,
    ) -> None:
        terms = Terms(Rules() if rules is None else rules, players, partnerships, target, hands)
        self._begin(Record(terms, []), seed)

    @classmethod
    def from_position(cls, position: Position) -> Self:
        """A game of that one hand."""
        terms = Terms(position.rules, position.players, position.partnerships, hands=1)
        return cls.from_record(Record(terms, [Hand(position)]))

    @classmethod
    def from_record(cls, record: Record, seed: int | str | None = None) -> Self:
        """The game where the record leaves it. `seed` fixes the deals still to come."""
        game = cls.__new__(cls)
        game._begin(record, seed)
        return game

    def play(self, move: Move | str) -> Play:
        """Plays for the seat whose turn it is. Raises `IllegalMove`."""
        if self._is_over:
            raise IllegalMove("game_over")
        hand = self._hands[-1]
        play = hand.play(move)
        if not hand.position._situation.hand:
            self._end_hand()
        return play

    def view(self, seat: int) -> View:
        """What a seat may know."""
        return self._before_hand.view(self._hands[-1], seat)

    def record(self, names: Sequence[str] = ()) -> Record:
        """The game so far. It shows every card, so it is not for a seat while a hand is in play."""
        hands, board = [hand.copy() for hand in self._hands], self._scoreboard
        return Record(self.terms, hands, names, board.resigned, board.retired, board.called_off)

    def copy(self) -> Self:
        """A game that goes on by itself from here. With a seed, it gets the same deals."""
        twin = copy(self)
        twin._hands = [hand.copy() for hand in self._hands]
        return twin

    @property
    def position(self) -> Position:
        return self._hands[-1].position

    @property
    def turn(self) -> int:
        return self._hands[-1].position.turn

    @property
    def is_over(self) -> bool:
        return self._is_over

    @property
    def totals(self) -> list[int]:
        """Each side's points from the finished hands, seat 0's side first."""
        return list(self._scoreboard.totals)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning side; several if a fixed number of hands ended level; none until the end."""
        return self._scoreboard.winners

    @property
    def scoreboard(self) -> Scoreboard:
        """The score after the finished hands."""
        return self._scoreboard

    @property
    def terms(self) -> Terms:
        return self._scoreboard.terms

    @property
    def rules(self) -> Rules:
        return self.terms.rules

    @property
    def hands(self) -> tuple[Hand, ...]:
        """Every hand dealt, the current one last."""
        return tuple(self._hands)

    def __repr__(self) -> str:
        return f"<Game {self.rules}, hand {len(self._hands)}, totals {self.totals}>"

    def _begin(self, record: Record, seed: int | str | None) -> None:
        self._seed, self._hands = seed, [hand.copy() for hand in record.hands]
        *before_each_hand, last = record.scoreboards
        self._scoreboard = self._before_hand = before_each_hand[-1] if record.hands else last
        self._is_over = last.is_over  # asked at every move, so it is kept
        if not record.hands:
            self._deal()
        if last.is_cut_short:
            self._scoreboard = last
        elif self.position.is_over:
            self._end_hand()

    def _end_hand(self) -> None:
        self._scoreboard = self._scoreboard.after(self.position.count())
        self._is_over = self._scoreboard.is_over
        if not self._is_over:
            self._deal()

    def _deal(self) -> None:
        index = len(self._hands)
        shuffle = Shuffle(new_secret() if self._seed is None else sha256(f"{self._seed}:{index}"))
        self._hands.append(Hand(deal(self._scoreboard.setup, shuffle.seed), shuffle))
        self._before_hand = self._scoreboard
