import pickle

import numpy as np
import pytest

from cassino import CassinoError, Game, Rules, bots
from cassino.bots import traits, weights
from cassino.bots.kernel.rows import MOST_TRAITS
from cassino.bots.training import self_play

NETWORKS = set(weights.NAMES)


def backwards_and_pickled(function, batches):
    return [function(pickle.loads(pickle.dumps(batch))) for batch in reversed(batches)][::-1]


@pytest.mark.parametrize(
    ("rules", "players", "networks"),
    [
        (Rules(), 2, ["forced_two"]),
        (Rules(), 3, ["forced_more"]),
        (Rules.preset("classic"), 2, ["free_two", "classic_two"]),
        (Rules.preset("classic", sweeps="every"), 2, ["free_two", "classic_two"]),
        (Rules.preset("classic"), 4, ["free_more"]),
        (Rules.preset("classic", must_capture="any"), 2, ["forced_two"]),
        (Rules.preset("classic", builds="off"), 2, ["free_two"]),
        (Rules.preset("royal"), 2, ["free_two"]),
        (Rules.preset("spade"), 2, ["free_two"]),
        (Rules.preset("misere"), 2, ["lowest_two"]),
        (Rules.preset("classic", ending="lowest"), 3, ["lowest_more"]),
    ],
)
def test_a_game_has_the_networks_that_learned_it(rules, players, networks):
    assert weights.families(rules, players) == networks


def test_the_seed_alone_decides_the_weights():
    plain = self_play.train(seed=3, scale=1e-5)
    shared_out = self_play.train(seed=3, scale=1e-5, map=backwards_and_pickled)
    assert plain.keys() == NETWORKS
    assert all(np.array_equal(plain[name], shared_out[name]) for name in plain)
    assert not np.array_equal(plain["forced_two"], self_play.train(seed=4, scale=1e-5)["forced_two"])


def saved(path, network):
    weights.save({"forced_two": network}, path)
    return path


def test_a_little_self_play_beats_the_untrained_network(tmp_path):
    random = np.random.default_rng(1)
    start = self_play.first_weights(random)
    learned = self_play.run_course("forced_two", self_play.Course(8000), start, random)
    players = [
        bots.create("strong", seed=1, weights=saved(tmp_path / name, network))
        for name, network in (("learned", learned), ("start", start))
    ]
    margin = 0
    for seed in range(100):
        game, trained = Game(seed=seed // 2, hands=1), seed % 2
        while not game.is_over:
            game.play(players[game.turn ^ trained].choose(game.view(game.turn)))
        margin += game.totals[trained] - game.totals[1 - trained]
    assert margin / 100 > 2


def test_saved_weights_read_back_closely(tmp_path):
    start = self_play.first_weights(np.random.default_rng(1))
    read = weights.load(saved(tmp_path / "weights", start)).unrounded("forced_two")
    assert np.abs(start - read).max() < np.abs(start).max() / 200


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"format": 99}, "later version"),
        ({"inputs": np.int64(1)}, "inputs"),
        ({"forced_two": np.zeros(64, np.int8)}, "damaged"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_when_the_player_is_made(tmp_path, changes, says):
    with np.load(weights.SHIPPED) as shipped:
        np.savez(tmp_path / "weights.npz", **{**shipped, **changes})
    with pytest.raises(CassinoError, match=says):
        bots.create("expert", weights=tmp_path / "weights.npz")


def test_a_file_that_is_absent_or_no_archive_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("weights")
    for name in ("absent.npz", "notes.txt"):
        with pytest.raises(CassinoError, match=name):
            bots.create("expert", weights=tmp_path / name)


def test_more_traits_than_the_network_has_room_for_are_refused():
    assert traits.trait_bits([True] * MOST_TRAITS) == 2**MOST_TRAITS - 1
    with pytest.raises(OverflowError):
        traits.trait_bits([False] * (MOST_TRAITS + 1))


def test_the_shipped_weights_are_whole_and_small():
    assert weights.SHIPPED.stat().st_size < 2_000_000
    assert set(weights.shipped().names) == NETWORKS
    assert all(np.isfinite(weights.shipped().unrounded(name)).all() for name in NETWORKS)
