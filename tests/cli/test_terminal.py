import os
import signal
import subprocess

from cassino import Game, Record
from tests.cli.command import COMMAND, cassino

AGAINST_BUILDER = ["terminal", "--level", "builder", "--seed", "7"]


def test_a_whole_game_by_numbers_leaves_a_record(tmp_path):
    result = cassino(*AGAINST_BUILDER, "--players", 4, typed="1\n" * 300, CASSINO_DATA=tmp_path)
    assert "Winner:" in result.stdout
    assert "Big cassino" in result.stdout
    (path,) = tmp_path.rglob("*.txt")
    assert Game.from_record(Record.read(path)).is_over


def test_six_play_a_hand_each_for_themselves(tmp_path):
    result = cassino(*AGAINST_BUILDER, "--players", 6, "--hands", 1, typed="1\n" * 8, CASSINO_DATA=tmp_path)
    assert "Builder 5" in result.stdout
    (path,) = tmp_path.rglob("*.txt")
    assert len(Record.read(path).totals) == 6


def test_mistakes_are_explained_and_typed_moves_are_played(tmp_path):
    typed = "99\nwhat\n5h trails\n黑桃K 吃 ♣6、7h\nu\nq\n"
    text = cassino(*AGAINST_BUILDER, typed=typed, CASSINO_DATA=tmp_path).stdout
    for words in ["no move 99", "is not a move", "You can't trail", "You took 6♣ and 7♥ with K♠", "Saved"]:
        assert words in text
    assert Record.read(tmp_path / "terminal-game.txt").hands[0].log[-1] == "0: undo"


def test_a_game_resumes_after_ctrl_c(tmp_path):
    environment = os.environ | {"CASSINO_DATA": str(tmp_path), "PYTHONUNBUFFERED": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*COMMAND, *AGAINST_BUILDER], env=environment, **pipes) as process:
        process.stdin.write("1\n")
        process.stdin.flush()
        next(line for line in process.stdout if line.startswith("Stock 38"))
        process.send_signal(signal.SIGINT)
        assert "Saved" in process.stdout.read()
    assert process.returncode == 0
    for arguments in (["terminal"], AGAINST_BUILDER):
        text = cassino(*arguments, CASSINO_DATA=tmp_path).stdout
        assert "Resuming" in text
        assert "Stock 38" in text


def test_another_game_or_a_damaged_save_loses_nothing(tmp_path):
    cassino(*AGAINST_BUILDER, typed="1\n", CASSINO_DATA=tmp_path)
    first = (tmp_path / "terminal-game.txt").read_text()
    assert "kept at" in cassino(*AGAINST_BUILDER, "--preset", "royal", CASSINO_DATA=tmp_path).stdout
    (tmp_path / "terminal-game.txt").write_text("damaged")
    assert "can't be resumed" in cassino(*AGAINST_BUILDER, CASSINO_DATA=tmp_path).stdout
    assert {path.read_text() for path in (tmp_path / "records").iterdir()} == {first, "damaged"}
