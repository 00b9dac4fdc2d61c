import json
import random
import re
import textwrap
from pathlib import Path

import pytest

from cassino import CassinoError, Game, InvalidRecord, Record, Rules
from cassino.core.cards.pack import PACK
from cassino.core.game.record import LARGEST_RECORD
from tests.core.samples import played_game, set_up

# Written by the first release of format 1. It must open for ever: never write it again.
SAVED = Path(__file__).with_name("record-format-1.txt")
TEXT = SAVED.read_text(encoding="utf-8")
LINES = TEXT.splitlines()
REWRITTEN = TEXT.replace("record 1", "record 3", 1)


def test_a_saved_record_opens_verifies_and_is_written_the_same():
    record = Record.read(SAVED)
    record.verify()
    assert (record.names, len(record.hands), str(record)) == (("North", "南家"), 2, REWRITTEN)


def test_a_record_saved_by_the_release_of_format_2_opens_whole():
    saved = SAVED.with_name("record-format-2.txt")
    record = Record.read(saved)
    record.verify()
    rewritten = saved.read_text(encoding="utf-8").replace("record 2", "record 3", 1)
    assert (str(record), record.scoreboard.winners) == (rewritten, (0,))


def wrapped(text):
    return "\n".join(textwrap.fill(line, 60, break_long_words=False) for line in text.splitlines())


TRIPS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "byte-order mark, decoded": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-be"),
    "GBK": lambda text: ("周日的牌局\n" + text).encode("gbk"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n").rstrip(),
    "upper case": str.upper,
    "lower case": str.lower,
    "title": lambda text: "Cassino record 2026\nScore: a close one\n\n" + text,
    "signature": lambda text: text + "-- \nSent from a phone\n",
    "quoted": lambda text: textwrap.indent(text, "> > ", lambda _: True),
    "code fence": lambda text: f"[10:32] Look: ```{text}```",
    "spaces": lambda text: text.replace(" ", "\u00a0 ").replace("\n", " \t\n  "),
    "full-width": lambda text: text.replace(": ", "："),
    "wrapped": wrapped,
}


@pytest.mark.parametrize("trip", TRIPS)
def test_a_record_reads_the_same_after_a_trip(trip):
    record = Record.parse(TRIPS[trip](TEXT))
    assert str(record).lower() == REWRITTEN.lower()
    record.verify()


def test_a_set_up_position_survives_wrapping():
    game = Game.from_position(set_up("8S 2C", "QH [8: 3S 5H]", Rules.preset("royal"), ["KS"]))
    game.play("8S takes [8]")
    assert Record.parse(wrapped(str(game.record()))).hands[0].position == game.position


@pytest.mark.parametrize(
    ("start", "replacement", "cause"),
    [
        ("Cassino", "Cassino record 4", "format 4"),
        ("Rules", "Rules: strict sweeps=often", "can't be"),
        ("Players", "Players: 7", "not 7"),
        ("Hands", "Hands: two", "not a whole number"),
        ("Hand 2", "Hand 3", "should be hand 2"),
        ("Commitment", "Commitment: 00ff", "does not match"),
        ("Dealer", "Dealer: 0", "Seat 1 deals"),
        ("Cards 1", "Cards 1: AS", "not 1|twice"),
        ("Table", "Table: AS AS 2S 3S", "twice"),
        ("Seat 1", "Seat 0: AS trails", "seat 1's turn"),
        ("Seat 1", "Seat 1: ZZ trails", "not a card"),
        ("Seat 1", "what a game!", "not a line of a record"),
        ("Seat 1", "Dealer: 1", "can't come here"),
        ("Score", "Score: 99 0", "not 99 0"),
    ],
)
def test_damage_is_refused_with_its_line_and_cause(start, replacement, cause):
    index = next(index for index, line in enumerate(LINES) if line.startswith(start))
    with pytest.raises(InvalidRecord, match=rf"line {index + 1}: .*({cause})"):
        Record.parse("\n".join([*LINES[:index], replacement, *LINES[index + 1 :]]))


