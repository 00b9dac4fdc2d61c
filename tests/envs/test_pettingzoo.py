import copy
import pickle
import random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from cassino import CassinoError, Game, IllegalMove, Position, Rules, bots
from cassino.core.cards.pack import PACK
from cassino.core.rules.presets import PRESETS
from cassino.envs import OBSERVATION, actions_of
from cassino.envs.pettingzoo import env
from tests.core.samples import set_up

TABLES = [
    (preset, players) for at, preset in enumerate(PRESETS) for players in (2 + at % 5, 2 + (at + 2) % 5)
]


def play_out(environment, seed=0):
    rng, rewards = random.Random(seed), {}
    for agent in environment.agent_iter():
        observation, rewards[agent], over, _, _ = environment.last()
        assert environment.observation_space(agent).contains(observation)
        environment.step(None if over else rng.choice(np.flatnonzero(observation["action_mask"])))
    return [rewards[agent] for agent in environment.possible_agents]


def with_hidden_cards_shuffled(position, seat, rng):
    data = position.to_json()
    piles = [data["stock"], *(hand for other, hand in enumerate(data["hands"]) if other != seat)]
    hidden = [card for pile in piles for card in pile]
    rng.shuffle(hidden)
    for pile in piles:
        pile[:] = [hidden.pop() for _ in pile]
    return Position.from_json(data, position.rules)


# The mask of an agent that is done is all zeros, which is what PettingZoo's own card games are excused.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(("preset", "players"), TABLES)
def test_pettingzoos_own_tests_pass(preset, players):
    api_test(env(preset=preset, players=players), num_cycles=200)
    seed_test(lambda: env(preset=preset, players=players), num_cycles=30)


def test_pettingzoos_render_test_passes_and_shows_only_the_movers_hand():
    render_test(env)
    environment = env(render_mode="ansi")
    environment.reset(options={"position": set_up("9S", "9H", others=["KD"])})
    assert "9♠" in environment.render()
    assert "K♦" not in environment.render()


@pytest.mark.parametrize(
    ("preset", "players", "switches"),
    [*((preset, players, {}) for preset, players in TABLES), ("casual", 4, {"backing": "partner"})],
)
def test_observations_and_masks_depend_on_no_hidden_card(preset, players, switches):
    rng = random.Random(players)
    game = Game(Rules.preset(preset, **switches), players, seed=3, hands=1)
    true, other = (env(preset, players, **switches) for _ in range(2))
    while not game.is_over:
        seat = rng.choice([game.turn, rng.randrange(players)])
        true.reset(options={"position": game.position})
        other.reset(options={"position": with_hidden_cards_shuffled(game.position, seat, rng)})
        move = rng.choice(list(game.view(game.turn).legal_moves()))
        for action in actions_of(move):
            for part in ("observation", "action_mask"):
                assert np.array_equal(*(each.observe(f"player_{seat}")[part] for each in (true, other)))
            true.step(action)
            if seat == game.turn:  # Otherwise only one of them steps: a half-spelled move is hidden too.
                other.step(action)
        game.play(move)


def test_an_observation_says_what_the_layout_promises():
    position = set_up(
        "8C TD",
        "QH [8: 3S 5H @2]",
        others=["4D", "9H KS 2D"],
        stock=["7C"],
        captured=[[], ["AS", "AH"], []],
        last_capturer=1,
    )
    environment = env(players=3)
    environment.reset(options={"position": position})
    environment.step(PACK.index("8C"))

    def seen(agent, name):
        part = environment.observe(agent)["observation"][OBSERVATION[name]]
        return {int(index): float(part[index]) for index in np.flatnonzero(part)}

    def cards(*names, value=1.0, offset=0):
        return {PACK.index(name) + offset: value for name in names}

    assert seen("player_0", "hand") == cards("8C", "TD")
    assert seen("player_0", "selected") == cards("8C")
    assert seen("player_1", "selected") == {}
    assert seen("player_0", "loose") == cards("QH")
    assert seen("player_0", "in_build") == cards("3S", "5H", value=8 / 16)
    assert len(seen("player_0", "unseen")) == 52 - 7
    assert seen("player_0", "captured") == cards("AS", "AH", offset=52)
    assert seen("player_1", "captured") == cards("AS", "AH")
    assert seen("player_1", "build_owner") == {16 + 7: 1}
    assert seen("player_1", "hand_counts") == {0: 0.25, 1: 0.75, 2: 0.5}
    assert [seen("player_1", name) for name in ("turn", "dealer", "last_capturer")] == [
        {2: 1},
        {1: 1},
        {0: 1},
    ]


def test_the_reward_is_the_sides_margin():
    position = set_up("TD", "TS", others=["3H", "", ""], partnerships=True)
    environment = env(players=4)
    environment.reset(options={"position": position})
    assert play_out(environment) == [6, -6, 6, -6]  # most cards, most spades and big cassino


def test_a_game_to_a_target_rewards_the_winner():
    environment = env(players=4, partnerships=False, target=11)
    environment.reset(seed=1)
    assert sorted(play_out(environment)) == pytest.approx([-1 / 3, -1 / 3, -1 / 3, 1])
    assert max(environment.unwrapped.view("player_0").totals) > 0


def test_a_seed_fixes_every_later_deal_and_they_differ():
    def hands():
        environment = env()
        for seed in (np.int64(5), None, None):
            environment.reset(seed=seed)
            yield environment.unwrapped.view("player_0").hand

    assert list(hands()) == list(hands())
    assert len(set(hands())) == 3


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_a_copy_made_in_mid_move_plays_on_by_itself(duplicate):
    environment = env(target=11).unwrapped
    environment.reset(seed=1)
    environment.step(environment.observe("player_0")["action_mask"].argmax())
    twin = duplicate(environment)
    assert play_out(twin) == play_out(environment)
    assert twin.view("player_0") == environment.view("player_0")


def test_a_built_in_bot_can_take_a_seat():
    environment, bot = env("casual"), bots.create("builder")
    environment.reset(seed=2)
    while not environment.terminations["player_0"]:
        for action in actions_of(bot.choose(environment.unwrapped.view(environment.agent_selection))):
            environment.step(action)
    assert sum(map(len, environment.unwrapped.view("player_0").captured)) == 52


@pytest.mark.parametrize("action", [85, -1, 900, None, 1.5, "trail"])
def test_an_action_outside_the_mask_is_refused_and_the_episode_goes_on(action):
    environment = env()
    environment.reset(seed=1)
    with pytest.raises(IllegalMove, match="is not offered now"):
        environment.step(action)
    assert sum(play_out(environment)) == 0


def test_bad_settings_name_their_cause():
    for options, cause in [({"preset": "x"}, "strict"), ({"players": 7}, "7"), ({"render_mode": "3d"}, "3d")]:
        with pytest.raises(CassinoError, match=cause):
            env(**options)
    with pytest.raises(CassinoError, match="rules and seats"):
        env("casual").reset(options={"position": set_up("9S")})
