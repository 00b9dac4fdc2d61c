"""Cassino as an OpenSpiel game. Importing this registers `cassino`: one hand, scored by its margin.

Chance lays out the whole pack first: four cards for each seat in turn, four for the table, then the stock.
"""

import contextlib
import math
import random
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from cassino.core.cards.pack import HAND_SIZE, PACK, RANKS, SUITS, mask_of
from cassino.core.errors import CassinoError, IllegalMove
from cassino.core.extras import needs
from cassino.core.game.game import Game
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.shuffle import may_open, opening
from cassino.core.hand.view import View
from cassino.core.rules.awards import award_named, points_in_hand
from cassino.core.rules.switches import Rules, read_settings
from cassino.envs.actions import ACTION_NAMES, actions_of
from cassino.envs.episode import MOST_SWEEPS, Episode
from cassino.envs.layout import OBSERVATION, SIZE
from cassino.envs.redeal import Place, redeal

with needs("rl"):
    import pyspiel

__all__ = ["CassinoGame", "CassinoState"]

_CARDS = len(PACK)
_PLAYED = _CARDS - HAND_SIZE
_PARAMETERS: dict[str, Any] = {"preset": "strict", "players": 2, "partnerships": True, "switches": ""}
_GAME_TYPE = pyspiel.GameType(
    short_name="cassino",
    long_name="Cassino",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=4,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_PARAMETERS,
)