def test_no_line_of_the_game_can_go_missing_unnoticed():
    for index, line in enumerate(LINES):
        if line and not line.startswith("Name"):
            with pytest.raises(InvalidRecord, match=r"line \d+"):
                Record.parse("\n".join(LINES[:index] + LINES[index + 1 :]))


def test_scrambled_text_is_refused_or_is_the_same_game():
    rng = random.Random(1)
    totals = Record.parse(TEXT).totals
    for _ in range(200):
        at = rng.randrange(len(TEXT))
        try:
            record = Record.parse(
                TEXT[:at] + rng.choice(["", "\n", "9", ":", "[", "\0", "é"]) + TEXT[at + 1 :]
            )
        except InvalidRecord as refusal:
            outcome = bool(re.search(r"第 \d+ 行", refusal.message("zh")))
        else:
            outcome = record.totals == totals
        assert outcome


@pytest.mark.parametrize("text", ["", "hello", TEXT + TEXT, b"\x89PNG\r\n\x1a\n\xff\xfe"])
def test_what_is_not_one_record_is_refused(text):
    with pytest.raises(InvalidRecord):
        Record.parse(text)


def test_an_oversized_record_is_refused_before_it_is_read(tmp_path):
    with pytest.raises(InvalidRecord, match="too large"):
        Record.parse(TEXT + "\n" * LARGEST_RECORD)
    path = tmp_path / "huge.txt"
    with path.open("wb") as file:
        file.truncate(10**10)
    with pytest.raises(CassinoError, match="too large"):
        Record.read(path)


def test_a_name_cannot_break_out_of_its_line():
    record = played_game(hands=1).record(["A\nEnd\x1b[2J", "<b>: =1"])
    assert Record.parse(str(record)).names == ("A End [2J", "<b>: =1")


@pytest.mark.parametrize(
    ("pattern", "replacement", "code"),
    [
        (r"(Secret: .*\n)", r"\1Randomness: ab\n", "wrong_shuffle"),
        (r"Commitment: .*\nSecret: .*\n", "", "unverifiable"),
    ],
)
def test_a_tampered_shuffle_fails_verification(pattern, replacement, code):
    record = Record.parse(re.sub(pattern, replacement, TEXT, count=1))
    with pytest.raises(InvalidRecord) as refusal:
        record.verify()
    assert refusal.value.code == code


def played_again(move, table, times):
    position = json.dumps({"hands": [["KS", "QS"], ["KH"]], "table": table})
    moves = f"Seat 0: {move}\nSeat 0: undo\n" * times
    return f"Cassino record 2\nRules: casual\nPlayers: 2\nHands: 1\nHand 1\nPosition: {position}\n{moves}End"


@pytest.mark.parametrize(
    ("move", "table"),
    [
        ("K takes 6S 7S", PACK[:44]),
        ("take 6 and 7", ["6H", "7D"]),
        (f"KS takes {' '.join(PACK[4:44])}", PACK[:44]),
    ],
)
def test_a_slow_move_is_read_a_few_times_but_not_without_end(move, table):
    assert Record.parse(played_again(move, table, 20)).hands[0].undos == 20
    with pytest.raises(InvalidRecord, match=r"line \d{2,4}: Too many moves"):
        Record.parse(played_again(move, table, 5000))


def test_a_move_in_full_is_undone_any_number_of_times():
    assert Record.parse(played_again("KS takes 6H 7D", ["6H", "7D"], 6000)).hands[0].undos == 6000


def test_a_whole_game_typed_by_hand_opens():
    typed = re.sub(r"(Seat \d): (\w\w) takes (.*)", r"\1: take \3 with \2", TEXT)
    assert typed != TEXT
    assert Record.parse(typed).totals == Record.parse(TEXT).totals
