import asyncio
import sqlite3
import time
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from cassino import bots
from cassino.core.errors import CassinoError
from cassino.core.game.record import LARGEST_RECORD
from cassino.server.live import computers
from cassino.server.storage.database import Database
from cassino.server.storage.engines import open_engine
from cassino.server.storage.schema import metadata
from cassino.server.storage.store import Store
from cassino.tables.documents import HandRow, TableRow
from tests.core.samples import played_game
from tests.live import LiveServer, answer, eventually
from tests.server.helpers import pair, play_first, refused, through, watching
from tests.server.threaded import ThreadedServer

SOLO = {"seats": ["human", "greedy"]}
COMPUTERS_TURN = {"hands": [["3S", "KD"], ["4D", "7H"]], "table": ["QH"], "turn": 1}


@pytest.fixture(scope="module")
def fragile(tmp_path_factory):
    with LiveServer(tmp_path_factory.mktemp("fragile")) as live:
        yield live


def test_a_killed_server_keeps_every_game_and_resumes_the_computers_turn(fragile):
    host, guest = pair(fragile)
    first = host.state()
    answer(host.move(first["moves"][0], first["version"]))
    before = play_first(guest)
    fragile.kill()
    cut_off = fragile.seat_at(COMPUTERS_TURN, ["human", "greedy"])
    fragile.start()
    assert answer(host.move(first["moves"][0], first["version"]))["version"] == before["version"]
    assert guest.state() == before
    assert [play["seat"] for play in cut_off.wait_for_turn()["history"]] == [1]


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="only Linux can limit a running process")
def test_a_disk_that_refuses_writes_gives_an_error_and_no_half_move_until_it_is_back(fragile):
    host, guest = pair(fragile)
    before = host.state()
    process = psutil.Process(fragile.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    with watching(guest) as feed:
        feed.next()
        process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        try:
            assert refused(host.move(before["moves"][0])) == (503, "storage_unavailable")
            assert host.state() == before
            assert refused(fragile.http.get("/api/health")) == (503, "storage_unavailable")
        finally:
            process.rlimit(psutil.RLIMIT_FSIZE, usual)
        answer(fragile.http.get("/api/health"))
        answer(host.move(before["moves"][-1], before["version"]))
        assert [play["move"] for play in feed.next()["history"]] == before["moves"][-1:]


def test_a_full_database_says_so_and_stores_neither_the_move_nor_its_hand(tmp_path):
    async def scenario(store):
        row = TableRow("t", 1, "playing", time.time(), None, "{}")
        await store.add(row)
        await database.write(lambda connection: connection.exec_driver_sql("PRAGMA max_page_count=1").all())
        last_move, hand = row._replace(version=2), HandRow("t", 0, 2, "x" * 100_000)
        with pytest.raises(CassinoError, match="disk is full"):
            await store.swap(last_move, hand)
        with pytest.raises(CassinoError, match="disk is full"):
            await store.try_writing()
        assert (await store.versions(["t"]), await store.hands("t", range(1))) == ({"t": 1}, [])
        await database.write(
            lambda connection: connection.exec_driver_sql("PRAGMA max_page_count=9999").all()
        )
        assert [await store.swap(last_move, hand), await store.swap(last_move, hand)] == [True, False]

    with closing(Database(open_engine(str(tmp_path / "full.sqlite")))) as database:
        asyncio.run(scenario(Store(database)))


def test_idle_tables_are_dropped_with_their_hands(tmp_path):
    async def scenario(store):
        for name, (phase, days) in ages.items():
            row = TableRow(name, 1, phase, time.time() - days * 86400, None, "{}")
            await store.add(row)
            await store.swap(row._replace(version=2), HandRow(name, 0, 2, name))
        assert await store.drop_idle(waiting_days=14, idle_days=365, most=100) == 2
        assert set(await store.versions(list(ages))) == {"a", "c"}
        assert [await store.hands(name, range(1)) for name in ages] == [["a"], [], ["c"], []]

    ages = {"a": ("waiting", 13), "b": ("waiting", 15), "c": ("playing", 364), "d": ("over", 366)}
    with closing(Database(open_engine(str(tmp_path / "idle.sqlite")))) as database:
        asyncio.run(scenario(Store(database)))


def test_two_servers_can_share_a_file_and_its_limit_of_tables(tmp_path):
    with ThreadedServer(tmp_path, stored_tables=3) as one, ThreadedServer(tmp_path, stored_tables=3) as two:
        host, guest = pair(one)
        saved = play_first(host)
        with ThreadPoolExecutor(6) as threads:
            tries = threads.map(lambda node: node.http.post("/api/tables", json=SOLO), [one, two] * 3)
            turned_away = [response for response in tries if not response.is_success]
        assert list(map(refused, turned_away)) == [(503, "server_full")] * 4
        with watching(host) as feed:
            feed.next()
            play_first(through(two, guest))
            assert feed.next()["version"] == saved["version"] + 1


def test_health_fails_while_the_computers_cannot_move(tmp_path, monkeypatch):
    monkeypatch.setattr(computers, "RETRY_SECONDS", 0.01)
    with ThreadedServer(tmp_path) as server:
        with monkeypatch.context() as broken:
            broken.setattr(bots, "create", None)
            me = server.seat_at(COMPUTERS_TURN, ["human", "greedy"])
            me.state()
            eventually(lambda: not server.http.get("/api/health").is_success)
            assert refused(server.http.get("/api/health")) == (503, "computers_failing")
        me.wait_for_turn()
        answer(server.http.get("/api/health"))


def test_a_read_only_database_and_an_old_sqlite_are_refused_at_the_start(tmp_path, monkeypatch):
    open_engine(str(tmp_path / "t")).dispose()
    with pytest.raises(CassinoError, match="readonly"):
        open_engine(f"sqlite:///file:{tmp_path / 't'}?mode=ro&uri=true")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(CassinoError, match=r"needs 3\.35"):
        open_engine(str(tmp_path / "t"))


def test_the_largest_record_fits_in_a_request(server):
    record = str(played_game(hands=1).record())
    padded = record + "\n" * (LARGEST_RECORD - len(record))
    assert answer(server.http.post("/api/review/record", json={"file": b64encode(padded.encode()).decode()}))
    assert answer(server.http.post("/api/review", json={"record": padded, "hand": 1}))
    assert refused(server.http.post("/api/tables", json={"name": padded})) == (413, "body_too_large")


def test_the_migrations_make_the_schema_and_commits_reach_the_disk(tmp_path):
    with (
        closing(Database(open_engine(str(tmp_path / "new" / "t.sqlite")))) as db,
        db.engine.connect() as connection,
    ):
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def test_a_database_that_is_newer_or_is_none_is_refused_and_left_alone(tmp_path):
    newer, letter = tmp_path / "newer.sqlite", tmp_path / "letter.txt"
    open_engine(str(newer)).dispose()
    with closing(sqlite3.connect(newer)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(CassinoError, match="newer version"):
        open_engine(str(newer))
    letter.write_text("Dear Ann" * 100)
    with pytest.raises(CassinoError, match="not a database"):
        open_engine(str(letter))
    assert letter.read_text() == "Dear Ann" * 100
