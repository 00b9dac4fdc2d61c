"""Cassino for reinforcement learning: the modules `batch`, `pettingzoo`, `gymnasium` and `openspiel`.

They share the actions and observations named here.
"""

from cassino.envs.actions import ACTION_NAMES, actions_of
from cassino.envs.layout import OBSERVATION, layout_for
from cassino.envs.observation import observation_of
from cassino.envs.policy import bot_from

__all__ = ["ACTION_NAMES", "OBSERVATION", "actions_of", "bot_from", "layout_for", "observation_of"]
