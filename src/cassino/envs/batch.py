"""Many hands at once on the compiled kernel, a whole move a step. It needs no extra."""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cassino.bots import Bot
from cassino.bots.kernel import batch, layout
from cassino.core.cards.move import Move
from cassino.core.cards.pack import HIGHEST_VALUE, PACK, build_bit
from cassino.core.errors import CassinoError, IllegalMove
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.rules.switches import Rules
from cassino.envs.batch_hands import Hands, Numbers
from cassino.envs.batch_opponents import opponent_for
from cassino.envs.layout import MOVE_FEATURES, layout_for
from cassino.envs.observation import MOST_SWEEPS
from cassino.i18n.text import quoted

__all__ = ["MOVE_FEATURES", "Batch", "Step"]

LARGEST = 65_536
Results = tuple[NDArray[np.float32], NDArray[np.bool_]]  # rewards, and what is done


@dataclass(frozen=True)
class Step:
    """A row for each hand, in arrays that are the caller's to keep.

    `observations` and `move_counts` are for the seat in `seats`, which is to move. Where the last move ended
    a hand, `done` is true, `rewards[hand, seat]` are its margins, and the others are of the hand dealt next.
    With a target that holds of a game, whose winners get 1 and whose other sides share -1.
    """

    observations: NDArray[np.float32]
    move_counts: NDArray[np.int64]
    seats: NDArray[np.int64]
    rewards: NDArray[np.float32]
    done: NDArray[np.bool_]


class Batch:
    """`size` hands under the same rules or, with a `target`, whole games.

    The same seed and choices give the same hands. An `opponent`, a name or a bot, plays every seat but 0.
    """

    def __init__(
        self,
        size: int,
        preset: str = "strict",
        players: int = 2,
        seed: int | None = None,
        *,
        partnerships: bool | None = None,
        opponent: str | Bot | None = None,
        target: int | None = None,
        **switches: object,
    ) -> None:
        if not isinstance(size, int | np.integer) or not 1 <= size <= LARGEST:
            raise CassinoError("env_setting.size", most=LARGEST, value=quoted(size))
        rules, random = Rules.preset(preset, **switches), Random(None if seed is None else str(seed))
        terms = Terms(rules, players, partnerships, target, hands=1 if target is None else None)
        self._hands = Hands(size, terms, random.getrandbits(64))
        self._opponent = opponent_for(self._hands, opponent, random)
        self._every = np.arange(size, dtype=np.int64)
        # Seat 0 leads a lone hand, unless it is the only seat that the caller plays.
        self._dealers = np.full(size, players - 1) + (0 if opponent is None else self._every)
        self._deal_passes = opponent is not None or target is not None
        self._plan = layout.blank(batch.PLAN)
        observed = layout_for(players)
        self._width = observed.size
        starts = {name: observed.parts[name].start for name in batch.PARTS}
        layout.fill(self._plan, starts | {"cards": len(PACK), "most_sweeps": MOST_SWEEPS})
        self._plan.target = min(target or 0, 1 << 62)
        self._moves = np.zeros((size, layout.MOST_MOVES), np.int64)
        self._counts, self._chosen = np.zeros(size, np.int64), np.zeros(size, np.int64)
        self._bind()

    def __getstate__(self) -> dict[str, object]:
        """A copy must not call the kernel with this one's addresses."""
        bound = "_play", "_show", "_live", "_turns"
        return {name: value for name, value in vars(self).items() if name not in bound}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._bind()

    def reset(self) -> Step:
        """Deals every hand anew, as the first of its game."""
        self._hands.boards[:] = [Scoreboard.blank(self._hands.terms)] * len(self._every)
        self._deal(self._every)
        self._play_on()
        return self._shown(*self._no_results())

    def step(self, choices: ArrayLike) -> Step:
        """Plays a move in every hand: an index below its `move_counts`. A bad one changes nothing."""
        chosen = np.asarray(choices)
        if not self._counts[0]:
            raise CassinoError("env_setting.not_reset")
        if chosen.shape != self._counts.shape or chosen.dtype.kind not in "iu":
            raise CassinoError("env_setting.choices", count=len(self._counts))
        for hand in ((chosen < 0) | (chosen >= self._counts)).nonzero()[0][:1].tolist():
            count, choice = int(self._counts[hand]), int(chosen[hand])
            raise IllegalMove("illegal_step.choice", hand=hand, choice=choice, count=count)
        self._chosen[:] = self._moves[self._every, chosen]
        self._counts.fill(0)  # so that if an opponent fails, only a reset can follow
        self._play()
        self._opponent.see_moves(self._chosen)
        return self._shown(*self._play_on())

    def moves(self, hand: int) -> list[Move]:
        """One hand's moves, in the order of the choices. `str` of each is its notation."""
        state = self._hands.states[hand]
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
        widest, state = self._counts.max(), self._hands.states
        codes = self._moves[:, :widest][np.arange(widest) < self._counts[:, None]]
        held = state["hands"][np.arange(len(state)), state["turn"]].repeat(self._counts)
        builds, captures = (codes & verb > 0 for verb in (layout.BUILD, layout.CAPTURE))
        values = (codes >> layout.VALUE_SHIFT & 31)[:, None] == np.arange(1, HIGHEST_VALUE + 1)
        verbs = np.stack([~builds & ~captures, captures, builds], axis=1)
        return np.hstack([_cards(codes & held), _cards(codes & ~held), verbs, values], dtype=np.uint8)

    def _bind(self) -> None:
        self._play = batch.play_moves.partial(*self._hands.records, self._every, self._chosen)
        self._show = batch.show_hands.partial(*self._hands.records, self._plan, self._moves, self._counts)
        self._live, self._turns = self._hands.states["live"], self._hands.states["turn"]

    def _deal(self, hands: Numbers) -> None:
        self._hands.deal(hands, self._dealers[hands] % self._hands.terms.players)
        self._dealers[hands] += self._deal_passes
        self._opponent.see_deals(hands)

    def _play_on(self) -> Results:
        """Goes on until every hand waits for the caller, and says what ended on the way."""
        rewards, done = self._no_results()
        while True:
            self._opponent.play()
            ended = (self._live == 0).nonzero()[0]
            if not len(ended):
                return rewards, done
            if self._hands.terms.target is None:
                batch.add_margins(*self._hands.records, ended, rewards)
                done[ended] = True
            else:
                for hand in ended.tolist():
                    done[hand] |= self._count(hand, rewards[hand])
            self._deal(ended)

    def _count(self, hand: int, rewards: NDArray[np.float32]) -> bool:
        """Adds a finished hand to its game, and says whether that is over."""
        board = self._hands.boards[hand].after(self._hands.position(hand).count())
        self._hands.boards[hand] = Scoreboard.blank(board.terms) if board.is_over else board
        for side, seats in enumerate(board.terms.sides if board.is_over else ()):
            rewards[list(seats)] += 1 if side in board.winners else -1 / (len(board.totals) - 1)
        return board.is_over

    def _no_results(self) -> Results:
        size = len(self._every)
        return np.zeros((size, self._hands.terms.players), np.float32), np.zeros(size, np.bool_)

    def _shown(self, rewards: NDArray[np.float32], done: NDArray[np.bool_]) -> Step:
        observations = np.zeros((len(done), self._width), np.float32)
        self._show(observations)
        return Step(observations, self._counts.copy(), self._turns.copy(), rewards, done)


def _cards(masks: NDArray[np.int64]) -> NDArray[np.uint8]:
    octets = masks.astype("<i8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(octets, axis=1, count=len(PACK), bitorder="little")
