"""Cassino as an OpenSpiel game. Importing this registers `cassino`: one hand, scored by its margin.

Chance lays out all of the cards first, as `chance.py` describes.
"""

import contextlib
import json
import random
from collections.abc import Callable
from typing import Any, cast

import numpy as np

from cassino.core.cards.pack import PACK
from cassino.core.errors import CassinoError, IllegalMove
from cassino.core.extras import needs
from cassino.core.game.game import Game
from cassino.core.game.terms import Terms
from cassino.core.hand.position import Position
from cassino.core.hand.view import View
from cassino.core.rules.awards import award_named, points_in_hand
from cassino.core.rules.seating import FEWEST_PLAYERS, MOST_PLAYERS, seating_of
from cassino.core.rules.switches import Rules, read_settings, spelled
from cassino.envs.actions import ACTION_NAMES, actions_of
from cassino.envs.chance import FromPosition, WholeDeal
from cassino.envs.episode import Episode
from cassino.envs.layout import Layout, layout_for, slices
from cassino.envs.redeal import Place, redeal

with needs("rl"):
    import pyspiel

__all__ = ["CassinoGame", "CassinoState", "game_from"]

_CARDS = len(PACK)
_PARAMETERS: dict[str, Any] = {
    "preset": "strict",
    "players": 2,
    "partnerships": True,
    "switches": "",
    "position": "",
    "shuffled": False,
}
_GAME_TYPE = pyspiel.GameType(
    short_name="cassino",
    long_name="Cassino",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MOST_PLAYERS,
    min_num_players=FEWEST_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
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
        self._params = dict(params or {})
        self._deal: WholeDeal | FromPosition
        if given["position"]:
            self._deal = FromPosition(_read_position(given["position"], rules), given["shuffled"])
        else:
            partnerships = seating_of(players).allows_partnerships and given["partnerships"]
            self._deal = WholeDeal(Terms(rules, players, partnerships, hands=1))
        # One card is laid down and one clears, but the first sweep can take what is on the table already.
        sweeps = 1 if rules.sweeps == "final_play" else (self._deal.plays + 1) // 2
        most = float(points_in_hand(rules) + sweeps * award_named(rules, "sweeps").points)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTION_NAMES),
            max_chance_outcomes=_CARDS,
            num_players=self._deal.terms.players,
            min_utility=-most,
            max_utility=most,
            utility_sum=0.0,
            # Each card is played once with a verb, and is picked from the table once; a move may also pick
            # a build that an earlier move left there.
            max_game_length=3 * self._deal.plays + _CARDS,
        )
        super().__init__(_GAME_TYPE, info, params or {})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._params,)

    def new_initial_state(self) -> "CassinoState":
        return CassinoState(self)

    def max_chance_nodes_in_history(self) -> int:
        return _CARDS

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise CassinoError("env_setting.observer")
        return _Observer(
            layout_for(self._deal.terms.players), self._deal.plays if kind.perfect_recall else None
        )


def game_from(position: Position, *, shuffled: bool = False) -> CassinoGame:
    """The rest of a hand as a game. Both players know all its cards, unless they are `shuffled`.

    Then chance deals the cards of the hands and the stock into those places anew.
    """
    rules = position.rules
    params = {
        "preset": rules.name,
        "switches": " ".join(f"{switch}:{spelled(value)}" for switch, value in rules.changes().items()),
        "position": json.dumps(position.to_json(), separators=(";", ":")),
        "shuffled": shuffled,
    }
    return CassinoGame(params)


def _read_position(text: str, rules: Rules) -> Position:
    try:
        position = Position.from_json(json.loads(text.replace(";", ",")), rules)
    except json.JSONDecodeError:
        raise CassinoError("env_setting.position_text") from None
    if position.is_over:
        raise CassinoError("env_setting.position")
    return position


