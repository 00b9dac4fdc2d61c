"""Cassino for reinforcement learning: `cassino.envs.pettingzoo` and `cassino.envs.openspiel`.

Both share the actions and observations named here.
"""

from cassino.envs.actions import ACTION_NAMES, actions_of
from cassino.envs.layout import OBSERVATION

__all__ = ["ACTION_NAMES", "OBSERVATION", "actions_of"]
