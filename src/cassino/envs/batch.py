"""Many hands at once on the compiled kernel, a whole move a step. It needs no extra."""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cassino.bots.kernel import batch, layout
from cassino.bots.packing import fill, pack_rules
from cassino.core.cards.move import Move
from cassino.core.cards.pack import HIGHEST_VALUE, PACK, build_bit
from cassino.core.errors import CassinoError, IllegalMove
from cassino.core.game.terms import Terms
from cassino.core.rules.switches import Rules
from cassino.envs.layout import MOVE_FEATURES, OBSERVATION, SIZE
from cassino.envs.observation import MOST_SWEEPS
from cassino.i18n.text import quoted

__all__ = ["MOVE_FEATURES", "Batch", "Step"]

LARGEST = 65_536


@dataclass(frozen=True)
class Step:
    """A row for each hand, in arrays that are the caller's to keep.

    `observations` and `move_counts` are for the seat in `seats`, which is to move. Where the last move ended
    a hand, `done` is true, `rewards[hand, seat]` are its margins, and the others are of the hand dealt next.
    """

    observations: NDArray[np.float32]
    move_counts: NDArray[np.int64]
    seats: NDArray[np.int64]
    rewards: NDArray[np.float32]
    done: NDArray[np.bool_]


class Batch:
    """`size` hands under the same rules. The same seed and choices give the same hands."""

    def __init__(
        self,
        size: int,
        preset: str = "strict",
        players: int = 2,
        seed: int | None = None,
        *,
        partnerships: bool | None = None,
        **switches: object,
    ) -> None:
        if not isinstance(size, int | np.integer) or not 1 <= size <= LARGEST:
            raise CassinoError("env_setting.size", most=LARGEST, value=quoted(size))
        terms = Terms(Rules.preset(preset, **switches), players, partnerships, hands=1)
        self._rules = pack_rules(terms.rules, players, terms.partnerships)
        self._plan = layout.blank(batch.PLAN)
        starts = {name: OBSERVATION[name].start for name in batch.PARTS}
        fill(self._plan, starts | {"cards": len(PACK), "most_sweeps": MOST_SWEEPS})
        self._work = layout.blank(layout.WORK)
        self._work.random = Random(None if seed is None else str(seed)).getrandbits(64)
        self._slots = np.zeros(size, np.dtype(batch.SLOT))
        self._moves = np.zeros((size, layout.MOST_MOVES), np.int64)
        self._counts = np.zeros(size, np.int64)

    def reset(self) -> Step:
        """Deals every hand anew."""
        self._slots["state"]["live"] = 0
        return self._shown(*self._no_results())

    def step(self, choices: ArrayLike) -> Step:
        """Plays a move in every hand: an index below its `move_counts`. A bad one changes nothing."""
        chosen = np.asarray(choices)
        if not self._counts.all():
            raise CassinoError("env_setting.not_reset")
        if chosen.shape != self._counts.shape or chosen.dtype.kind not in "iu":
            raise CassinoError("env_setting.choices", count=len(self._counts))
        for hand in np.flatnonzero((chosen < 0) | (chosen >= self._counts))[:1].tolist():
            count, choice = int(self._counts[hand]), int(chosen[hand])
            raise IllegalMove("illegal_step.choice", hand=hand, choice=choice, count=count)
        results = self._no_results()
        batch.step_hands(self._slots, self._rules, self._work, self._moves, chosen.astype(np.int64), *results)
        return self._shown(*results)

    def moves(self, hand: int) -> list[Move]:
        """One hand's moves, in the order of the choices. `str` of each is its notation."""
        state = self._slots["state"][hand]
        held, loose = int(state["hands"][state["turn"]]), int(state["table"])
        builds = [(value, cards) for value, cards in enumerate(state["build_cards"].tolist()) if cards]
        return [
            Move(
                "build" if code & layout.BUILD else "capture" if code & layout.CAPTURE else "trail",
                code & held,
                code & loose | sum(build_bit(value) for value, cards in builds if cards & code),
                code >> layout.VALUE_SHIFT & 31,
            )
            for code in self._moves[hand, : self._counts[hand]].tolist()
        ]

    def move_features(self) -> NDArray[np.uint8]:
        """A row of `MOVE_FEATURES` for each move: the first hand's in order, then the second's, and so on."""
        widest, state = self._counts.max(), self._slots["state"]
        codes = self._moves[:, :widest][np.arange(widest) < self._counts[:, None]]
        held = state["hands"][np.arange(len(state)), state["turn"]].repeat(self._counts)
        builds, captures = (codes & verb > 0 for verb in (layout.BUILD, layout.CAPTURE))
        values = (codes >> layout.VALUE_SHIFT & 31)[:, None] == np.arange(1, HIGHEST_VALUE + 1)
        verbs = np.stack([~builds & ~captures, captures, builds], axis=1)
        return np.hstack([_cards(codes & held), _cards(codes & ~held), verbs, values], dtype=np.uint8)

    def _no_results(self) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        size = len(self._slots)
        return np.zeros((size, self._rules.players), np.float32), np.zeros(size, np.bool_)

    def _shown(self, rewards: NDArray[np.float32], done: NDArray[np.bool_]) -> Step:
        size = len(self._slots)
        observations, seats = np.zeros((size, SIZE), np.float32), np.zeros(size, np.int64)
        game = self._slots, self._rules, self._plan, self._work
        batch.show_hands(*game, self._moves, self._counts, seats, observations)
        return Step(observations, self._counts.copy(), seats, rewards, done)


def _cards(masks: NDArray[np.int64]) -> NDArray[np.uint8]:
    octets = masks.astype("<i8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(octets, axis=1, count=len(PACK), bitorder="little")
