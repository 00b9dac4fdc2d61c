"""A database as format 1 wrote it must open for ever: never write these two files again."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.live import LiveServer, Player

DUMP = Path(__file__).with_name("database-format-1.sql")
SEEN = json.loads(DUMP.with_suffix(".json").read_text(encoding="utf-8"))


def test_a_game_saved_in_format_1_opens_whole_and_plays_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database:
        database.executescript(DUMP.read_text(encoding="utf-8"))
    with LiveServer(tmp_path, args=["--limit", "idle_days=999999"]) as server:
        host, guest = (Player(server, SEEN["id"], seat, token) for seat, token in enumerate(SEEN["tokens"]))
        state = host.state()
        assert {field: state[field] for field in SEEN["state"]} == SEEN["state"]
        assert host.get("/record").text == SEEN["record"]
        assert host.play_hand(guest)["hands_played"] == 2
