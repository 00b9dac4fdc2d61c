"""Whether a move costs more with more stored games, or later in a game.

Method: the median time from sending a move to its answer, one move at a time, over whole hands of random
legal moves. The two cases take turns move by move, so that both meet the same machine. Stored games are
copies, under new ids, of one game of four hands played through the API.
"""

import argparse
import random
import sqlite3
import tempfile
from contextlib import closing
from statistics import median

from benchmarks.server_clients import UNLIMITED, Pair, run, settle
from cassino.tables.tokens import new_id
from tests.live import LiveServer

chance = random.Random(1)


async def after_hands(server, count, **fields):
    pair = await Pair.seat(server, **fields)
    for _ in range(count):
        await pair.play(pair.script(chance))
        await pair.next_hand()
    return pair


async def store_games(server, count):
    game = await after_hands(server, 4, hands=4)
    copies = [(new_id(), game.id) for _ in range(count - 1)]
    with closing(sqlite3.connect(server.folder / "tables.sqlite")) as database:
        with database:
            for table, key, rest in (
                ("tables", "id", "version, phase, updated, computer_due, document"),
                ("hands", "table_id", "hand_index, last_version, document"),
            ):
                database.executemany(
                    f"INSERT INTO {table} SELECT ?, {rest} FROM {table} WHERE {key} = ?", copies
                )
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def compare(cases, rounds):
    times = {name: [] for name in cases}
    for _ in range(rounds):
        pairs = {name: await after_hands(*case, hands=10) for name, case in cases.items()}
        scripts = {name: pair.script(chance) for name, pair in pairs.items()}
        for index in range(min(map(len, scripts.values()))):
            for name in chance.sample(list(cases), len(cases)):
                times[name] += await pairs[name].play([scripts[name][index]])
        for pair in pairs.values():
            pair.connection.close()
    (first, small), (second, large) = ((name, median(each)) for name, each in times.items())
    print(f"{first}: {small * 1e3:.2f} ms   {second}: {large * 1e3:.2f} ms   ratio {large / small:.2f}")


async def main(games, rounds):
    with (
        tempfile.TemporaryDirectory() as one,
        tempfile.TemporaryDirectory() as other,
        LiveServer(one, args=UNLIMITED) as few,
        LiveServer(other, args=UNLIMITED) as many,
    ):
        for server, count in ((few, games), (many, 10 * games)):
            await store_games(server, count)
            settle(server)
        await compare({f"{games:,} games": (few, 0), f"{10 * games:,} games": (many, 0)}, 2 * rounds)
        await compare({"first hand": (few, 0), "tenth hand": (few, 9)}, rounds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=20)
    run(main(**vars(parser.parse_args())))
