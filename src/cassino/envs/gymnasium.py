"""One agent against a bot, as a Gymnasium environment. Importing this registers `Cassino-v0`."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from cassino import bots
from cassino.core.errors import CassinoError
from cassino.core.extras import needs
from cassino.core.game.game import Game
from cassino.core.game.record import Record
from cassino.core.game.terms import Terms
from cassino.core.hand.view import View
from cassino.core.rules.awards import points_in_hand
from cassino.core.rules.switches import Rules
from cassino.envs.actions import ACTION_NAMES
from cassino.envs.episode import Episode
from cassino.envs.layout import layout_for
from cassino.i18n.text import quoted

with needs("rl"):
    import gymnasium
    from gymnasium import spaces

__all__ = ["CassinoEnv"]

Observed = dict[str, NDArray[Any]]
EFFORT = 32  # of an opponent that searches, so that a seed fixes the episode


class CassinoEnv(gymnasium.Env[Any, np.int64]):
    """Actions, observations and rewards are the PettingZoo environment's. The agent's seat is drawn by lot.

    Gymnasium's tools step without the mask, so an action outside it is no error: it loses the episode.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 (Gymnasium's own declaration)

    def __init__(
        self,
        preset: str = "strict",
        players: int = 2,
        *,
        opponent: str | bots.Bot = "builder",
        partnerships: bool | None = None,
        target: int | None = None,
        skip_forced: bool = False,
        render_mode: str | None = None,
        **switches: object,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise CassinoError("env_setting.render", value=quoted(render_mode))
        if isinstance(opponent, type) or not hasattr(opponent, "choose"):
            bots.create(cast(str, opponent))  # Refuses an unknown name now.
        rules = Rules.preset(preset, **switches)
        self._terms = Terms(rules, players, partnerships, target, 1 if target is None else None)
        self._opponent, self._skip_forced = opponent, skip_forced
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(len(ACTION_NAMES))
        self.observation_space = spaces.Dict(
            observation=spaces.Box(0, 1, (layout_for(players).size,), np.float32),
            action_mask=spaces.Box(0, 1, (len(ACTION_NAMES),), np.int8),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observed, dict[str, Any]]:
        super().reset(seed=seed)
        while True:
            deal, lots = self.np_random.integers(2**63, size=2).tolist()
            self._seat = int(self.np_random.integers(self._terms.players))
            bot = self._opponent
            self._bot = bots.create(bot, seed=lots, effort=EFFORT) if isinstance(bot, str) else bot
            self._episode = Episode(Game.from_record(Record(self._terms, []), seed=deal))
            self._until_a_choice()
            if not self._episode.game.is_over:
                return self._observed(), {"seat": self._seat}

    def step(self, action: np.int64 | int) -> tuple[Observed, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        if action not in episode.offered(self._seat):
            worst = 1 if self._terms.target else points_in_hand(self._terms.rules)
            return self._observed(), -float(worst), True, False, {"illegal": True}
        episode.step(int(action))
        self._until_a_choice()
        return self._observed(), episode.returns()[self._seat], episode.game.is_over, False, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that masked learners ask for it by."""
        return self._episode.mask(self._seat).astype(np.bool_)

    def view(self) -> View:
        """What the agent may know, as any of `cassino.bots` takes it."""
        return self._episode.view(self._seat)

    def render(self) -> Any:
        return str(self.view()) if self.render_mode else None

    def _until_a_choice(self) -> None:
        episode = self._episode
        while not episode.game.is_over:
            if episode.game.turn != self._seat:
                episode.play(self._bot.choose(episode.view(episode.game.turn)))
            elif not (self._skip_forced and episode.take_forced_step()):
                return

    def _observed(self) -> Observed:
        return {
            "observation": self._episode.observe(self._seat),
            "action_mask": self._episode.mask(self._seat),
        }


gymnasium.register("Cassino-v0", f"{__name__}:CassinoEnv")
