"""A node on a thread of the test's own process. It starts at once, and sees the test's clock."""

import logging
import threading
from unittest.mock import patch

import httpx
import uvicorn

from cassino.server import network
from cassino.server.http.app import create_app
from cassino.server.limits import Limits
from cassino.server.live import upkeep
from cassino.server.node import Node, Settings
from cassino.server.serving import config_for
from cassino.server.storage.engines import open_engine
from tests.live import PATIENCE, LiveServer, eventually


class ThreadedServer(LiveServer):
    """Its upkeep runs twenty times as often. `kill` stops it in good order, which is no crash."""

    def __init__(self, folder, database=None, settings=None, **limits):
        super().__init__(folder, database)
        self._settings = settings or Settings(limits=Limits(**limits))
        self._thread = None

    def start(self):
        self._handler = logging.FileHandler(self._log, encoding="utf-8")
        logging.getLogger().addHandler(self._handler)
        self.node = Node(open_engine(self.database), self._settings)
        self.listener = listener = network.listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self._server = uvicorn.Server(config_for(create_app(self.node)))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        with patch.object(upkeep, "_TICK_SECONDS", 0.05):
            self._thread.start()
            eventually(lambda: self._server.started)
        # Nothing here speaks TLS, and loading certificates would take longer than starting does.
        self.http = self.http or httpx.Client(
            base_url=self.url, timeout=PATIENCE, trust_env=False, verify=False
        )
        return self

    def kill(self):
        if self._thread:
            self._server.should_exit = True
            self._thread.join(PATIENCE)
            self._thread = None
            logging.getLogger().removeHandler(self._handler)
            self._handler.close()
