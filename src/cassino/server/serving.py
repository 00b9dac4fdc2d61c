"""Run a node under uvicorn until it is interrupted."""

import gc
import logging
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from cassino import bots
from cassino.server.http.app import create_app
from cassino.server.limits import SOCKET_MESSAGE_BYTES
from cassino.server.network import allow_open_files
from cassino.server.node import Node

_SHUTDOWN_SECONDS = 6

log = logging.getLogger("cassino.server")


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, started: Callable[[], None]) -> None:
        super().__init__(config)
        self._started = started

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._started()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        log.info("Stopping")
        # All that was acknowledged is stored, so a thread stuck in the database need not be waited for.
        deadline = threading.Timer(_SHUTDOWN_SECONDS, os._exit, [1])
        deadline.daemon = True
        deadline.start()
        await super().shutdown(sockets)
        log.info("Stopped")


def serve(node: Node, listener: socket.socket, announce: Callable[[], None]) -> None:
    def started() -> None:
        gc.freeze()  # What is loaded by now stays, so collections need not walk it.
        gc.set_threshold(5000, 10, 50)  # A full collection of a thousand sockets is a pause that people see.
        announce()
        log.info("Started: version %s, port %d", node.about.version, listener.getsockname()[1])
        bots.warm_up(wait=False)

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(logging.INFO)
    allow_open_files(2 * node.limits.node_sockets)
    # Threads that run plain Python hand the interpreter back to the event loop this soon.
    sys.setswitchinterval(0.001)
    run_app(create_app(node), listener, started)


def run_app(app: ASGIApp, listener: socket.socket, started: Callable[[], None]) -> None:
    with suppress(KeyboardInterrupt):
        _Server(config_for(app), started).run([listener])


def config_for(app: ASGIApp) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        interface="asgi3",
        ws="websockets-sansio",
        ws_max_size=SOCKET_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # It would cost more time and memory than all else a socket does.
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=130,  # Past Caddy's 120 and nginx's 60, so that no connection is closed in use.
        timeout_graceful_shutdown=3,
    )
