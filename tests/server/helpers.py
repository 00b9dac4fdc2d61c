import json
import socket as sockets
from contextlib import contextmanager
from dataclasses import replace

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.live import PATIENCE, answer


def free_port():
    with sockets.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with sockets.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def refused(response):
    """The status and the code of an error, which always has a message too."""
    error = response.json()
    assert set(error) == {"code", "message"}, error
    assert error["message"]
    return response.status_code, error["code"]


def pair(server, **fields):
    host = server.create(["human", "human"], name="Ann", **fields)
    return host, host.invite_guest("Bo")


def play_first(player):
    state = player.state()
    return answer(player.move(state["moves"][0], state["version"]))


def through(server, player):
    """The same seat, reached by way of another node."""
    return replace(player, server=server)


class Feed:
    def __init__(self, socket):
        self.socket = socket

    def next(self):
        return json.loads(self.socket.recv(PATIENCE))

    def until(self, wanted):
        while not wanted(message := self.next()):
            pass
        return message

    def ending(self):
        """The error's code and the close code."""
        error = self.until(lambda message: message["type"] == "error")
        try:
            raise AssertionError(self.next())
        except ConnectionClosed as closed:
            return error["code"], closed.rcvd.code


def open_socket(player, **options):
    url = f"ws://127.0.0.1:{player.server.port}/api/tables/{player.id}/events"
    return connect(url, proxy=None, open_timeout=PATIENCE, close_timeout=1, **options)


@contextmanager
def watching(player, **hello):
    with open_socket(player) as socket:
        socket.send(json.dumps({"token": player.token, **hello}))
        yield Feed(socket)
