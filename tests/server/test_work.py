"""Slow work is shared fairly, is bounded, and is dropped when nobody waits for it."""

import asyncio
import json
import os
import socket
import time
from functools import partial

import psutil
import pytest

from cassino import Move
from cassino.core.errors import CassinoError
from cassino.server.work import processes
from cassino.server.work.turns import Places, Turnstile
from tests.core.samples import played_game
from tests.live import answer, eventually
from tests.server.helpers import pair, play_first
from tests.server.threaded import ThreadedServer


async def stays():
    await asyncio.Future()


def test_a_free_place_goes_to_each_client_in_turn():
    async def work(client):
        await places.take(client, stays)
        done.append(client)
        await asyncio.sleep(0)
        places.give_back(client)

    async def main():
        await asyncio.gather(*map(work, "aaaaaabbc"))

    places, done = Places(1, 1), []
    asyncio.run(main())
    assert "".join(done) == "abcabaaaa"


def test_one_client_gets_neither_every_place_nor_the_whole_queue_and_may_leave_it():
    async def main():
        places, leaves = Places(2, 1), asyncio.Event()
        greedy = [asyncio.create_task(places.take("a", leaves.wait)) for _ in range(200)]
        await asyncio.sleep(0)
        await asyncio.wait_for(places.take("b", stays), 5)
        leaves.set()
        ends = await asyncio.gather(*greedy, return_exceptions=True)
        assert [end and end.code for end in ends] == [None, *["abandoned"] * 128, *["busy"] * 71]
        assert places.waiting == 0

    asyncio.run(main())


def test_a_crowd_of_one_clients_requests_does_not_go_before_another_clients():
    async def ask(client):
        await turnstile.pass_through(client)
        passed.append(client)

    async def main():
        await asyncio.gather(*map(ask, "a" * 100 + "b"))

    turnstile, passed = Turnstile(), []
    asyncio.run(main())
    assert passed.index("b") == 1


def test_a_process_is_kept_until_its_asker_goes_or_its_work_overruns(monkeypatch):
    monkeypatch.setattr(processes, "_GRACE_SECONDS", 0.01)
    monkeypatch.setattr(processes, "_COMPILING_SECONDS", 0)

    async def main():
        pool, endless = processes.Processes(2, 90), partial(time.sleep, 1000)
        first = await pool.run("a", stays, os.getpid)
        with pytest.raises(CassinoError, match="shuffle"):
            await pool.run("a", stays, partial(Move.parse, "shuffle"))
        assert await pool.run("b", stays, os.getpid) == first != os.getpid()
        with pytest.raises(CassinoError, match="had gone"):
            await pool.run("a", partial(asyncio.sleep, 0.01), endless)
        second = await pool.run("a", stays, os.getpid)
        pool._seconds = 0.05
        with pytest.raises(CassinoError, match="more work"):
            await pool.run("a", stays, endless)
        async with asyncio.timeout(30):
            while psutil.pid_exists(first) or psutil.pid_exists(second):
                await asyncio.sleep(0.01)

    asyncio.run(main())


def test_records_wait_apart_from_play_and_are_dropped_when_their_client_hangs_up(tmp_path):
    body = json.dumps({"record": str(played_game(hands=1).record())}).encode()
    head = b"POST /api/replay HTTP/1.1\r\nhost: localhost\r\ncontent-length: %d\r\n\r\n" % len(body)
    with ThreadedServer(tmp_path) as server:
        before = set(psutil.Process().children())
        answer(server.http.post("/api/replay", content=body))
        [worker] = set(psutil.Process().children()) - before
        worker.suspend()  # As if the records took for ever.
        senders = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(4)]
        for sender in senders:
            sender.sendall(head + body)
        eventually(lambda: server.node.processes.places.waiting == 3)

        host, _ = pair(server, hints=True)
        assert play_first(host)["history"]
        assert answer(host.get("/reading"))
        held = {"tables": [{"id": host.id, "token": host.token}]}
        assert answer(server.http.post("/api/summaries", json=held))["tables"][0]

        for sender in senders:
            sender.close()
        eventually(lambda: not worker.is_running() and server.node.processes.places.waiting == 0)
