import pickle

import numpy as np
import pytest

from cassino import Game, Rules, bots
from cassino.bots import weights
from cassino.bots.training import self_play

NETWORKS = {"forced_two", "forced_more", "free_two", "free_more", "classic_two"}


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


def test_a_little_self_play_beats_the_untrained_network(monkeypatch):
    random = np.random.default_rng(1)
    start = self_play.first_weights(random)
    networks = [
        weights.as_network(w) for w in (self_play.run_course("forced_two", start, 8000, random), start)
    ]
    margin = 0
    for seed in range(100):
        game, trained = Game(seed=seed // 2, hands=1), seed % 2
        while not game.is_over:
            monkeypatch.setattr(weights, "shipped", lambda _, network=networks[game.turn ^ trained]: network)
            game.play(bots.create("strong", seed=1).choose(game.view(game.turn)))
        margin += game.totals[trained] - game.totals[1 - trained]
    assert margin / 100 > 2


def test_saved_weights_read_back_closely(tmp_path):
    start = self_play.first_weights(np.random.default_rng(1))
    weights.save({"any": start}, tmp_path / "weights")
    assert np.abs(start - weights.load("any", tmp_path / "weights")).max() < np.abs(start).max() / 200


def test_another_format_is_refused(tmp_path):
    np.savez(tmp_path / "weights.npz", format=99)
    with pytest.raises(ValueError, match="format"):
        weights.load("any", tmp_path / "weights.npz")


def test_the_shipped_weights_are_whole_and_small():
    assert weights.SHIPPED.stat().st_size < 1_000_000
    assert all(np.isfinite(weights.shipped(name).first).all() for name in NETWORKS)
