"""`kill -9` at random moments under load: is any acknowledged move lost or doubled?

Method: twelve tables play as fast as they can, half of them against a computer. The server is killed 0.05
to 0.5 s after it has acknowledged its first move, and started again. A request that got no answer is sent
again, as a client would. At the end, the people's moves in each table's stored hands must be exactly the
acknowledged ones, in order. This tests a crash of the process; a power cut is left to `synchronous=FULL`.
"""

import argparse
import asyncio
import json
import random
import sys
import tempfile
from collections import Counter

from benchmarks.server_clients import UNLIMITED, Connection, run
from tests.live import LiveServer

TABLES = 12


class Client:
    def __init__(self, port, number, counts):
        self._connection = Connection(port)
        self._seats = ["human", "greedy" if number % 2 else "local"]
        self._chance = random.Random(number)
        self._counts = counts
        self._acknowledged = []

    async def sit(self):
        made = await self._connection.ask("/api/tables", {"seats": self._seats, "hands": 10_000})
        self._path, self._tokens = f"/api/tables/{made['id']}", made["tokens"]

    async def play(self, stop):
        state = await self._ask(0)
        while not stop.is_set():
            turn = state["turn"]
            if state["phase"] == "scored":
                state = await self._ask(0, "/ready", {})
            elif not state["moves"]:
                state = await self._ask(turn if self._tokens[turn] else 0)
            else:
                move = self._chance.choice(state["moves"])
                place = (state["hand_index"], len(state["history"]), move)
                state = await self._ask(turn, "/moves", {"move": move, "version": state["version"]})
                self._acknowledged.append(place)
                self._counts["acknowledged"] += 1

    async def audit(self):
        state = await self._ask(0)
        hands = [await self._ask(0, f"/hands/{index}") for index in range(state["hands_played"])]
        hands += [state] if state["phase"] == "playing" else []
        stored = Counter(
            (index, place, play["move"])
            for index, hand in enumerate(hands)
            for place, play in enumerate(hand["history"])
            if self._tokens[play["seat"]]
        )
        self._counts["lost"] += (Counter(self._acknowledged) - stored).total()
        self._counts["doubled"] += (stored - Counter(self._acknowledged)).total()

    async def _ask(self, seat, route="", body=None):
        while True:
            try:
                status, content = await self._connection.send(self._path + route, body, self._tokens[seat])
            except (OSError, EOFError) as error:
                self._counts["cut off"] += route == "/moves" and not isinstance(error, ConnectionRefusedError)
                self._connection.close()
                await asyncio.sleep(0.1)
            else:
                assert status == 200, content
                return json.loads(content)


async def main(kills):
    chance, counts, stop = random.Random(1), Counter(), asyncio.Event()
    with tempfile.TemporaryDirectory() as folder, LiveServer(folder, args=UNLIMITED) as server:
        clients = [Client(server.port, number, counts) for number in range(TABLES)]
        for client in clients:
            await client.sit()
        async with asyncio.TaskGroup() as group:
            for client in clients:
                group.create_task(client.play(stop))
            for _ in range(kills):
                before = counts["acknowledged"]
                while counts["acknowledged"] == before:
                    await asyncio.sleep(0.02)
                await asyncio.sleep(chance.uniform(0.05, 0.5))
                server.kill()
                await asyncio.to_thread(server.start)
            stop.set()
        for client in clients:
            await client.audit()
    print(f"{kills} kills, {counts['acknowledged']:,} moves acknowledged, {counts['cut off']} resent")
    print(f"{counts['lost']} lost, {counts['doubled']} doubled")
    return counts["lost"] + counts["doubled"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    sys.exit(bool(run(main(parser.parse_args().kills))))
