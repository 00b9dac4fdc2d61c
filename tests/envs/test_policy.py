import numpy as np
import pytest

from cassino import CassinoError, Game, IllegalMove, Record, Rules, arena
from cassino.envs import bot_from, pettingzoo
from cassino.envs.batch import Batch
from cassino.envs.gymnasium import CassinoEnv
from tests.cli.command import cassino


def last_action(observation, mask):
    return np.flatnonzero(mask)[-1]


bot = bot_from(last_action, "last")


@pytest.mark.parametrize(("preset", "players"), [("strict", 2), ("casual", 4), ("danish", 5), ("classic", 6)])
def test_a_policy_is_shown_as_a_bot_just_what_it_was_shown_in_training(preset, players):
    environment, dice, asked = pettingzoo.env(preset, players, skip_forced=True), np.random.default_rng(1), []

    def policy(observation, mask):
        seen = environment.last()[0]
        for given, shown in (observation, seen["observation"]), (mask, seen["action_mask"]):
            np.testing.assert_array_equal(given, shown, strict=True)
        asked.append(dice.choice(np.flatnonzero(mask)))
        environment.step(asked[-1])
        return np.array(asked[-1])

    game = Game(Rules.preset(preset), players, seed=1, hands=1)
    environment.reset(options={"position": game.position})
    while not game.is_over:
        game.play(bot_from(policy).choose(game.view(game.turn)))
    assert len(asked) > 30
    assert environment.unwrapped.view("player_0").captured == game.position.captured


@pytest.mark.parametrize("answer", [85, None, 1.0, (3, None)])
def test_an_answer_outside_the_mask_is_refused(answer):
    game = Game(seed=1)
    with pytest.raises(IllegalMove, match="is not offered now"):
        bot_from(lambda observation, mask: answer).choose(game.view(0))


def test_a_model_in_place_of_a_function_is_refused():
    with pytest.raises(CassinoError, match="can't be called"):
        bot_from(object())


def assert_seat_plays_the_policy(hand, seat):
    turns = [(at, play) for at, play in zip(hand.positions, hand.history, strict=True) if play.seat == seat]
    assert turns
    assert [play.move for _, play in turns] == [bot.choose(at.view(seat)) for at, _ in turns]


def test_the_arena_takes_it_as_it_is_and_by_name(tmp_path):
    result = arena.tournament(
        [bot, "tests.envs.test_policy:bot"], deals=1, workers=1, start_limit=120, records=tmp_path
    )
    assert (result.names, result.matches[0].forfeits) == (("last", "bot"), ())
    for file in tmp_path.iterdir():
        for seat in (0, 1):
            assert_seat_plays_the_policy(Record.read(file).hands[0], seat)


def test_the_environments_take_it_as_their_opponent():
    asked = []
    counted = bot_from(lambda observation, mask: asked.append(1) or last_action(observation, mask))
    single = CassinoEnv(opponent=counted)
    done = not single.reset(seed=1)
    while not done:
        done = single.step(single.action_masks().argmax())[2]
    assert len(asked) > 10

    asked.clear()
    batch = Batch(3, seed=1, opponent=counted)
    steps = [batch.reset(), *(batch.step([0, 0, 0]) for _ in range(24))]
    assert steps[-1].done.all()
    assert len(asked) > 30
    with pytest.raises(CassinoError, match="last_action"):
        CassinoEnv(opponent=last_action)


def test_the_terminal_takes_it_and_never_swaps_it_for_a_level(tmp_path):
    def terminal(*arguments):
        return cassino("terminal", *arguments, typed="1\nq\n", CASSINO_DATA=tmp_path)

    own = ("--level", "tests.envs.test_policy:bot")
    assert terminal(*own, "--preset", "classic", "--seed", 1).returncode == 0
    bare = terminal()
    assert (bare.returncode, own[1] in bare.stderr) == (2, True)
    assert terminal("--level", "tests.envs.test_policy:nobody").returncode == 2
    assert terminal(*own).returncode == 0
    hand = Record.read(tmp_path / "terminal-game.txt").hands[0]
    assert len(hand.history) == 4
    assert_seat_plays_the_policy(hand, 1)
