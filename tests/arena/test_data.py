import sys

import numpy as np
import pandas as pd
import pytest

from cassino import CassinoError, Move, Record, Rules, arena
from cassino.bots import weights
from cassino.bots.training import self_play
from cassino.core.cards.pack import PACK
from cassino.envs import OBSERVATION, layout_for, pettingzoo
from tests.cli.command import cassino


def test_the_table_has_every_move_with_its_position_and_result(tmp_path):
    match = arena.match("builder", "random", deals=3, workers=1, data=tmp_path / "games.npy")
    table = np.load(tmp_path / "games.npy")
    assert len(table) == 3 * 2 * 48
    for row in table:
        assert row["observation"][OBSERVATION["hand"]][PACK.index(Move.parse(str(row["move"])).cards[0])] == 1
    own = table[table["bot"] == "builder"]
    assert own["margin"].mean() == pytest.approx(match.margin.mean)
    assert own["won"].sum() == 24 * match.wins
    assert list(tmp_path.iterdir()) == [tmp_path / "games.npy"]


@pytest.mark.parametrize(("preset", "players"), [("strict", 2), ("casual", 5)])
def test_the_parquet_table_replays_in_the_environment(preset, players, tmp_path):
    file, games = tmp_path / "moves.parquet", tmp_path / "games"
    options = {"rules": Rules.preset(preset), "players": players, "data": file, "records": games}
    arena.match("builder", "random", deals=1, workers=1, **options)
    table, environment = pd.read_parquet(file), pettingzoo.env(preset, players)
    assert {*zip(table.bot, table.opponent, strict=True)} == {("builder", "random"), ("random", "builder")}
    for (_, rows), record in zip(table.groupby("game"), sorted(games.iterdir()), strict=True):
        environment.reset(options={"position": Record.read(record).hands[0].start})
        for row in rows.itertuples():
            assert environment.agent_selection == f"player_{row.seat}"
            view = environment.unwrapped.view(environment.agent_selection)
            assert [*row.legal_moves] == [str(move) for move in view.legal_moves()]
            assert row.move in row.legal_moves
            observation = row.observation.copy()
            for action, mask in zip(row.actions, row.masks, strict=True):
                seen = environment.last()[0]
                np.testing.assert_array_equal(seen["observation"], observation, strict=True)
                np.testing.assert_array_equal(seen["action_mask"], mask, strict=True)
                environment.step(action)
                observation[layout_for(players).parts["selected"]][action : action + 1] = 1
        assert all(environment.terminations.values())
        assert [*rows.margin] == pytest.approx([environment.rewards[f"player_{seat}"] for seat in rows.seat])


def test_a_build_that_counts_on_the_partner_has_no_actions(tmp_path):
    options = {"rules": Rules.preset(backing="partner"), "players": 4, "data": tmp_path / "moves.parquet"}
    arena.match(
        "tests.arena.rogues:CountsOnPartner", "builder", deals=1, workers=1, start_limit=120, **options
    )
    table = pd.read_parquet(options["data"])
    unspelled = table[table.actions.map(len) == 0]
    assert {
        (row.bot, "builds" in row.move, row.legal_moves[-1] == row.move) for row in unspelled.itertuples()
    } == {("CountsOnPartner", True, True)}


def test_parquet_without_pyarrow_says_what_to_install_before_play(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(CassinoError, match=r"pip install.*\[rl\]"):
        arena.match("builder", "random", deals=10**6, data=tmp_path / "games.parquet")


def test_a_wrong_place_for_the_data_is_refused_before_play(tmp_path):
    with pytest.raises(CassinoError, match=r"\.npy"):
        arena.match("builder", "random", deals=10**6, data=tmp_path / "games.csv")


def test_a_level_plays_by_the_weights_that_it_is_given(tmp_path):
    file = tmp_path / "raw weights.npz"
    weights.save({"forced_two": self_play.first_weights(np.random.default_rng(1))}, file)
    match = arena.match("strong", f"strong,weights={file}", deals=15, workers=1)
    assert match.names == ("strong", "strong(raw weights)")
    assert match.margin.low > 1
    file.write_bytes(b"nothing")
    result = cassino("arena", "strong", f"new=expert@10,weights={file}")
    assert (result.returncode, "raw weights.npz" in result.stderr) == (2, True)


def test_where_the_lowest_wins_a_margin_is_still_for_the_better_player():
    match = arena.match("strong", "random", rules=Rules.preset("misere"), deals=15, workers=1)
    assert match.margin.low > 1
    assert match.wins > match.losses


def test_a_game_in_which_nobody_will_capture_is_drawn():
    class Trailer:
        def choose(self, view):
            return f"{view.hand[0]} trails"

    rules = Rules.preset("classic", ending="lowest")
    assert arena.match(Trailer, Trailer, rules=rules, target=5, deals=1, workers=1).draws == 2
