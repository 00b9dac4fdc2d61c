"""A game played step by step, which both frameworks wrap."""

from copy import copy
from typing import Self

import numpy as np
from numpy.typing import NDArray

from cassino.core.cards.move import Move
from cassino.core.cards.pack import HAND_SIZE, HIGHEST_VALUE, PACK, mask_of
from cassino.core.game.game import Game
from cassino.core.hand.view import View
from cassino.envs.layout import OBSERVATION, SIZE
from cassino.envs.spelling import Spelling

Observation = NDArray[np.float32]

_CARDS = len(PACK)
_AT = {name: part.start for name, part in OBSERVATION.items()}
_INDEX = {card: index for index, card in enumerate(PACK)}
MOST_SWEEPS = 24  # Half of the 48 cards played: one to lay down and one to clear.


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
            self._observations[seat] = _encode(self.view(seat))
        observation = self._observations[seat].copy()
        for action in self.steps(seat):
            observation[_AT["selected"] + action] = 1
        return observation

    def returns(self) -> list[float]:
        """For each seat, its side's result less the mean of the other sides': nothing until the end.

        The result of a single hand is its points, and that of a game to a target is 1 for winning.
        """
        game = self.game
        if not game.is_over:
            return [0.0] * game.terms.players
        sides = len(game.totals)
        if game.terms.target is None:
            leads = [total - (sum(game.totals) - total) / (sides - 1) for total in game.totals]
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


def _encode(view: View) -> Observation:
    players, own = view.players, view.seat
    hand, table = mask_of(view.hand), mask_of(view.table)
    unseen = (1 << _CARDS) - 1 ^ hand ^ table
    flags = hand << _AT["hand"] | table << _AT["loose"]
    for seat, cards in enumerate(view.captured):
        pile = mask_of(cards)
        flags |= pile << _AT["captured"] + (seat - own) % players * _CARDS
        unseen ^= pile
    for build in view.builds:
        flags |= 1 << _AT["build_owner"] + (build.owner - own) % players * HIGHEST_VALUE + build.value - 1
        flags |= build.multiple << _AT["build_multiple"] + build.value - 1
        unseen ^= build.mask
    flags |= unseen << _AT["unseen"]
    for name, holder in ("turn", view.turn), ("dealer", view.dealer), ("last_capturer", view.last_capturer):
        if holder is not None:
            flags |= 1 << _AT[name] + (holder - own) % players
    packed = np.frombuffer(flags.to_bytes(SIZE // 8 + 1, "little"), np.uint8)
    observation = np.unpackbits(packed, count=SIZE, bitorder="little").astype(np.float32)

    for build in view.builds:
        for card in build.cards:
            observation[_AT["in_build"] + _INDEX[card]] = build.value / HIGHEST_VALUE
    observation[_AT["stock_count"]] = view.stock_count / _CARDS
    for seat in range(players):
        place = (seat - own) % players
        observation[_AT["hand_counts"] + place] = min(1, view.hand_counts[seat] / HAND_SIZE)
        observation[_AT["sweeps"] + place] = min(1, view.sweeps[seat] / MOST_SWEEPS)
        if view.target:
            observation[_AT["totals"] + place] = min(1, view.totals[seat % len(view.totals)] / view.target)
    return observation
