"""A batch's hands as the kernel holds them, and as the referee would."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cassino.bots.kernel import batch, layout
from cassino.bots.packed_rules import pack_rules
from cassino.bots.search.stakes import with_urgency
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.position import Position
from cassino.core.referee.state import State

Numbers = NDArray[np.int64]


class Hands:
    """Each is a hand of its own game, if the terms have a target."""

    def __init__(self, size: int, terms: Terms, seed: int) -> None:
        self.terms = terms
        self.boards = [Scoreboard.blank(terms)] * size
        self.slots = np.zeros(size, np.dtype(batch.SLOT))
        self._rules = layout.array_of(layout.RULES, 1 if terms.target is None else size)()
        self._rules[0] = pack_rules(terms.rules, terms.players, terms.partnerships)
        work = layout.blank(layout.WORK)
        work.random = seed
        self.records: tuple[Any, ...] = self.slots, self._rules, work

    @property
    def states(self) -> NDArray[Any]:
        return self.slots["state"]

    def deal(self, hands: Numbers, dealers: Numbers) -> None:
        terms = self.terms
        for hand in hands.tolist() if terms.target else ():
            board = self.boards[hand]
            rules = pack_rules(terms.rules, terms.players, terms.partnerships, began=board.setup.began)
            self._rules[hand] = with_urgency(rules, terms.rules)
            layout.fill(self._rules[hand], {"totals": board.totals})
        batch.deal_hands(*self.records, hands, dealers)

    def play(self, hands: Numbers, moves: Numbers) -> None:
        batch.play_moves(*self.records, hands, moves)

    def position(self, hand: int) -> Position:
        """Of a hand that has just been dealt or has just ended. A side's pile lies at its first seat."""
        state, players = self.states[hand], self.terms.players

        def by_seat(field: str) -> tuple[int, ...]:
            return tuple(state[field][:players].tolist())

        stock: Sequence[int] = state["stock"][: state["stock_count"]].tolist()
        last_capturer = int(state["last_capturer"])
        return Position(
            State(
                rules=self.terms.rules,
                partnerships=self.terms.partnerships,
                dealer=int(state["dealer"]),
                turn=int(state["turn"]),
                hands=by_seat("hands"),
                table=int(state["table"]),
                builds=(),
                stock=tuple(1 << card for card in reversed(stock)),
                captured=by_seat("captured"),
                sweeps=by_seat("sweeps"),
                last_capturer=None if last_capturer == layout.NOBODY else last_capturer,
                covered=int(state["covered"]),
                began=self.boards[hand].setup.began,
                counted_out=bool(state["counted_out"]),
            )
        )
