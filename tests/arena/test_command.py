import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest

from cassino import Record, Rules, arena
from cassino.cli.app import run
from tests.arena.processes import assert_ended, child_commands

COMMAND = [sys.executable, "-m", "cassino", "arena"]


@pytest.fixture
def cassino(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CASSINO_DATA", str(tmp_path / "data"))
    return lambda line: (run(["arena", "--workers", "1", *line.split()]), *capsys.readouterr())


def test_a_match_is_reported_in_every_form(cassino):
    status, out, err = cassino(
        "builder random --deals 8 --seed 4 --preset casual --set builds=single --players 4 --no-partnerships "
        "--json --csv out/r.csv --chart r.svg --records games"
    )
    assert (status, err) == (0, "")
    rules = Rules.preset("casual", builds="single")
    expected = arena.match(
        "builder", "random", deals=8, seed=4, rules=rules, players=4, partnerships=False, workers=1
    )
    assert json.loads(out)["matches"][0]["margin"] == expected.margin.to_json()
    rows = list(csv.DictReader(Path("out/r.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [float(row["margin"]) for row in rows] == pytest.approx(
        [expected.margin.mean, -expected.margin.mean], abs=1e-4
    )
    assert str(expected.margin) in "".join(ElementTree.parse("r.svg").getroot().itertext())
    assert [Record.read(path).terms for path in Path("games").iterdir()] == [expected.terms] * 16
    assert list(Path("data/arena").iterdir()) == []


def test_the_report_gives_the_margin_the_games_and_the_times(cassino):
    _, out, _ = cassino("builder greedy --deals 4 --target 21")
    expected = arena.match("builder", "greedy", deals=4, target=21, workers=1)
    for part in (
        "games to 21",
        f"{expected.margin} points a hand",
        f"{expected.wins} won, 0 drawn",
        "ms (CPU",
    ):
        assert part in out


def test_a_shared_budget_goes_to_bots_without_their_own(cassino):
    Path("mine.py").write_text("class Bot:\n  def __init__(self, effort): raise ValueError(effort)")
    status, out, err = cassino("mine:Bot other=mine:Bot@7 --effort 3 --deals 2 --start-limit 120 --csv -")
    assert (status, out.splitlines()[1][:12]) == (0, "Bot,other,2,")
    assert [line.partition(": ")[2] for line in err.splitlines()] == [
        f"it crashed with ValueError: {effort} (mine.py:2)" for effort in (3, 7)
    ]


def test_it_plays_where_no_journal_can_be_kept(cassino):
    Path("data").touch()
    assert cassino("builder random --deals 1")[0] == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("builder", "2 to 64 bots"),
        ("builder exprt", '"exprt"'),
        ("builder random --effort 0", "0"),
        ("builder random --chart r.png", ".svg"),
        ("builder random --csv - --json", "both print"),
        ("builder random --csv notes/r.csv", "Not a directory"),
        ("builder random --records notes", "notes"),
        ("builder random --journal notes", "not an arena journal"),
        ("builder random --csv notes --players 9", "9"),
    ],
)
def test_bad_input_is_one_line_and_touches_nothing(cassino, line, cause):
    Path("notes").write_text("mine")
    status, out, err = cassino(line)
    assert (status, out, err.count("\n"), Path("notes").read_text()) == (2, "", 1, "mine")
    assert cause in err


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "killed"])
def test_the_same_command_goes_on_after_an_interruption(how, tmp_path):
    # The bot stalls on its seventh game until the file `go` exists.
    (tmp_path / "mine.py").write_text(
        "import os, time\n"
        "games = 0\n"
        "class Bot:\n"
        "  def __init__(self):\n"
        "    global games; games += 1\n"
        "    while games > 6 and not os.path.exists('go'): time.sleep(0.1)\n"
        "  def choose(self, view): return next(view.legal_moves())\n"
    )
    command = [
        *COMMAND,
        "mine:Bot",
        "random",
        "--deals",
        "9",
        "--workers",
        "2",
        "--start-limit",
        "300",
        "--json",
    ]
    options = {"cwd": tmp_path, "env": os.environ | {"CASSINO_DATA": str(tmp_path)}, "encoding": "utf-8"}
    with subprocess.Popen(command, stderr=subprocess.PIPE, **options) as first:
        deadline = time.monotonic() + 120
        while not any(len(file.read_text().splitlines()) > 1 for file in tmp_path.glob("arena/*.jsonl")):
            assert first.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.1)
        helpers = [child.pid for child in psutil.Process(first.pid).children(recursive=True)]
        time.sleep(0.2)
        first.send_signal(how)
        said = first.communicate(timeout=120)[1]  # This returns once every worker has let go of the pipe.
    if how == signal.SIGINT:
        assert (first.returncode, said.count("\n")) == (130, 1)
        assert "Run the same command" in said
    assert_ended(helpers)

    (tmp_path / "go").touch()
    second = subprocess.run(command, capture_output=True, timeout=300, **options)
    assert "Resuming after" in second.stderr
    whole = arena.match("tests.arena.rogues:First", "random", deals=9, workers=1, start_limit=120)
    assert json.loads(second.stdout)["matches"][0]["margin"] == whole.margin.to_json()


def test_ctrl_c_while_the_workers_load_is_quiet():
    command = [*COMMAND, "builder", "random", "--deals", "100000", "--workers", "2", "--fresh"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        deadline = time.monotonic() + 120
        while not any("LokyProcess" in command for command in child_commands(process.pid)):
            assert process.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.02)
        time.sleep(0.03)
        os.killpg(process.pid, signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=120)[1]
    assert process.returncode == 130
