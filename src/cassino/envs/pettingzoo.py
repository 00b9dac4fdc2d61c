"""Cassino as a PettingZoo AEC environment."""

import operator
import random
from typing import Any, ClassVar

import numpy as np

from cassino.core.errors import CassinoError, IllegalMove
from cassino.core.extras import needs
from cassino.core.game.game import Game
from cassino.core.game.record import Record
from cassino.core.game.terms import Terms
from cassino.core.hand.position import Position
from cassino.core.hand.view import View
from cassino.core.rules.switches import Rules
from cassino.envs.actions import ACTION_NAMES, TRAIL
from cassino.envs.episode import Episode
from cassino.envs.layout import layout_for
from cassino.i18n.text import quoted

with needs("rl"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env", "raw_env"]


def env(preset: str = "strict", players: int = 2, **options: Any) -> AECEnv:
    """The environment, wrapped to refuse calls made before `reset`. The options are `raw_env`'s."""
    return OrderEnforcingWrapper(raw_env(preset, players, **options))


class raw_env(AECEnv):  # type: ignore[misc]  # noqa: N801 (PettingZoo's convention)
    """An episode is one hand, rewarded with its margin, or a game to `target`, rewarded for winning."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "cassino_v0",
        "render_modes": ["human", "ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        preset: str = "strict",
        players: int = 2,
        *,
        partnerships: bool | None = None,
        target: int | None = None,
        render_mode: str | None = None,
        skip_forced: bool = False,
        **switches: object,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise CassinoError("env_setting.render", value=quoted(render_mode))
        self.render_mode = render_mode
        self._skip_forced = skip_forced
        rules = Rules.preset(preset, **switches)
        self._terms = Terms(rules, players, partnerships, target, 1 if target is None else None)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(len(ACTION_NAMES)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (layout_for(players).size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTION_NAMES),), np.int8),
            )
            for agent in self._seats
        }
        self._deals = random.Random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals, or starts a single hand from `options["position"]`. A seed also fixes later episodes."""
        if seed is not None:
            self._deals = random.Random(operator.index(seed))
        self._episode = Episode(self._new_game((options or {}).get("position")))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on(is_new_turn=True)

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self._seats[agent]
        return {"observation": self._episode.observe(seat), "action_mask": self._episode.mask(seat)}

    def step(self, action: int | None) -> None:
        """Takes one step of a move. An action outside the mask raises `IllegalMove` and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        episode = self._episode
        try:
            action = operator.index(action)  # type: ignore[arg-type]
        except TypeError:
            offered = tuple(episode.offered(episode.game.turn))
            raise IllegalMove("illegal_step", action=quoted(repr(action)), offered=offered) from None
        episode.step(action)
        self._go_on(is_new_turn=action >= TRAIL)

    def view(self, agent: str) -> View:
        """What the agent may know, as any of `cassino.bots` takes it."""
        return self._episode.view(self._seats[agent])

    def render(self) -> str | None:
        """The table as the agent to move sees it."""
        text = str(self._episode.view(self._episode.game.turn))
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _new_game(self, position: Position | None) -> Game:
        terms = self._terms
        if position is None:
            return Game.from_record(Record(terms, []), seed=self._deals.getrandbits(128))
        table = terms.rules, terms.sides
        if (
            not isinstance(position, Position)
            or position.is_over
            or (position.rules, position.sides) != table
        ):
            raise CassinoError("env_setting.position")
        return Game.from_position(position)

    def _go_on(self, is_new_turn: bool) -> None:
        episode = self._episode
        while self._skip_forced and episode.take_forced_step():
            is_new_turn = is_new_turn or not episode.steps(episode.game.turn)
        if episode.game.is_over:
            self.rewards = dict(zip(self.agents, episode.returns(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.agent_selection = self.possible_agents[episode.game.turn]
        if is_new_turn and self.render_mode == "human":
            self.render()
