"""One table that cannot be read costs only that table."""

import sqlite3
from contextlib import closing

import pytest

from tests.live import answer
from tests.server.helpers import pair, play_first, refused
from tests.server.threaded import ThreadedServer

DAMAGE = {
    "substr(document, 1, 200)": "table_damaged",
    "CAST(x'7bff' AS TEXT)": "table_damaged",
    "'[]'": "table_damaged",
    "json_remove(document, '$.seats')": "table_damaged",
    "json_set(document, '$.hand.log', json('[\"0: KS takes KS\"]'))": "table_damaged",
    "json_set(document, '$.format', 99)": "storage_unavailable",
}


@pytest.fixture(scope="module")
def damaged(tmp_path_factory):
    with ThreadedServer(tmp_path_factory.mktemp("damaged")) as server:
        good, *bad = [pair(server)[0] for _ in range(len(DAMAGE) + 1)]
        forgetful = server.create(["human", "greedy"], hands=2)
        forgetful.play_hand()
        server.kill()
        with closing(sqlite3.connect(server.folder / "tables.sqlite")) as database, database:
            database.execute("DELETE FROM hands")
            for player, change in zip(bad, DAMAGE, strict=True):
                query = f"UPDATE tables SET document = {change}, computer_due = 1 WHERE id = ?"
                database.execute(query, [player.id])
        yield server.start(), good, bad, forgetful
        assert "Traceback" not in server.output


def test_a_damaged_table_gets_a_clear_answer_and_one_line_of_the_log(damaged):
    server, good, bad, _ = damaged
    held = [{"id": player.id, "token": player.token} for player in (*bad, good)]
    for _ in range(2):
        assert [refused(player.get()) for player in bad] == [(503, code) for code in DAMAGE.values()]
        summaries = answer(server.http.post("/api/summaries", json={"tables": held}))
        assert [bool(summary) for summary in summaries["tables"]] == [False] * len(bad) + [True]
        assert [summaries["unreadable"][player.id]["code"] for player in bad] == list(DAMAGE.values())
    assert [server.output.count(player.id) for player in bad] == [1] * len(bad)
    assert play_first(good)["history"]


def test_a_missing_hand_costs_only_its_replay(damaged):
    server, _, _, player = damaged
    assert [refused(player.get(path)) for path in ("/record", "/record")] == [(503, "table_damaged")] * 2
    assert server.output.count(player.id) == 1
    answer(player.post("/ready"))
    assert player.wait_for_turn()["phase"] == "playing"
