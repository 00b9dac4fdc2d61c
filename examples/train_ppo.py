"""Trains sb3-contrib's MaskablePPO against `builder`, then measures it in the arena.

pip install ".[rl]" sb3-contrib
python examples/train_ppo.py [STEPS]
"""

import sys
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from cassino import arena
from cassino.envs import bot_from
from cassino.envs.gymnasium import CassinoEnv


def train(steps: int) -> MaskablePPO:
    hands = make_vec_env(lambda: CassinoEnv(opponent="builder", skip_forced=True), n_envs=32, seed=1)
    model = MaskablePPO(
        "MultiInputPolicy",
        hands,
        n_steps=64,
        batch_size=512,
        n_epochs=3,
        learning_rate=2e-3,
        gamma=1.0,
        gae_lambda=0.9,
        seed=1,
    )
    return model.learn(steps)


def main(steps: int = 200_000) -> None:
    torch.set_num_threads(1)
    network = train(steps).policy

    def policy(observation: Any, mask: Any) -> Any:
        seen = {"observation": observation, "action_mask": mask}
        return network.predict(seen, action_masks=mask, deterministic=True)[0]

    print(arena.tournament([bot_from(policy, "ppo"), "random", "builder"], workers=1, start_limit=300))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
