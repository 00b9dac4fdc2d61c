"""Two real Nostr relays on loopback, and a gate in front of one that can see, slow and lose what passes.

Run as a program, it is one of the relays: KIND PORT FOLDER POSTS_A_MINUTE.
"""

import asyncio
import json
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import WebSocketException

KINDS = ("nostr-sdk", "nostr-relay")
_NO_LIMIT = 100_000


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Relay:
    """Each start is an empty one, at the same address."""

    def __init__(self, kind):
        self.kind, self.port = kind, _free_port()
        self.url = f"ws://127.0.0.1:{self.port}"
        self._process = self._folder = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self, posts_a_minute=_NO_LIMIT):
        self.kill()
        self.is_sound = posts_a_minute == _NO_LIMIT
        self._folder = tempfile.TemporaryDirectory()
        log = Path(self._folder.name, "log")
        command = [sys.executable, "-P", __file__, self.kind, self.port, self._folder.name, posts_a_minute]
        with log.open("wb") as output:
            self._process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output)
        while self._process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.05)
        raise AssertionError(log.read_text())

    def kill(self):
        self.is_sound = False
        if self._process:
            self._process.kill()
            self._process.wait()
            self._folder.cleanup()
            self._process = None


class Gate:
    """Passes all to a relay and back, each way after `delay` seconds, and notes the `posts`.

    While `forgets`, it answers a post with OK and drops it. While `shut`, nobody gets through.
    """

    def __init__(self, relay, delay=0):
        self.relay, self.delay = relay, delay
        self.forgets = self.shut = False
        self.posts, self.calls = [], 0
        self.subscriptions = {}  # each open connection's ids
        self._loop = asyncio.new_event_loop()

    def __enter__(self):
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._server = self._run(self._listen())
        self.url = f"ws://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def hang_up(self):
        for client in list(self.subscriptions):
            self._loop.call_soon_threadsafe(client.transport.abort)

    def forge(self, events):
        """Sends events of the test's own to every subscriber, as a dishonest relay could."""

        async def send():
            for client, ids in list(self.subscriptions.items()):
                for event in events:
                    for subscription in list(ids):
                        await client.send(json.dumps(["EVENT", subscription, event]))

        self._run(send())

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _listen(self):
        return await serve(self._pass, "127.0.0.1", 0, process_request=self._admit, close_timeout=0.1)

    async def _stop(self):
        self._server.close()
        await self._server.wait_closed()

    async def _admit(self, client, _request):
        self.calls += 1
        if not self.shut:
            with suppress(OSError, WebSocketException):
                client.relay = await connect(self.relay.url, proxy=None, close_timeout=0.1)
                return None
        return client.respond(503, "")

    async def _pass(self, client):
        self.subscriptions[client] = set()
        ways = [self._carry(client, client.relay, self._note), self._carry(client.relay, client)]
        ways = list(map(asyncio.create_task, ways))
        await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
        del self.subscriptions[client]
        await client.relay.close()

    async def _carry(self, source, target, note=None):
        async def later(text):
            await asyncio.sleep(self.delay)
            with suppress(WebSocketException):
                await target.send(text)

        sending = set()
        with suppress(WebSocketException):
            async for text in source:
                if note is None or await note(source, *json.loads(text)):
                    sending.add(task := asyncio.create_task(later(text)))
                    task.add_done_callback(sending.discard)
        await asyncio.gather(*sending)

    async def _note(self, client, verb, subject, *_):
        if verb == "REQ":
            self.subscriptions[client].add(subject)
        elif verb == "CLOSE":
            self.subscriptions[client].discard(subject)
        elif verb == "EVENT":
            self.posts.append(subject)
            if self.forgets:
                await client.send(json.dumps(["OK", subject["id"], True, ""]))
                return False
        return True


async def _run_nostr_sdk(port, posts_a_minute):
    from nostr_sdk import LocalRelayBuilder, RateLimit

    limit = RateLimit(max_reqs=100, notes_per_minute=posts_a_minute)
    relay = LocalRelayBuilder().addr("127.0.0.1").port(port).rate_limit(limit).build()
    await relay.run()
    await asyncio.Event().wait()


def _run_nostr_relay(port, folder):
    """With its own defaults, among them a limit of 4,096 characters."""
    import nostr_relay
    from nostr_relay.cli import main

    defaults = Path(nostr_relay.__file__).with_name("config.yaml").read_text(encoding="utf-8")
    config = Path(folder, "config.yaml")
    config.write_text(defaults.replace("6969", str(port)).replace("///nostr", f"///{folder}/nostr"))
    main(["--config", str(config), "serve", "--use-uvicorn"])


if __name__ == "__main__":
    kind, port, folder, posts_a_minute = sys.argv[1:]
    if kind == "nostr-sdk":
        asyncio.run(_run_nostr_sdk(int(port), int(posts_a_minute)))
    else:
        _run_nostr_relay(int(port), folder)
