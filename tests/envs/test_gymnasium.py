import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from cassino import bots
from cassino.envs import actions_of, pettingzoo
from cassino.envs.gymnasium import CassinoEnv


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"preset": "misere", "players": 4, "skip_forced": True, "target": 5},
        {"players": 5},
        {"preset": "classic", "players": 6},
    ],
)
def test_it_passes_gymnasiums_check(options):
    check_env(gymnasium.make("Cassino-v0", **options).unwrapped)


@pytest.mark.parametrize("players", [5, 6])
def test_whole_games_of_five_and_six_are_played_from_every_seat(players):
    env, seats = CassinoEnv(players=players, opponent="regular", target=4, skip_forced=True), set()
    for seed in range(100):
        observed, info = env.reset(seed=seed)
        done = info["seat"] in seats
        seats.add(info["seat"])
        while not done:
            assert env.observation_space.contains(observed)
            observed, reward, done, _, info = env.step(observed["action_mask"].argmax())
            assert (reward in ((1, -1 / (players - 1)) if done else (0,)), info) == (True, {})
        if len(seats) == players:
            break
    assert seats == set(range(players))


@pytest.mark.parametrize("preset", ["strict", "misere"])
def test_the_better_player_is_rewarded(preset):
    env, bot, rewards = CassinoEnv(preset, opponent="random"), bots.create("strong", seed=1), []
    for seed in range(15):
        env.reset(seed=seed)
        done = False
        while not done:
            for action in actions_of(bot.choose(env.view())):
                assert env.action_masks()[action]
                _, reward, done, _, _ = env.step(action)
        rewards.append(reward)
    assert np.mean(rewards) > 2


def test_an_action_outside_the_mask_loses_the_episode():
    env = CassinoEnv()
    observed, _ = env.reset(seed=1)
    assert env.step(observed["action_mask"].argmin())[1:] == (-11, True, False, {"illegal": True})


def test_skipping_forced_steps_leaves_only_choices_and_the_same_game():
    def play(skip_forced):
        env, choices = pettingzoo.env(skip_forced=skip_forced), []
        env.reset(seed=4)
        while not (seen := env.last())[2]:
            choices.append(seen[0]["action_mask"].sum())
            env.step(np.flatnonzero(seen[0]["action_mask"])[-1])
        return choices, env.rewards

    (every, rewards), (chosen, same) = play(False), play(True)
    assert chosen == [count for count in every if count > 1] != every
    assert rewards == same

    env = CassinoEnv(skip_forced=True)
    done = not env.reset(seed=1)
    while not done:
        assert env.action_masks().sum() > 1
        done = env.step(env.action_masks().argmax())[2]