class CassinoState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: CassinoGame) -> None:
        super().__init__(game)
        self._pack: tuple[int, ...] = ()
        self._episode: Episode | None = None
        self._begin_if_dealt()

    def current_player(self) -> int:
        if self._episode is None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self._episode.game.is_over else self._episode.game.turn

    def is_terminal(self) -> bool:
        return self._episode is not None and self._episode.game.is_over

    def returns(self) -> list[float]:
        return self._episode.returns() if self._episode else [0.0] * self._deal().terms.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self._deal().outcomes(self._pack)

    def view(self, player: int) -> View:
        """What the player may know once the cards are dealt, as any of `cassino.bots` takes it."""
        if self._episode is None:
            raise CassinoError("env_setting.undealt")
        return self._episode.view(player)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "CassinoState":
        """A state that the player cannot tell from this one, drawn without regard to the hidden cards."""
        view, rng = self.view(player), random.Random(sampler())
        assert self._episode is not None
        if not self._pack:
            return cast(CassinoState, self.clone())
        places, table = self._places(), self._deal().face_up(self._pack)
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
        if action in self._pack or action not in self._deal().cards:
            raise IllegalMove("illegal_step", action=action, offered=tuple(self.legal_actions()))
        self._pack += (action,)
        self._begin_if_dealt()

    def _begin_if_dealt(self) -> None:
        if len(self._pack) == len(self._deal().cards):
            self._episode = Episode(Game.from_position(self._deal().position(self._pack)))

    def _action_to_string(self, player: int, action: int) -> str:
        return f"deal {PACK[action]}" if player == pyspiel.PlayerId.CHANCE else ACTION_NAMES[action]

    def _deal(self) -> WholeDeal | FromPosition:
        return cast(CassinoGame, self.get_game())._deal

    def _given(self) -> dict[str, Place]:
        """Who was given each card, and when."""
        assert self._episode is not None
        hand = self._episode.game.hands[0]
        given: dict[str, Place] = {}
        for time, position in enumerate((*hand.positions, hand.position)):
            for seat, cards in enumerate(position.hands):
                for card in cards:
                    if card not in given:
                        given[card] = Place(seat, time)
        return given

    def _places(self) -> list[Place | None]:
        """The same for each place of the pack. That much is public, whatever the cards were."""
        given = self._given()
        return [given.get(PACK[card]) for card in self._pack]

    def _own_cards(self, player: int) -> list[tuple[int, int]]:
        """When the player was given each card that it has had, and the card."""
        return sorted((at.since, PACK.index(card)) for card, at in self._given().items() if at.seat == player)

    def _describe(self, player: int, perfect_recall: bool) -> str:
        if self._episode is None:
            return f"Seat {player}: {len(self._pack)} cards dealt"
        view = self._episode.view(player)
        steps = " ".join(["Selected", *(ACTION_NAMES[step] for step in self._episode.steps(player))])
        if not perfect_recall:
            piles = (f"Captured by {seat}: {' '.join(pile)}" for seat, pile in enumerate(view.captured))
            last = f"Sweeps {view.sweeps}, last capturer {view.last_capturer}"
            return "\n".join([f"Seat {player}", str(view), *piles, last, steps])
        start, given = self._episode.game.hands[0].start, self._own_cards(player)
        covered = [" ".join(["Covered", *start.covered])] if start.covered else []
        return "\n".join([
            " ".join([f"Seat {player} was given", *(PACK[card] for _, card in given)]),
            " ".join(["Opening", *start.table]),
            *covered,
            *(f"{play.seat}: {play.move}" for play in view.history),
            steps,
        ])  # fmt: skip


class _Observer:
    """OpenSpiel's observer interface. With `plays`, it recalls the deal and up to so many moves."""

    def __init__(self, layout: Layout, plays: int | None) -> None:
        size = self._size = layout.size
        # A recalled move: its seat, its actions, and the cards that the player drew after it.
        self._move = slices({"seat": layout.seats, "actions": len(ACTION_NAMES), "drawn": _CARDS})
        self._recalls = plays is not None
        self.tensor = np.zeros(
            size + self._recalls * 2 * _CARDS + (plays or 0) * self._move["drawn"].stop, np.float32
        )
        self.dict = {name: self.tensor[part] for name, part in layout.parts.items()}
        if plays is not None:
            self.dict["dealt"], self.dict["opening"] = self.tensor[size : size + 2 * _CARDS].reshape(2, -1)
            self.dict["moves"] = self.tensor[size + 2 * _CARDS :].reshape(plays, -1)

    def set_from(self, state: CassinoState, player: int) -> None:
        self.tensor[:] = 0
        if state._episode is None:
            return
        self.tensor[: self._size] = state._episode.observe(player)
        if not self._recalls:
            return
        hand, moves = state._episode.game.hands[0], self.dict["moves"]
        self.dict["opening"][[PACK.index(card) for card in hand.start.table]] = 1
        for row, play in zip(moves, hand.history, strict=False):
            row[self._move["seat"]][(play.seat - player) % hand.start.players] = 1
            row[self._move["actions"]][list(actions_of(play.move))] = 1
        for since, card in state._own_cards(player):
            (moves[since - 1, self._move["drawn"]] if since else self.dict["dealt"])[card] = 1

    def string_from(self, state: CassinoState, player: int) -> str:
        return state._describe(player, self._recalls)


pyspiel.register_game(_GAME_TYPE, CassinoGame)
