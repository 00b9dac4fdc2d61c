import json
import re
import runpy
import sys
from pathlib import Path

import pytest

from tests.cli.command import cassino

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def example(capfd, monkeypatch):
    """Runs one as a script, but in this process and on one core, which spares starting several more."""
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")

    def run(name):
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        out, err = capfd.readouterr()
        assert err == ""
        return out

    return run


def lowest_margin(report):
    mean, error = map(float, re.search(r"([-+][\d.]+) ± ([\d.]+)", report).groups())
    assert "forfeit" not in report
    return mean - error


def test_the_ten_line_bot_beats_greedy(example):
    assert lowest_margin(example("my_bot.py")) > 0


def test_the_learner_beats_random(example):
    assert lowest_margin(example("learn_to_win.py")) > 1


def test_cfr_makes_the_small_game_less_exploitable(example):
    gains = [float(line.split()[-2]) for line in example("solve_small_game.py").splitlines()]
    assert gains == sorted(gains, reverse=True)
    assert gains[-1] < gains[0] / 5


def test_the_program_plays_a_match():
    program = f'"{sys.executable}" "{EXAMPLES / "program_bot.py"}"'
    arguments = [
        "arena",
        program,
        "random",
        "--preset",
        "classic",
        "--deals",
        "15",
        "--workers",
        "1",
        "--json",
    ]
    done = cassino(*arguments)
    assert (done.returncode, done.stderr) == (0, "")
    (match,) = json.loads(done.stdout)["matches"]
    assert match["forfeits"] == []
    assert match["margin"]["low"] > 0


def test_the_house_rules_allow_what_strict_refuses(example):
    strict, house, game = example("house_rules.py").splitlines()
    assert "allows" not in strict
    assert house == "strict extend=anyone sweeps=every: allows 2S builds 10 with [8]"
    assert max(json.loads(game.partition(": ")[2])) >= 11


def test_the_analysis_ranks_the_moves(example):
    lines = example("analyse_position.py").split("\n\n")[1].splitlines()
    assert lines == [" +7  3C builds 10 with AC 6S", " -1  TD takes AC 9S", " -7  6H takes 6S"]
