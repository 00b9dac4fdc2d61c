"""Many tables on one node at a human pace, against half as many on the latest release.

Method: one server after the other, with SQLite, the kernel loaded, and the limits of one client lifted. Each
table has two people, each with a socket, and starts somewhere in its first hand. A turn takes 1 to 5 s, in
which the player asks twice what a selection can do, as the page does. Latency runs from sending the move to
having read the new state from the opponent's socket. Memory is the server's peak resident size. All clients
are one process on the same machine, so their own delays count against the server.
"""

import argparse
import asyncio
import gc
import json
import random
import sys
import time
from itertools import chain
from statistics import quantiles

import psutil
from pydantic_core import from_json
from websockets.asyncio.client import connect

from benchmarks.released import COMMIT
from benchmarks.server_clients import MANY_TABLES, NOW, Pair, cpu_seconds, run, serving
from cassino.server.network import allow_open_files

PATIENCE = 30


async def read_state(socket):
    async with asyncio.timeout(PATIENCE):
        while (message := from_json(await socket.recv(decode=False)))["type"] != "state":
            pass
    return message


async def watch(pair, token):
    socket = await connect(
        f"ws://127.0.0.1:{pair.server.port}{pair.path}/events", proxy=None, ping_interval=None
    )
    await socket.send(json.dumps({"token": token, "presence": True}))
    return socket


async def play(pair, sockets, until, chance, latencies):
    states = [await read_state(socket) for socket in sockets]
    await asyncio.sleep(chance.uniform(0, 3))
    while time.monotonic() < until:
        if states[0]["phase"] == "scored":
            await pair.next_hand()
            for _ in pair.tokens:
                states = [await read_state(socket) for socket in sockets]
        turn = states[0]["turn"]
        state, token, thought = states[turn], pair.tokens[turn], chance.uniform(1, 5)
        for loose in ([], state["table"][:1]):
            await asyncio.sleep(thought / 3)
            await pair.connection.ask(
                f"{pair.path}/options", {"cards": state["hand"][:1], "loose": loose}, token
            )
        await asyncio.sleep(thought / 3)
        move = (token, {"move": chance.choice(state["moves"]), "version": state["version"]})
        started = time.perf_counter()
        answered = asyncio.create_task(pair.play([move]))
        states[1 - turn] = await read_state(sockets[1 - turn])
        latencies.append(time.perf_counter() - started)
        await answered
        states[turn] = await read_state(sockets[turn])
        assert [each["version"] for each in states] == [state["version"] + 1] * 2


async def crowd(name, tables, seconds):
    allow_open_files(4 * tables + 100)
    chance, latencies, memory = random.Random(1), [], []
    with serving(name, MANY_TABLES) as server:
        pairs = [await Pair.seat(server, hands=100) for _ in range(tables)]
        for first in range(0, tables, 10):
            scripts = (
                (pair, pair.script(chance)[: chance.randrange(48)]) for pair in pairs[first : first + 10]
            )
            await asyncio.gather(*(pair.play(script) for pair, script in scripts))
        for pair in pairs:
            pair.connection.close()
        sockets = [[await watch(pair, token) for token in pair.tokens] for pair in pairs]
        gc.disable()  # The clients' collections are no part of the server's delay.
        started, cpu = time.monotonic(), cpu_seconds(server.process)
        games = [
            play(*table, started + seconds, chance, latencies) for table in zip(pairs, sockets, strict=True)
        ]
        playing = asyncio.gather(*games, return_exceptions=True)
        while not playing.done():
            memory.append(psutil.Process(server.process.pid).memory_info().rss)
            await asyncio.sleep(0.5)
        cpu = cpu_seconds(server.process) - cpu
        load = cpu / (time.monotonic() - started)
        errors = [error for error in playing.result() if error]
    for socket in chain.from_iterable(sockets):
        socket.transport.abort()
    for pair in pairs:
        pair.connection.close()
    gc.enable()
    centiles = [each * 1e3 for each in quantiles(latencies, n=100)]
    print(f"{name}: {tables} tables, {2 * tables} sockets, {len(latencies):,} moves, {len(errors)} errors")
    for error in errors[:3]:
        print(repr(error))
    print(f"  move to opponent: median {centiles[49]:.1f} ms, 99th percentile {centiles[98]:.1f} ms")
    print(
        f"  peak {max(memory) / 1e6:.0f} MB, {load:.0%} of a core, {cpu / len(latencies) * 1e3:.2f} ms a turn"
    )
    return errors


async def main(tables, released_tables, seconds):
    if released_tables:
        await crowd(COMMIT, released_tables, seconds)
    return await crowd(NOW, tables, seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--released-tables", type=int, default=500, help="0 leaves the release out")
    parser.add_argument("--seconds", type=float, default=20)
    sys.exit(bool(run(main(**vars(parser.parse_args())))))