class CassinoGame(pyspiel.Game):  # type: ignore[misc]
    """`partnerships` matters only with four players. `switches` reads "extend:anyone builds:single"."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given = _PARAMETERS | (params or {})
        # OpenSpiel's own game strings keep "=" and "," for themselves.
        rules = Rules.preset(given["preset"], **read_settings([given["switches"].replace(":", "=")]))
        players = given["players"]
        self._terms = Terms(rules, players, players == 4 and given["partnerships"], hands=1)
        sweeps = 1 if rules.sweeps == "final_play" else MOST_SWEEPS
        most = float(points_in_hand(rules) + sweeps * award_named(rules, "sweeps").points)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTION_NAMES),
            max_chance_outcomes=_CARDS,
            num_players=players,
            min_utility=-most,
            max_utility=most,
            utility_sum=0.0,
            # Each card is played once with a verb, and is picked from the table once; a move may also pick
            # a build that an earlier move left there.
            max_game_length=3 * _PLAYED + _CARDS,
        )
        super().__init__(_GAME_TYPE, info, params or {})

    def new_initial_state(self) -> "CassinoState":
        return CassinoState(self)

    def max_chance_nodes_in_history(self) -> int:
        return _CARDS

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise CassinoError("env_setting.observer")
        return _Observer(kind.perfect_recall)


class CassinoState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: CassinoGame) -> None:
        super().__init__(game)
        self._pack: tuple[int, ...] = ()
        self._episode: Episode | None = None

    def current_player(self) -> int:
        if self._episode is None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self._episode.game.is_over else self._episode.game.turn

    def is_terminal(self) -> bool:
        return self._episode is not None and self._episode.game.is_over

    def returns(self) -> list[float]:
        return self._episode.returns() if self._episode else [0.0] * self._terms().players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = sorted(set(range(_CARDS)) - set(self._pack))
        terms = self._terms()
        table = self._pack[HAND_SIZE * terms.players :]
        if (
            terms.rules.opening == "as_dealt"
            or len(self._pack) < HAND_SIZE * terms.players
            or len(table) >= HAND_SIZE
        ):
            return [(card, 1 / len(left)) for card in left]
        # Each clean opening is as likely as any other, just as when unclean ones are dealt again.
        copies = Counter(card // len(SUITS) for card in left)
        turned = {card // len(SUITS) for card in table}
        ways: Counter[int] = Counter()
        for ranks in _clean_ranks(terms.rules):
            if turned <= ranks:
                ways.update(dict.fromkeys(ranks - turned, math.prod(copies[rank] for rank in ranks - turned)))
        total = ways.total()
        return [
            (card, ways[rank] / copies[rank] / total) for card in left if ways[rank := card // len(SUITS)]
        ]

    def view(self, player: int) -> View:
        """What the player may know once the cards are dealt, as any of `cassino.bots` takes it."""
        if self._episode is None:
            raise CassinoError("env_setting.undealt")
        return self._episode.view(player)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "CassinoState":
        """A state that the player cannot tell from this one, drawn without regard to the hidden cards."""
        view, rng = self.view(player), random.Random(sampler())
        assert self._episode is not None
        places = self._places()
        table = range(HAND_SIZE * view.players, HAND_SIZE * (view.players + 1))
        hidden = [i for i, at in enumerate(places) if i not in table and not (at and at.seat == player)]
        steps = [step for play in view.history for step in actions_of(play.move)] + [
            *self._episode.steps(player)
        ]
        while True:
            pack = list(self._pack)
            for index, card in zip(hidden, redeal(view, tuple(places[i] for i in hidden), rng), strict=True):
                pack[index] = card.bit_length() - 1
            state = CassinoState(self.get_game())
            # Rarely, cards that are each harmless bar a move together.
            with contextlib.suppress(IllegalMove):
                for action in pack + steps:
                    state.apply_action(action)
                return state

    def __str__(self) -> str:
        if self._episode is None:
            return " ".join(["Dealing", *(PACK[card] for card in self._pack)])
        game = self._episode.game
        steps = [ACTION_NAMES[step] for step in self._episode.steps(game.turn)]
        return "\n".join([str(game.position), " ".join(["Stock", *game.position.stock]), *steps])

    def _legal_actions(self, player: int) -> list[int]:
        return self._episode.offered(player) if self._episode else []

    def _apply_action(self, action: int) -> None:
        if self._episode:
            self._episode.step(action)
            return
        if action in self._pack or not 0 <= action < _CARDS:
            raise IllegalMove("illegal_step", action=action, offered=tuple(self.legal_actions()))
        self._pack += (action,)
        if len(self._pack) == _CARDS:
            terms, cards = self._terms(), [1 << card for card in self._pack]
            *hands, table = (
                sum(cards[HAND_SIZE * i : HAND_SIZE * (i + 1)]) for i in range(terms.players + 1)
            )
            stock = tuple(cards[HAND_SIZE * (terms.players + 1) :])
            self._episode = Episode(
                Game.from_position(opening(Scoreboard.blank(terms).setup, tuple(hands), table, stock))
            )

    def _action_to_string(self, player: int, action: int) -> str:
        return f"deal {PACK[action]}" if player == pyspiel.PlayerId.CHANCE else ACTION_NAMES[action]

    def _terms(self) -> Terms:
        terms: Terms = self.get_game()._terms
        return terms

    def _places(self) -> list[Place | None]:
        """Who was given each card of the pack, and when. That much is public, whatever the cards were."""
        assert self._episode is not None
        hand = self._episode.game.hands[0]
        given: dict[str, Place] = {}
        for time, position in enumerate((*hand.positions, hand.position)):
            for seat, cards in enumerate(position.hands):
                for card in cards:
                    if card not in given:
                        given[card] = Place(seat, time)
        return [given.get(PACK[card]) for card in self._pack]

    def _describe(self, player: int, perfect_recall: bool) -> str:
        if self._episode is None:
            return f"Seat {player}: {len(self._pack)} cards dealt"
        view = self._episode.view(player)
        steps = " ".join(["Selected", *(ACTION_NAMES[step] for step in self._episode.steps(player))])
        if not perfect_recall:
            piles = (f"Captured by {seat}: {' '.join(pile)}" for seat, pile in enumerate(view.captured))
            last = f"Sweeps {view.sweeps}, last capturer {view.last_capturer}"
            return "\n".join([f"Seat {player}", str(view), *piles, last, steps])
        given = sorted(
            (at.since, card)
            for at, card in zip(self._places(), self._pack, strict=True)
            if at and at.seat == player
        )
        return "\n".join([
            " ".join([f"Seat {player} was given", *(PACK[card] for _, card in given)]),
            " ".join(["Opening", *self._episode.game.hands[0].start.table]),
            *(f"{play.seat}: {play.move}" for play in view.history),
            steps,
        ])  # fmt: skip


class _Observer:
    """OpenSpiel's observer interface. Only the observation without perfect recall has a tensor."""

    def __init__(self, perfect_recall: bool) -> None:
        self._perfect_recall = perfect_recall
        self.tensor = None if perfect_recall else np.zeros(SIZE, np.float32)
        self.dict = (
            {} if self.tensor is None else {name: self.tensor[part] for name, part in OBSERVATION.items()}
        )

    def set_from(self, state: CassinoState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = state._episode.observe(player) if state._episode else 0

    def string_from(self, state: CassinoState, player: int) -> str:
        return state._describe(player, self._perfect_recall)


@cache
def _clean_ranks(rules: Rules) -> tuple[frozenset[int], ...]:
    """The sets of four ranks, counted from 0, that may open the table."""
    return tuple(
        frozenset(ranks)
        for ranks in combinations(range(len(RANKS)), HAND_SIZE)
        if may_open(rules, mask_of(RANKS[rank] + SUITS[0] for rank in ranks))
    )


pyspiel.register_game(_GAME_TYPE, CassinoGame)
