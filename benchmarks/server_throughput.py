"""Moves a second and the CPU of each, against the latest release and a bare route that commits one row.

Method: both servers and the bare FastAPI app run as separate processes, with the same uvicorn settings and
each with a SQLite file in WAL mode with `synchronous=FULL`. Pairs of people play whole hands of
random legal moves, and each answer is the seat's whole state; the bare routes are sent the same bodies.
Rounds alternate, and the median round is reported. There are two bare routes: the usual one, a `def` that
uses SQLAlchemy, and the quickest we could write, which calls `sqlite3` on the event loop.
"""

import argparse
import asyncio
import multiprocessing
import random
import sqlite3
import time
from collections import defaultdict
from statistics import median

from fastapi import FastAPI
from pydantic import BaseModel
from sqlalchemy import create_engine, event, text

from benchmarks.released import COMMIT
from benchmarks.server_clients import NOW, UNLIMITED, Connection, Pair, cpu_seconds, run, serving, timed_posts
from cassino.server.network import listen
from cassino.server.serving import run_app

TABLES_A_ROUND = 16


class Sent(BaseModel):
    move: str
    version: int


def serve_bare(path, ports):
    def durable(connection, _=None):
        connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")

    direct = sqlite3.connect(path, isolation_level=None)
    durable(direct)
    direct.execute("CREATE TABLE moves (move TEXT, version INTEGER)")
    # One connection, so that writers queue for it and do not sleep on SQLite's lock.
    engine = create_engine(f"sqlite:///{path}", pool_size=1, max_overflow=0)
    event.listen(engine, "connect", durable)
    insert = text("INSERT INTO moves VALUES (:move, :version)")
    app = FastAPI()

    @app.post("/sqlite3")
    async def quickest(sent: Sent):
        direct.execute("INSERT INTO moves VALUES (?, ?)", (sent.move, sent.version))
        return {"version": sent.version + 1}

    @app.post("/SQLAlchemy")
    def usual(sent: Sent):
        with engine.begin() as connection:
            connection.execute(insert, sent.model_dump())
        return {"version": sent.version + 1}

    listener = listen("127.0.0.1", 0)
    run_app(app, listener, lambda: ports.put(listener.getsockname()[1]))


async def measured(process, players, at_once):
    """Requests a second, and the server's CPU seconds for each."""
    started, cpu, count = time.perf_counter(), cpu_seconds(process), 0
    for first in range(0, len(players), at_once):
        count += sum(map(len, await asyncio.gather(*players[first : first + at_once])))
    return count / (time.perf_counter() - started), (cpu_seconds(process) - cpu) / count


async def compare(servers, bare, bare_port, rounds, at_once):
    chance, results = random.Random(1), defaultdict(list)
    for _ in range(rounds):
        for name, server in servers.items():
            pairs = [await Pair.seat(server) for _ in range(TABLES_A_ROUND)]
            scripts = [pair.script(chance) for pair in pairs]
            players = [pair.play(script) for pair, script in zip(pairs, scripts, strict=True)]
            results[name].append(await measured(server.process, players, at_once))
            for pair in pairs:
                pair.connection.close()
        connections = [Connection(bare_port) for _ in pairs]
        for route in ("SQLAlchemy", "sqlite3"):
            players = [
                timed_posts(c, f"/{route}", script) for c, script in zip(connections, scripts, strict=True)
            ]
            results[f"bare, {route}"].append(await measured(bare, players, at_once))
        for connection in connections:
            connection.close()
    print(f"{at_once} at once:")
    medians = {name: list(map(median, zip(*each, strict=True))) for name, each in results.items()}
    own_rate, own_cpu = medians[NOW]
    for name, (rate, cpu) in medians.items():
        ratios = f"   now has {own_rate / rate:.2f} of this rate and {own_cpu / cpu:.2f} of this CPU"
        print(f"  {name:17}{rate:6.0f} a second, {cpu * 1e6:4.0f} µs of CPU{ratios * (name != NOW)}")


async def main(rounds):
    context = multiprocessing.get_context("spawn")
    with serving(NOW, UNLIMITED) as now, serving(COMMIT, UNLIMITED) as released:
        ports = context.Queue()
        bare = context.Process(target=serve_bare, args=(now.folder / "bare.sqlite", ports), daemon=True)
        bare.start()
        try:
            bare_port = ports.get(timeout=90)
            for at_once in (TABLES_A_ROUND, 1):
                await compare({NOW: now, COMMIT: released}, bare, bare_port, rounds, at_once)
        finally:
            bare.kill()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    run(main(parser.parse_args().rounds))
