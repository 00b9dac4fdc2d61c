"""A policy that was trained in an environment, as a bot."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cassino.bots.candidates import require_turn
from cassino.core.cards.move import Move
from cassino.core.errors import CassinoError, IllegalMove
from cassino.core.hand.view import View
from cassino.envs.observation import Observation, action_mask, observation_of, with_steps
from cassino.envs.spelling import Spelling
from cassino.i18n.text import quoted

Policy = Callable[[Observation, NDArray[np.int8]], Any]


def bot_from(policy: Policy, name: str = "policy") -> "PolicyBot":
    """The bot that plays by `policy(observation, action_mask)`, which returns an action.

    It is given the arrays that the environments give, for each step that has more than one action.
    """
    if not callable(policy):
        raise CassinoError("not_a_policy", value=quoted(type(policy).__name__))
    return PolicyBot(policy, name)


@dataclass(frozen=True)
class PolicyBot:
    """It keeps nothing between moves, so one can play any number of seats and games."""

    policy: Policy
    name: str

    def choose(self, view: View) -> Move:
        require_turn(view)
        spelling, seen = Spelling(view), observation_of(view)
        while True:
            action = spelling.offered[0]
            if len(spelling.offered) > 1:
                action = self._ask(with_steps(seen, view.players, spelling.steps), spelling.offered)
            if (move := spelling.add(action)) is not None:
                return move

    def _ask(self, observation: Observation, offered: list[int]) -> int:
        answer = self.policy(observation, action_mask(offered))
        try:
            return operator.index(answer)
        except TypeError:
            raise IllegalMove("illegal_step", action=quoted(answer), offered=tuple(offered)) from None
