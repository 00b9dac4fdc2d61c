import csv
import io
import re
from statistics import fmean
from xml.etree import ElementTree

import pytest

from cassino import CassinoError, Record, Rules, arena
from cassino.arena.players.player import Player, read_player
from cassino.core.rules.presets import PRESETS


def figures(match):
    return match.margin, match.win_rate, match.wins, match.draws, match.losses, match.forfeits


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("players", "partnerships"), [(2, None), (3, None), (4, True), (4, False)])
def test_mirroring_cancels_all_luck_between_equals(preset, players, partnerships):
    table = {"rules": Rules.preset(preset), "players": players, "partnerships": partnerships}
    match = arena.match("random", "random", deals=2, workers=1, **table)
    assert match.names == ("random", "random (2)")
    assert (str(match.margin), match.wins) == ("+0.00 ± 0.00", match.losses)


@pytest.mark.parametrize(
    "table",
    [{}, {"players": 3}, {"players": 4}, {"players": 4, "partnerships": False}, {"target": 11}],
    ids=str,
)
def test_the_figures_are_those_of_the_records(table, tmp_path):
    match = arena.match("builder", "random", deals=6, workers=1, records=tmp_path, **table)
    records = [Record.read(path) for path in sorted(tmp_path.iterdir())]
    assert len(records) == 12
    lead = wins = 0
    for record in records:
        record.verify()
        own, other = (
            [total for total, name in zip(record.totals, record.names, strict=False) if name == bot]
            for bot in match.names
        )
        lead += fmean(own) - fmean(other)
        wins += max(own) > max(other)
        assert max(record.totals) >= table.get("target", 0)
    assert match.margin.mean == pytest.approx(lead / sum(len(record.hands) for record in records))
    assert (match.wins, match.wins + match.draws + match.losses) == (wins, 12)
    for first, second in zip(records[::2], records[1::2], strict=True):
        assert first.hands[0].start == second.hands[0].start
        assert all(one != other for one, other in zip(first.names, second.names, strict=True))
    assert len({record.hands[0].start for record in records}) == 6


def test_the_same_seed_and_effort_give_the_same_result_on_any_number_of_workers():
    alone, shared, reseeded = (
        figures(arena.match("flat@4", "random", deals=12, seed=seed, workers=workers))
        for seed, workers in [(5, 1), (5, 2), (6, 1)]
    )
    assert alone == shared != reseeded


def test_a_round_robin_agrees_with_its_matches():
    result = arena.tournament(["random", "builder", "greedy"], deals=30, workers=1)
    assert figures(result.between("builder", "random")) == figures(
        arena.match("builder", "random", deals=30, workers=1)
    )
    best = result.standings[0]
    assert (best.name, best.margin.low > 0) == ("builder", True)
    margins = [result.between("builder", other).margin for other in ("random", "greedy")]
    assert best.margin.mean == pytest.approx(fmean(margin.mean for margin in margins))
    assert sum(row.margin.mean for row in result.standings) == pytest.approx(0)
    cross_row = [line for line in str(result).splitlines() if line.startswith("1  builder")][1]
    assert all(str(margin) in cross_row for margin in margins)


def test_names_stay_text_in_a_spreadsheet_a_chart_and_a_terminal():
    names = ["=1+1", "@SUM(A1)", "-2", "007", "TRUE", "Mar 1", '<b>&"甲,乙', "x\x1b[2J\ny"]
    result = arena.tournament([Player("greedy", name=name) for name in names], deals=1, workers=1)
    rows = list(csv.DictReader(io.StringIO(result.to_csv())))
    assert list(dict.fromkeys(row["bot"] for row in rows)) == [*(f"'{name}" for name in names[:7]), "x [2J y"]
    assert len(rows) == 8 * 7
    labels = {element.text for element in ElementTree.fromstring(result.to_svg()).iter()}
    assert labels >= set(names[:7])
    assert "\x1b" not in str(result)


def test_the_chart_draws_bars_and_whiskers_to_scale():
    svg = arena.chart([("up", arena.Estimate(4, 3, 5)), ("down", arena.Estimate(-2, -2.5, -1.5))])
    (up_x, up), (down_x, down) = (
        map(float, bar) for bar in re.findall(r'x="(\S+)" y="\S+" width="(\S+)"', svg)
    )
    assert (up, down_x + down) == pytest.approx((2 * down, up_x), abs=0.2)
    whisker = re.search(r'd="M(\S+) \d+v10m0 -5H([\d.]+)', svg)
    assert [float(end) for end in whisker.groups()] == pytest.approx(
        [up_x + up * 0.75, up_x + up * 1.25], abs=0.2
    )


@pytest.mark.parametrize(
    ("text", "player"),
    [
        (" Expert ", Player("expert")),
        ("ｆｌａｔ＠３００", Player("flat", effort=300)),
        ("expert@0.1s", Player("expert", seconds=0.1)),
        ("quick = expert@50ms", Player("expert", name="quick", seconds=0.05)),
        ("bots.mine:Bot@20", Player("bots.mine:Bot", effort=20)),
        ("v1.2=my bots/a.py:Bot", Player("my bots/a.py:Bot", name="v1.2")),
        ("python bot.py --depth=3", Player("python bot.py --depth=3")),
        ("env DEPTH=3 ./bot", Player("env DEPTH=3 ./bot")),
        ("far=ssh me@box ./bot", Player("ssh me@box ./bot", name="far")),
        ("python host.py mine:Bot", Player("python host.py mine:Bot")),
    ],
)
def test_players_are_read_as_typed(text, player):
    assert read_player(text) == player


@pytest.mark.parametrize(
    ("bot", "options", "cause"),
    [
        ("exprt", {}, 'no bot "exprt". The built-in ones are random'),
        ("bot.py", {}, "file.py:Class"),
        ("", {}, "no bot"),
        ("flat@soon", {}, "budget"),
        ("flat@0", {}, "0"),
        ("python 'bot.py", {}, "never closed"),
        (object(), {}, "its class"),
        ("greedy", {"deals": 0}, "deals must be a whole number from 1"),
        ("greedy", {"deals": 10**9}, "deals must be a whole number from 1"),
        ("greedy", {"move_limit": float("nan")}, "above 0"),
        ("greedy", {"workers": 0}, "workers must be"),
        ("greedy", {"workers": 2, "scheduler": "tcp://127.0.0.1:1"}, "not both"),
        ("greedy", {"scheduler": ""}, "tcp://HOST:PORT"),
        ("greedy", {"scheduler": "127.0.0.1"}, "tcp://HOST:PORT"),
        ("greedy", {"players": 3, "partnerships": True}, "four"),
    ],
)
def test_bad_input_names_its_cause(bot, options, cause):
    with pytest.raises(CassinoError, match=cause):
        arena.match(bot, "random", **options)
