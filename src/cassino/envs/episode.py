"""A game played step by step, which both frameworks wrap."""

from copy import copy
from typing import Self

import numpy as np
from numpy.typing import NDArray

from cassino.bots.baselines import goal_of
from cassino.core.cards.move import Move
from cassino.core.game.game import Game
from cassino.core.hand.view import View
from cassino.envs.observation import Observation, action_mask, observation_of, with_steps
from cassino.envs.spelling import Spelling


class Episode:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._spelling: Spelling | None = None
        self._views: dict[int, View] = {}
        self._observations: dict[int, Observation] = {}

    def view(self, seat: int) -> View:
        if seat not in self._views:
            self._views[seat] = self.game.view(seat)
        return self._views[seat]

    def offered(self, seat: int) -> list[int]:
        """The actions open to a seat: none unless it is to move."""
        return self._spelled().offered if seat == self.game.turn and not self.game.is_over else []

    def mask(self, seat: int) -> NDArray[np.int8]:
        return action_mask(self.offered(seat))

    def take_forced_step(self) -> bool:
        """Takes the next step if there is only one, and says whether it did."""
        offered = self.offered(self.game.turn)
        if len(offered) == 1:
            self.step(offered[0])
        return len(offered) == 1

    def steps(self, seat: int) -> tuple[int, ...]:
        """The seat's own steps so far. Nobody sees another's until the move is whole."""
        return self._spelling.steps if self._spelling and seat == self.game.turn else ()

    def step(self, action: int) -> None:
        if (move := self._spelled().add(action)) is not None:
            self.play(move)

    def play(self, move: Move) -> None:
        self.game.play(move)
        self._spelling, self._views, self._observations = None, {}, {}

    def observe(self, seat: int) -> Observation:
        if seat not in self._observations:
            self._observations[seat] = observation_of(self.view(seat))
        return with_steps(self._observations[seat], self.game.terms.players, self.steps(seat))

    def returns(self) -> list[float]:
        """For each seat, its side's result less the mean of the other sides': nothing until the end.

        The result of a single hand is its points, negated where the lowest wins. That of a game to a
        target is 1 for winning.
        """
        game = self.game
        if not game.is_over:
            return [0.0] * game.terms.players
        sides = len(game.totals)
        if game.terms.target is None:
            points = [goal_of(game.terms.rules) * total for total in game.totals]
            leads = [own - (sum(points) - own) / (sides - 1) for own in points]
        else:
            leads = [1.0 if side in game.winners else -1 / (sides - 1) for side in range(sides)]
        return [leads[seat % sides] for seat in range(game.terms.players)]

    def __deepcopy__(self, memo: object) -> Self:
        twin = type(self)(self.game.copy())
        twin._spelling = copy(self._spelling)
        return twin

    def _spelled(self) -> Spelling:
        if self._spelling is None:
            self._spelling = Spelling(self.view(self.game.turn))
        return self._spelling
