import json
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.command import cassino

FIRST = "Ann: 27 cards, 7 spades, 2 aces, big cassino"
ELEVEN = "30 cards, 8 spades, 4 aces, both cassinos"
NOTES = f"# Friday\nHand 1\n{FIRST}\nBob: rest\n\nHand 2\nbob: {ELEVEN}, 1 sweep\nANN:\n"
COMMAND = [sys.executable, "-m", "cassino", "score"]


def score(*arguments, typed=b""):
    done = cassino("score", *arguments, typed=typed)
    return done.returncode, done.stdout + done.stderr


def standing(*arguments, typed=b""):
    status, output = score(*arguments, "--json", typed=typed)
    assert status == 0, output
    return json.loads(output)


def test_one_hand_is_itemised_and_names_stay_text():
    status, output = score("[red]Ann\x1b[2J: 27 cards, 7 spades, 2 aces, big cassino", "Bob: 1 sweep")
    rows = [line.split() for line in output.splitlines()]
    assert status == 0
    assert ["Most", "cards", "(27–25)", "3", "-"] in rows
    assert ["Total", "8", "4"] in rows
    assert "[red]Ann" in output
    assert "\x1b" not in output
    assert output.endswith("Bob deals next.\n")


def test_a_sheet_keeps_the_game_through_refusals_and_corrections(tmp_path):
    sheet = tmp_path / "friday.json"
    standing(FIRST, "Bob: rest", "--sheet", sheet, "--target", 11, "--dealer", "bob")
    won = standing(f"bob: {ELEVEN}", "--sheet", sheet)
    assert (won["totals"], won["winners"], won["status"]) == ([8, 14], [1], "Bob wins!")
    before = sheet.read_bytes()
    for arguments, cause in [
        ((ELEVEN,), "already over"),
        (("53 cards", "--correct", 1), "53 cards"),
        ((f"Bbo: {ELEVEN}", "--correct", 1), "Bbo"),
        (("--remove", 3), "no hand 3"),
    ]:
        status, output = score(*arguments, "--sheet", sheet)
        assert (status, output.count("\n"), sheet.read_bytes()) == (2, 1, before)
        assert cause in output
    corrected = standing("Bob: 26 cards 6 spades 2 aces", "--sheet", sheet, "--correct", 2, "--target", 21)
    assert (corrected["totals"], corrected["next_dealer"]) == ([14, 5], 1)
    assert standing("--sheet", sheet, "--remove", 1)["totals"] == [6, 2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_typed_notes_are_read_from_standard_input(encoding):
    found = standing(typed=NOTES.replace("\n", "\r\n").encode(encoding))
    assert (found["sides"], found["totals"]) == (["Ann", "Bob"], [8, 15])


def test_under_a_heading_one_side_may_be_left_out():
    assert standing(typed=f"Hand 1\n{FIRST}\nHand 2\nAnn: {ELEVEN}".encode())["totals"] == [19, 3]


def test_a_fault_in_notes_names_its_line():
    status, output = score(typed=NOTES.replace("4 aces", "5 aces").encode())
    assert status == 2
    assert "Line 8: That makes 5 aces" in output


def test_partners_and_chinese():
    found = standing("小明和小红：27张牌，7张黑桃，2张A，大卡西诺", "--players", 4, "--lang", "zh")
    assert found["sides"] == ["小明和小红", "玩家 2 和玩家 4"]
    assert found["totals"] == [8, 3]


def test_three_sides_are_told_from_three_entries():
    found = standing("20 cards 5 spades 1 ace", "20 cards 4 spades big", "rest", "--preset", "finnish")
    assert found["totals"] == [3, 2, 4]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("shopping list", "not a score sheet"),
        ('{"name": "not ours"}', "score sheet"),
        ('{"version": 3, "entries": []}', "newer Cassino"),
        ('{"version": "2", "entries": []}', "damaged at “version”"),
    ],
)
def test_another_file_is_never_written_over(tmp_path, text, cause):
    other = tmp_path / "other.json"
    other.write_text(text)
    status, output = score(FIRST, "--sheet", other)
    assert status == 2
    assert cause in " ".join(output.split())
    assert other.read_text() == text


def test_at_a_terminal_it_asks_until_someone_wins():
    pty = pytest.importorskip("pty")
    keyboard, terminal = pty.openpty()
    lines = ["53 cards", "", "rest", ELEVEN, "undo", ELEVEN, "", ELEVEN, ""]
    os.write(keyboard, "".join(f"{line}\n" for line in lines).encode())
    try:
        done = subprocess.run(
            [*COMMAND, "--names", "Ann,Bob"], stdin=terminal, capture_output=True, timeout=120
        )
    finally:
        os.close(keyboard)
        os.close(terminal)
    output = done.stdout.decode()
    assert "That makes 53 cards" in output
    assert ["Total", "22", "0"] in [line.split() for line in output.splitlines()]
    assert output.endswith("Ann wins!\n")


def test_a_sheet_of_the_first_release_goes_on_in_the_newest_format(tmp_path):
    sheet = Path(shutil.copy(Path(__file__).with_name("sheet-format-1.json"), tmp_path))
    before = json.loads(sheet.read_text(encoding="utf-8"))
    _, output = score("--json", "--sheet", sheet, "小明: 30 cards, 8 spades, 4 aces, both cassinos")
    assert json.loads(output)["totals"] == [8, 14]
    after = json.loads(sheet.read_text(encoding="utf-8"))
    assert after | {"entries": after["entries"][:1]} == before | {"version": 2}


def test_a_sheet_of_the_second_release_opens_whole():
    found = standing("--sheet", Path(__file__).with_name("sheet-format-2.json"))
    assert (found["sides"], found["totals"], found["next_dealer"]) == (["Ann", "小明"], [14, 8], 0)


def test_six_sides_are_told_from_six_entries():
    found = standing("12 cards 4 spades 4 aces", *["8 cards 2 spades"] * 4, "rest", "--preset", "classic")
    assert found["totals"] == [8, 0, 0, 0, 0, 3]


def test_a_comment_that_reads_as_a_count_stays_a_comment_and_is_warned_of():
    notes = f"# Friday\n#1 Ann: 27 cards, 7 spades, 1 sweep\n{FIRST}\nBob: rest\n"
    status, output = score(typed=notes.encode())
    assert (status, output.count("reads as a count")) == (0, 1)
    assert "Line 2 starts with #" in output
    assert ["Total", "8", "3"] in [line.split() for line in output.splitlines()]


def test_a_full_disk_leaves_the_sheet_as_it_was_and_no_other_file(tmp_path):
    sheet = tmp_path / "sheet.json"
    standing(FIRST, "Bob: rest", "--sheet", sheet)
    before = sheet.read_bytes()
    done = subprocess.run(
        [*COMMAND, FIRST, "Bob: rest", "--sheet", sheet],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert (done.returncode, sheet.read_bytes(), list(tmp_path.iterdir())) == (2, before, [sheet])
