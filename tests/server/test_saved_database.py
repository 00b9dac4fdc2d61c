"""Databases as a37b83a (format 1) and e779fa5 (format 2) wrote them must open for ever.

Never write those files again.
"""

import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from cassino import Record
from tests.live import Player, answer
from tests.server.threaded import ThreadedServer


@contextmanager
def serving_saved(folder, version):
    """The server, and what the release's own server said of its tables."""
    dump = Path(__file__).with_name(f"database-format-{version}.sql")
    with closing(sqlite3.connect(folder / "tables.sqlite")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    with ThreadedServer(folder, idle_days=999999, waiting_days=999999) as server:
        yield server, json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))


def players_as_seen(server, seen):
    host, guest = (Player(server, seen["id"], seat, token) for seat, token in enumerate(seen["tokens"]))
    state = host.state()
    assert {field: state[field] for field in seen["state"]} == seen["state"]
    assert host.get("/record").text == str(Record.parse(seen["record"]))
    return host, guest


@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_game_opens_whole_and_plays_on(tmp_path, version):
    with serving_saved(tmp_path, version) as (server, seen):
        host, guest = players_as_seen(server, seen)
        assert host.play_hand(guest)["hands_played"] == 2


def test_a_saved_watch_link_resignation_and_rematch_still_hold(tmp_path):
    with serving_saved(tmp_path, 2) as (server, seen):
        watched = Player(server, seen["id"], None, seen["watcher"]).state()
        assert (watched["hand"], watched["seats"][0]["name"]) == ([], "王小明")
        host, _ = players_as_seen(server, seen["resigned"])
        again = Player(server, answer(host.post("/rematch"))["id"], 0, host.token)
        assert again.state()["phase"] == "playing"
