import pickle
from pathlib import Path

import numpy as np
import pytest

from cassino import CassinoError, Game, Rules, bots
from cassino.bots import traits, weights
from cassino.bots.kernel.network import rows
from cassino.bots.training import self_play
from cassino.bots.training.courses import Course

NETWORKS = set(weights.NAMES)
ABSENT = -64  # a row of zeros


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
    assert not np.array_equal(
        plain["forced_two"], self_play.train(4, 1e-5, names=["forced_two"])["forced_two"]
    )


def saved(path, network):
    weights.save({"forced_two": network}, path)
    return path


def test_a_little_self_play_beats_the_untrained_network(tmp_path):
    random = np.random.default_rng(1)
    start = self_play.first_weights(random)
    learned = self_play.run_course(self_play.Task("forced_two", Course(8000)), start, random)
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


def rows_in_file(path):
    """The fixtures were saved by those commits, with each row's own number in two of its weights."""
    first = np.reshape(weights.load(path).unrounded("forced_two")[: rows.INPUTS * 128], (-1, 128))
    return (np.rint(first[:, 0] - 1) * 64 + np.rint(first[:, 32])).astype(int).tolist()


@pytest.mark.parametrize(
    ("commit", "first_fact", "places"),
    [
        ("a37b83a", 32, {"always": 0, "partnerships": 3, "scoring=swedish": 24, "raises=none": ABSENT}),
        ("e779fa5", 0, {"always": 1384, "players=3": 1385, "raises=none": 1412, "last_capture:more": 1428}),
    ],
)
def test_the_weights_of_earlier_releases_are_read(commit, first_fact, places):
    path = Path(__file__).with_name("weights") / f"{commit}.npz"
    listed = rows_in_file(path)
    assert listed[:1384] == [*range(first_fact, first_fact + 1384)]
    by_trait = dict(zip(traits.TRAITS, listed[rows.TRAIT :], strict=True))
    assert by_trait.items() >= (places | {"players=6": ABSENT}).items()
    view = Game(seed=1).view(0)
    assert bots.create("expert", effort=2, weights=path).choose(view) in view.legal_moves()


def test_teaching_new_rules_leaves_every_other_weight_as_it_was():
    start = weights.load(Path(__file__).with_name("weights") / "e779fa5.npz")
    taught = self_play.train(scale=0.01, start=start, names=["forced_two"], new_rules_only=True)["forced_two"]
    changed = {at // 128 - rows.TRAIT for at in np.flatnonzero(taught != start.unrounded("forced_two"))}
    assert {traits.TRAITS[row] for row in changed if row >= 0} >= {"high_cards=either", "build_duty=none"}
    assert all(row >= 0 and traits.TRAITS[row] not in start.traits for row in changed)


def test_a_file_knows_its_traits_by_name_however_many_there_are(tmp_path, monkeypatch):
    others = [f"later={number}" for number in range(100)]
    first = np.zeros((rows.TRAIT + 101, 128), np.float32)
    first[-1] = 0.5
    with monkeypatch.context() as patch:
        patch.setattr(weights, "TRAITS", [*others, "refill=deal"])
        saved(tmp_path / "weights", np.append(first, np.zeros(128 * 32 + 64)))
    read = np.reshape(weights.load(tmp_path / "weights").unrounded("forced_two"), (-1, 64))[::2, 0]
    assert np.flatnonzero(read).tolist() == [rows.TRAIT + traits.TRAITS.index("refill=deal")]


def test_the_shipped_weights_are_whole_and_small():
    assert weights.SHIPPED.stat().st_size < 2_000_000
    assert set(weights.shipped().names) == NETWORKS
    assert weights.shipped().traits == set(traits.TRAITS), "run `cassino train --new-rules-only`"
    assert all(np.isfinite(weights.shipped().unrounded(name)).all() for name in NETWORKS)
