"""A real `cassino serve` process on loopback, and people to sit at its tables."""

import asyncio
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path

import httpx

PATIENCE = 90


def eventually(look, patience=PATIENCE):
    """The first true value that `look()` gives."""
    deadline = time.monotonic() + patience
    pause = 0.005
    while not (found := look()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
        pause = min(pause * 1.5, 0.2)
    return found


def answer(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


class Tables:
    """Wherever tables are kept. It needs `http` and `add_row`."""

    def create(self, seats, **fields):
        made = answer(self.http.post("/api/tables", json={"seats": seats, **fields}), 201)
        return Player(self, made["id"], made["seat"], made["token"], made["invite"], made["tokens"])

    def seat_at(self, position, seats, preset="strict", switches=None, **terms):
        """A table that is playing exactly this position. Gives the first person; `.players` has them all."""
        from cassino import Position, Rules
        from cassino.core.game.hand import Hand
        from cassino.core.game.terms import Terms
        from cassino.tables import documents, seating, tokens
        from cassino.tables.table import Seat

        start = Position.from_json(position, Rules.preset(preset, **(switches or {})))
        held = {number: tokens.new_token() for number, player in enumerate(seats) if player == "human"}
        chairs = [
            Seat(token=tokens.digest(held[n]), device=n, host=n == min(held))
            if n in held
            else Seat(level=player)
            for n, player in enumerate(seats)
        ]
        table = seating.new_table(
            Terms(start.rules, len(seats), start.partnerships, **terms), chairs, "", "full", False
        )
        row = documents.table_row(replace(table, phase="playing", hand=Hand(start)))
        self.add_row(row)
        players = [Player(self, table.id, number, token) for number, token in held.items()]
        players[0].players = players
        return players[0]


class LiveServer(Tables):
    def __init__(self, folder, database=None, args=(), command=("serve",), program=("-m", "cassino")):
        self.folder = Path(folder)
        self.database = database or f"sqlite:///{self.folder / 'tables.sqlite'}"
        self.args = [*program, *command, "--database", self.database, *args]
        self.port = 0
        self.process = None
        self.http = None
        self._log = self.folder / f"server-{id(self)}.log"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def launch(self):
        """Start the process without waiting for it."""
        with self._log.open("ab") as log:
            self._seen = len(self.output)
            command = [sys.executable, *self.args, "--port", str(self.port)]
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def start(self):
        """Start, or start again on the same port and database."""
        if self.process is None:
            self.launch()

        def address():
            assert self.process.poll() is None, self.output
            return re.search(r"http://[\w.]+:(\d+)\D", self.output[self._seen :])

        try:
            self.port = int(eventually(address)[1])
        except BaseException:
            self.kill()
            raise
        self.http = self.http or httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None

    def stop(self):
        if self.http:
            self.http.close()
            self.http = None
        self.kill()

    def add_row(self, row):
        from cassino.server.storage.database import Database
        from cassino.server.storage.engines import open_engine
        from cassino.server.storage.store import Store

        database = Database(open_engine(self.database))
        try:
            with ThreadPoolExecutor(1) as thread:  # Playwright keeps an event loop on this one.
                thread.submit(asyncio.run, Store(database).add(row)).result()
        finally:
            database.close()


@dataclass
class Player:
    server: Tables
    id: str
    seat: int
    token: str
    invite: str = ""
    tokens: list = field(default_factory=list)
    players: list = field(default_factory=list, repr=False)

    def request(self, method, path="", body=None, **headers):
        headers = {"Authorization": f"Bearer {self.token}", **headers}
        return self.server.http.request(method, f"/api/tables/{self.id}{path}", json=body, headers=headers)

    def get(self, path="", **headers):
        return self.request("GET", path, **headers)

    def post(self, path, body=None, **headers):
        return self.request("POST", path, body, **headers)

    def state(self):
        return answer(self.get())

    def move(self, text, version=None):
        """The response, whatever its status."""
        version = self.state()["version"] if version is None else version
        return self.post("/moves", {"move": text, "version": version})

    def invite_guest(self, name="", **fields):
        seated = answer(self.post("/join", {"invite": self.invite, "name": name, **fields}))
        return Player(self.server, self.id, seated["seat"], seated["token"], self.invite)

    def wait_for_turn(self):
        """The state, once it is this seat's turn or the hand is over."""
        return eventually(lambda: (s := self.state())["turn"] in (s["seat"], None) and s)

    def play_hand(self, *others):
        """Finish the hand with first legal moves, for `others` too. Gives this seat's last state."""

        def step():
            for player in (self, *others):
                if (state := player.state())["moves"]:
                    answer(player.move(state["moves"][0], state["version"]))
                    return True
            return state["phase"] != "playing" and "done"

        while eventually(step) != "done":
            pass
        return self.state()
