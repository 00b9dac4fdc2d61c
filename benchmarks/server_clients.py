"""What the server's benchmarks share: a client light enough to leave the server as the bottleneck."""

import asyncio
import io
import json
import random
import sqlite3
import subprocess
import tarfile
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.released import COMMIT
from cassino import bots
from cassino.tables import documents
from cassino.tables.documents import TableRow
from tests.live import LiveServer, eventually

NOW = "now"  # Beside the release, which goes by its commit.
# One benchmark client makes the requests of hundreds of people.
MANY_TABLES = ["--limit=client_tables_per_hour=1000000", "--limit=client_sockets=1000000"]
UNLIMITED = [
    *MANY_TABLES,
    "--limit=client_requests_per_second=1000000",
    "--limit=seat_requests_per_second=1000000",
]


def run(main):
    try:
        from uvloop import run as run_loop
    except ImportError:
        run_loop = asyncio.run
    bots.warm_up()  # So that no server compiles the kernel while it is measured.
    return run_loop(main)


@contextmanager
def serving(name, args=()):
    """A settled server on a new database, of the code that is `NOW` or of the release at `COMMIT`."""
    with tempfile.TemporaryDirectory() as folder:
        program = ["-m", "cassino"]
        if name == COMMIT:
            tree = subprocess.check_output(["git", "archive", COMMIT, "src"], cwd=Path(__file__).parents[1])
            with tarfile.open(fileobj=io.BytesIO(tree)) as archive:
                archive.extractall(folder, filter="data")
            first = f"import sys; sys.path.insert(0, {str(Path(folder, 'src'))!r})"
            program = ["-c", f"{first}; from cassino.cli import main; main()"]
        with LiveServer(folder, args=args, program=program) as server:
            settle(server)
            yield server


def cpu_seconds(process):
    return sum(psutil.Process(process.pid).cpu_times()[:2])


def settle(server: LiveServer):
    """Wait until the server has finished loading the kernel in the background."""
    process = psutil.Process(server.process.pid)
    eventually(lambda: process.cpu_percent(0.5) < 5, patience=300)


class Connection:
    """Keep-alive HTTP/1.1, one request at a time."""

    def __init__(self, port):
        self._port = port
        self._streams = None

    async def send(self, path, body=None, token=""):
        """The status and the raw answer. A request with a body is a POST."""
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        content = "" if body is None else json.dumps(body)
        writer.write(
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nhost: localhost\r\n"
            f"authorization: Bearer {token}\r\ncontent-type: application/json\r\n"
            f"content-length: {len(content)}\r\n\r\n{content}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
        return int(head[9:12]), await reader.readexactly(length)

    async def ask(self, path, body=None, token=""):
        status, content = await self.send(path, body, token)
        assert status in (200, 201), content
        return json.loads(content)

    def close(self):
        if self._streams:
            self._streams[1].close()
        self._streams = None


@dataclass
class Pair:
    """Two people at a table."""

    server: LiveServer
    connection: Connection
    id: str
    tokens: tuple

    @classmethod
    async def seat(cls, server, **fields):
        connection = Connection(server.port)
        made = await connection.ask("/api/tables", {"seats": ["human", "human"], **fields})
        guest = await connection.ask(f"/api/tables/{made['id']}/join", {"invite": made["invite"]})
        return cls(server, connection, made["id"], (made["token"], guest["token"]))

    @property
    def path(self):
        return f"/api/tables/{self.id}"

    def script(self, chance: random.Random):
        """Random legal moves to the hand's end, from a look into the database, so only moves are sent."""
        query = f"SELECT {', '.join(TableRow._fields)} FROM tables WHERE id = ?"
        with closing(sqlite3.connect(self.server.folder / "tables.sqlite")) as database:
            row = database.execute(query, [self.id]).fetchone()
        table = documents.read_table(TableRow(*row))
        position, moves = table.hand.position, []
        while not position.is_over:
            move = chance.choice(list(position.legal_moves()))
            moves.append(
                (self.tokens[position.turn], {"move": str(move), "version": table.version + len(moves)})
            )
            position = position.play(move)
        return moves

    async def play(self, script):
        """The seconds that each move took."""
        return await timed_posts(self.connection, f"{self.path}/moves", script)

    async def next_hand(self):
        for token in self.tokens:
            await self.connection.ask(f"{self.path}/ready", {}, token)


async def timed_posts(connection, path, script):
    times = []
    for token, body in script:
        started = time.perf_counter()
        status, content = await connection.send(path, body, token)
        times.append(time.perf_counter() - started)
        assert status == 200, content
    return times
