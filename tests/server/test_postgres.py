"""Several nodes on one real PostgreSQL."""

import queue
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import replace

import pytest
from sqlalchemy.exc import SQLAlchemyError

from cassino.core.errors import CassinoError
from cassino.core.game.record import Record
from cassino.server.storage import engines
from cassino.server.storage.backup import back_up, restore
from cassino.server.storage.engines import open_engine
from cassino.server.storage.listener import Listener
from cassino.tables import documents, playing
from cassino.tables.documents import TableRow
from tests.live import PATIENCE, LiveServer, answer, eventually
from tests.needs import require
from tests.server.helpers import play_first, refused, through, watching
from tests.server.postgres import PGBOUNCER, pgbouncer
from tests.server.threaded import ThreadedServer

LISTENING = "FROM pg_stat_activity WHERE query LIKE 'LISTEN %' AND state = 'idle' AND datname = 'postgres'"


@pytest.fixture(scope="module")
def nodes(postgres, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nodes")
    nodes = [LiveServer(folder, postgres.url()) for _ in range(2)]
    with ExitStack() as stack:
        for node in nodes:
            stack.callback(node.stop)
            node.launch()
        yield [node.start() for node in nodes]
        assert not any("Traceback" in node.output for node in nodes)


def sql(postgres, query, *values):
    import psycopg

    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        cursor = connection.execute(query, values or None)
        return cursor.fetchall() if cursor.description else None


def apart(nodes, seats=("human", "human"), **fields):
    host = nodes[0].create(list(seats), **fields)
    return host, through(nodes[1], host).invite_guest()


def test_nodes_that_start_together_migrate_once(postgres):
    sql(postgres, "CREATE DATABASE together")
    script = """if True:
        import sys, psycopg
        from cassino.server.storage.engines import open_engine
        input("ready\\n")
        open_engine(sys.argv[1])"""
    starters = [
        subprocess.Popen(
            [sys.executable, "-c", script, postgres.url("together")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        for _ in range(3)
    ]
    for starter in starters:
        starter.stdout.readline()
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda starter: starter.communicate(b"\n"), starters))
    assert [starter.returncode for starter in starters] == [0, 0, 0]


def test_a_game_begun_on_two_nodes_is_finished_on_one_when_the_other_is_killed(nodes):
    host, guest = apart(nodes, ["human", "human", "builder"], hands=1)
    with watching(guest) as feed:
        for _ in range(4):
            host.wait_for_turn()
            moved = play_first(host)
            assert feed.until(lambda s, v=moved["version"]: s["version"] >= v)["history"] == moved["history"]
            play_first(guest)
    nodes[1].kill()  # The computer's turn is this node's to play, and may be cut off.
    end = host.play_hand(through(nodes[0], guest))
    assert (end["phase"], [play["seat"] for play in end["history"]]) == ("over", [0, 1, 2] * 16)
    Record.parse(host.get("/record").text).verify()
    nodes[1].start()
    assert guest.state()["totals"] == end["totals"]


def test_races_between_nodes_have_one_winner(nodes):
    host = nodes[0].create(["human"] * 4)
    doors = [through(node, host) for node in nodes] * 4
    with ThreadPoolExecutor(8) as threads:
        joins = list(threads.map(lambda door: door.post("/join", {"invite": host.invite}), doors))
        assert sorted(r.json().get("seat", r.status_code) for r in joins) == [1, 2, 3, *[409] * 5]
        state = host.state()
        moves = list(threads.map(lambda door: door.move(state["moves"][0], state["version"]), doors))
    assert {(answer(r)["version"], len(r.json()["history"])) for r in moves} == {(state["version"] + 1, 1)}


def test_a_turn_that_both_nodes_resume_is_played_once(nodes):
    position = {"hands": [["3S", "KD"], ["4D", "7H"]], "table": ["QH"], "turn": 1}
    players = [nodes[0].seat_at(position, ["human", "random"]) for _ in range(5)]
    for player in players:
        player.wait_for_turn()
    for player in players:
        first, second = (through(node, player).state() for node in nodes)
        assert (first["version"], len(first["history"]), first) == (2, 1, second)


def test_a_change_is_notified_and_the_listener_comes_back(postgres, nodes):
    host, guest = apart(nodes)
    heard = queue.Queue()
    engine = open_engine(postgres.url())
    listener = Listener(engine, lambda *news: heard.put(news))
    listener.start()
    for player in (host, guest):
        eventually(lambda: sql(postgres, f"SELECT count(*) {LISTENING}") == [(3,)])
        version = play_first(player)["version"]
        assert heard.get(timeout=PATIENCE) == (host.id, version)
        sql(postgres, f"SELECT pg_terminate_backend(pid, 5000) {LISTENING}")
    listener.stop()
    engine.dispose()


def test_a_change_that_nobody_was_told_of_is_caught_up(postgres, nodes):
    host, guest = apart(nodes)
    with watching(guest) as feed:
        feed.next()
        table = documents.read_table(
            TableRow(*sql(postgres, "SELECT * FROM tables WHERE id = %s", host.id)[0])
        )
        moved = playing.move(table, 0, host.state()["moves"][0], table.version)
        row = documents.table_row(replace(moved, version=table.version + 1))
        sql(
            postgres,
            "UPDATE tables SET version = %s, document = %s WHERE id = %s",
            row.version,
            row.document,
            row.id,
        )
        assert feed.next()["turn"] == 1


@pytest.fixture
def threaded_nodes(postgres, tmp_path):
    database = postgres.new_database()
    with ThreadedServer(tmp_path, database) as one, ThreadedServer(tmp_path, database) as two:
        yield one, two


def test_presence_and_a_moved_seat_cross_nodes(threaded_nodes, skip_ahead):
    nodes = threaded_nodes
    host, guest = apart(nodes)
    with watching(host, presence=True) as feed:
        with watching(guest):
            skip_ahead(31)
            eventually(lambda: not host.state()["seats"][1]["away"])
            feed.socket.send('{"type": "ping"}')
            feed.until(lambda message: message["type"] == "pong")
        eventually(lambda: skip_ahead(1) or host.state()["seats"][1]["away"])
        feed.until(lambda message: message["seats"][1]["away"])
    state = play_first(host)
    code = answer(guest.post("/transfer"))["code"]
    answer(host.post("/claim", {"code": code}))
    assert refused(guest.move("AS trails", state["version"] + 1)) == (401, "bad_token")


def test_play_goes_on_when_the_database_is_back(postgres, nodes):
    host, guest = apart(nodes)
    before = host.state()
    with watching(guest) as feed:
        feed.next()
        postgres.crash()
        try:
            assert refused(host.move(before["moves"][0], before["version"])) == (503, "storage_unavailable")
            assert refused(nodes[1].http.get("/api/health")) == (503, "storage_unavailable")
        finally:
            postgres.start()
        eventually(lambda: host.move(before["moves"][-1], before["version"]).is_success)
        assert [play["move"] for play in feed.next()["history"]] == before["moves"][-1:]


def test_a_backup_restores_into_an_empty_database_of_any_encoding(postgres, nodes, tmp_path):
    host, guest = apart(nodes, name="王小明")
    saved = play_first(host)
    count = back_up(postgres.url(), tmp_path / "backup")
    play_first(guest)
    with pytest.raises(CassinoError, match="already holds tables"):
        restore(tmp_path / "backup", postgres.url())
    sql(postgres, "CREATE DATABASE restored ENCODING SQL_ASCII TEMPLATE template0")
    assert restore(tmp_path / "backup", postgres.url("restored")) == (count, None)
    with ThreadedServer(tmp_path, postgres.url("restored")) as restored:
        state = play_first(through(restored, guest))
        assert (state["history"][:-1], state["seats"][0]["name"]) == (saved["history"], "王小明")


def test_nodes_play_through_a_pooler_that_gives_each_transaction_any_session(postgres, tmp_path):
    require(PGBOUNCER, "PgBouncer")
    sql(postgres, "CREATE DATABASE pooled")
    with (
        pgbouncer(postgres, "pooled") as url,
        ThreadedServer(tmp_path, url) as one,
        ThreadedServer(tmp_path, url) as two,
    ):
        host, guest = apart([one, two], hands=1)
        with watching(guest) as feed:
            for player in (host, guest) * 12:
                version = play_first(player)["version"]
            feed.until(lambda state: state["version"] == version)
        assert sql(postgres, f"SELECT count(*) {LISTENING.replace('postgres', 'pooled')}") == [(0,)]
        with open_engine(url).connect() as connection:
            assert connection.exec_driver_sql("SHOW lock_timeout").scalar() == "1s"
            assert connection.exec_driver_sql("SELECT * FROM pg_listening_channels()").all() == []
        assert "failed" not in one.output


def test_a_read_only_database_is_refused_at_the_start(postgres, nodes):
    with pytest.raises(CassinoError, match="read-only"):
        open_engine(postgres.url() + "?options=-c%20default_transaction_read_only%3Don")


def test_a_row_that_is_held_costs_only_its_table_and_does_not_keep_the_node_from_stopping(postgres, nodes):
    import psycopg

    (stuck, _), (other, _) = apart(nodes), apart(nodes)
    state = stuck.state()
    with psycopg.connect(postgres.url()) as holder, ThreadPoolExecutor(10) as threads:
        holder.execute("SELECT 1 FROM tables WHERE id = %s FOR UPDATE", [stuck.id])
        sends = [threads.submit(stuck.move, state["moves"][0], state["version"]) for _ in range(10)]
        first = next(as_completed(sends)).result()
        assert (refused(first), "held up" in first.text) == ((503, "storage_unavailable"), True)
        assert play_first(other)["history"]
        assert {refused(send.result()) for send in sends} == {(503, "storage_unavailable")}
        assert (postgres.folder / "log").read_text().count("due to lock timeout") < 4, "each waited anew"
        sends = [threads.submit(stuck.move, state["moves"][0], state["version"])]
        answer(nodes[0].http.get("/api/health"))
        nodes[0].process.terminate()
        nodes[0].process.wait(PATIENCE)
    nodes[0].kill()
    nodes[0].start()
    assert play_first(stuck)["version"] == state["version"] + 1


def test_a_node_that_freezes_in_mid_move_is_let_go_of(postgres, nodes, monkeypatch):
    monkeypatch.setitem(engines._TIMEOUTS, "idle_in_transaction_session_timeout", "500ms")
    host, _ = apart(nodes)
    engine = open_engine(postgres.url())
    frozen = engine.connect()
    frozen.exec_driver_sql("UPDATE tables SET version = version WHERE id = %s", (host.id,))
    state = host.state()
    eventually(lambda: host.move(state["moves"][0], state["version"]).is_success)
    with pytest.raises(SQLAlchemyError, match="idle-in-transaction"):
        frozen.commit()
    engine.dispose()
