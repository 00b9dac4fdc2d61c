import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cassino import Game
from cassino.core.cards.pack import PACK, pretty
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.switches import SWITCHES
from tests.cli.command import cassino, cassino_process
from tests.core.test_record import SAVED, TEXT


def test_moves_are_listed_one_a_line():
    listed = cassino("moves", "--hand", "10♦ ts", "--table", "5S,5H").stdout.splitlines()
    assert sorted(listed) == [
        "TD builds 10 with 5S 5H",
        "TD takes 5S 5H",
        "TS builds 10 with 5S 5H",
        "TS takes 5S 5H",
    ]


def test_the_moves_of_a_crowded_table_stop_at_the_limit_and_say_so():
    result = cassino("moves", "--hand", "KS", "--table", " ".join(PACK[:44]), "--limit", 20)
    assert len(result.stdout.splitlines()) == 20
    assert "first 20" in result.stderr


def test_check_exits_1_for_an_illegal_move_and_follows_the_switches():
    position = ["2S builds 10 with [8]", "--hand", "2S TD", "--table", "[8: 3S 5H @1]"]
    refused = cassino("check", *position, "--json")
    assert (refused.returncode, json.loads(refused.stdout)["code"]) == (1, "opponents_build")
    assert cassino("check", *position, "--set", "extend=anyone").returncode == 0


def test_the_language_follows_the_locale_unless_it_is_given():
    ruling = ["check", "2C trails", "--hand", "9S 2C", "--table", "9H"]
    assert "不能垫牌" in cassino(*ruling, LANGUAGE="", LC_ALL="", LC_MESSAGES="", LANG="zh_CN.UTF-8").stdout
    assert "can't trail" in cassino(*ruling, "--lang", "en", LANGUAGE="zh").stdout
    assert "不能垫牌" in cassino_process("--lang=zh", *ruling, PYTHONIOENCODING="ascii").stdout


def test_help_is_in_chinese_throughout():
    text = cassino_process("--help", "--lang", "zh").stdout
    text += cassino_process("check", "--help", "--lang", "zh").stdout
    assert "用法" in text
    assert not re.search("Usage|Options|Commands|Arguments|Show |Install |required|default", text)


def test_rules_lists_every_preset_and_switch():
    text = cassino("rules").stdout
    assert all(name in text for name in [*PRESETS, *SWITCHES])
    spade = json.loads(cassino("rules", "--preset", "spade", "--json").stdout)
    assert (spade["target"], spade["switches"]["scoring"]) == (61, "spade")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chek"], "'check'"),
        (["moves"], "--hand"),
        (["moves", "--hand", "TD", "--limit", "x"], "whole number"),
        (["moves", "--hand", "TD ZZ\x1b[2J"], "not a card"),
        (["moves", "--hand", "TD", "--table", "TD"], "twice"),
        (["moves", "--hand", "TD", "--set", "sweeps"], "switch=value"),
        (["check", "7 takes 7", "--hand", "7S 7C", "--table", "7H"], "Say which"),
        (["rules", "--lang", "fr"], "no language"),
        (["replay", "no-such-file"], "no file"),
        (["verify", "."], "Can't read"),
        (["terminal", "--players", "9"], "not 9"),
    ],
)
def test_bad_input_exits_2_with_one_line(arguments, cause):
    result = cassino(*arguments)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert cause in result.stderr
    assert "\x1b" not in result.stderr


def test_analyse_gives_moves_by_falling_margin_and_says_what_it_assumed():
    position = ("--hand", "TD 3S 8C KH", "--table", "4H 6S 5H")
    found = json.loads(cassino("analyse", *position, "--json").stdout)
    margins = [line["margin"] for line in found["lines"]]
    assert margins == sorted(margins, reverse=True)
    assert margins[0] > margins[-1]
    shown = cassino("analyse", *position).stdout
    assumed, _, moves = shown.partition("\n\n")
    assert assumed.startswith(found["assumed"])
    assert moves.startswith(found["lines"][0]["move"])


def test_replay_shows_the_game():
    text = cassino("replay", SAVED).stdout
    assert "North took 6♣ and 7♥ with K♠" in text
    assert "Winner: North" in text
    assert json.loads(cassino("replay", SAVED, "--json").stdout)["totals"] == [16, 13]


def test_replay_hides_the_cards_of_a_hand_in_play(tmp_path):
    game = Game(seed=1)
    path = tmp_path / "game.txt"
    path.write_text(str(game.record()))
    text = cassino("replay", path).stdout + cassino("replay", path, "--json").stdout
    assert "not finished" in text
    assert not [card for card in game.position.hands[1] if card in text or pretty(card) in text]


def test_verify_passes_a_true_record_and_fails_a_tampered_one(tmp_path):
    assert cassino("verify", SAVED).returncode == 0
    path = tmp_path / "tampered.txt"
    path.write_text(TEXT.replace("Secret: f", "Secret: e"), encoding="utf-8")
    result = cassino("verify", path)
    assert result.returncode == 1
    assert "line 9" in result.stdout


@pytest.mark.parametrize(
    ("pattern", "altered"),
    [(r"Stock: (\w\w) (\w\w)", r"Stock: \2 \2"), (r"Stock: (\w\w) (.*) (\w\w)", r"Stock: \3 \2 \1")],
    ids=["twice", "swapped"],
)
def test_verify_answers_in_json_for_an_altered_card(tmp_path, pattern, altered):
    path = tmp_path / "altered.txt"
    path.write_text(re.sub(pattern, altered, TEXT, count=1), encoding="utf-8")
    result = cassino("verify", path, "--json")
    assert (result.returncode, json.loads(result.stdout)["verified"]) == (1, False)
    path.write_text("Dear diary", encoding="utf-8")
    assert cassino("verify", path).returncode == 2


_HOMELESS = """
import os, pwd, sys
for name in "HOME", "CASSINO_DATA", "XDG_DATA_HOME":
    os.environ.pop(name, None)
pwd.getpwuid = {}.__getitem__
sys.stdin = None
from cassino.cli import main
main()
"""


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("serve --port 0", 2),
        ("terminal", 2),
        ("arena greedy random --deals 2 --workers 1", 0),
        ("score --sheet sheet.json", 0),
    ],
)
def test_with_no_home_and_no_input_a_command_works_or_says_what_to_set(tmp_path, arguments, status):
    command = [sys.executable, "-c", _HOMELESS, *arguments.split()]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (result.returncode, "Traceback" in result.stderr) == (status, False)
    assert ("Set CASSINO_DATA" in result.stderr) == bool(status)


def test_shell_completion_offers_commands_presets_and_switches():
    def offered(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(len(line.split()) - 1)}
        environment = os.environ | words | {"_CASSINO_COMPLETE": "complete_bash"}
        script = Path(sys.executable).with_name("cassino")
        return subprocess.run([script], env=environment, capture_output=True, text=True).stdout.split()

    assert offered("cassino ter") == ["terminal"]
    assert offered("cassino moves --preset s") == ["strict", "spade", "swedish"]
    assert offered("cassino moves --set ext") == ["extend=own_side", "extend=anyone"]
