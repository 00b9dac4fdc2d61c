import numpy as np
import pytest

from cassino import CassinoError, Move, Rules, arena
from cassino.bots import weights
from cassino.bots.training import self_play
from cassino.core.cards.pack import PACK
from cassino.envs import OBSERVATION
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
