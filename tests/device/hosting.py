"""The static site, built once, and a plain web host for it on loopback."""

import json
import os
import re
import tempfile
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from cassino.device.site import build
from cassino.device.site import page as site_page
from cassino.device.site.build import build_site
from tests.browser.joined import joined_copy

_snapshot = {}


@cache
def _scratch():
    return tempfile.TemporaryDirectory()


@cache
def built_site():
    """`$CASSINO_SITE`, where `make test` has just built one, or else a new build."""
    if folder := os.environ.get("CASSINO_SITE"):
        return Path(folder).resolve()
    build_site(folder := Path(_scratch().name, "built"), relays=["ws://127.0.0.1:7447"])
    return folder


@cache
def joined_site():
    """It opens sooner, but is not what its service worker expects. Block service workers."""
    return joined_copy(built_site(), Path(_scratch().name, "joined"))


def description(folder):
    """What the builder wrote into the page, and the folder of its code."""
    html = (folder / "index.html").read_text(encoding="utf-8")
    site = json.loads(re.search(r'id="site" type="application/json">(.*?)</script>', html)[1])
    return site, re.search(r"app-[0-9a-f]+", html)[0]


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *args):
        self.host = host
        super().__init__(*args, directory=host.folder)

    def do_GET(self):
        name = self.path.removeprefix(self.host.prefix)
        if not self.path.startswith(self.host.prefix):
            self.send_error(404)
        elif not self.host.drops(name):
            self.host.sent.append(name)
            self.path = f"/{name}"
            if name == "host.json":
                self.reply(json.dumps(self.host.facts()), "application/json")
            else:
                super().do_GET()

    def reply(self, text, media_type):
        content = text.encode()
        self.send_response(200)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class _SnapshotHandler(Handler):
    def do_PUT(self):
        size = int(self.headers["Content-Length"])
        if len(content := self.rfile.read(size)) == size:
            _snapshot[self.path] = content
        self._answer(b"")

    def do_GET(self):
        if self.path.startswith("/snapshot/"):
            self._answer(_snapshot.get(self.path, b""))
        elif self.path.endswith("/transport/device/snapshot.js"):
            self._answer(Path(__file__).with_name("shared_snapshot.js").read_bytes())
        else:
            super().do_GET()

    def _answer(self, content):
        self.send_response(200 if content else 204)
        self.send_header("Content-Type", "text/javascript")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(content)


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """A page that closes hangs up."""


class WebHost:
    """Sends files as they are, with no special headers. It hangs up on any name that it `drops`.

    Its `relays` replace the site's, so that no page reaches for one that the test did not start.
    """

    handler = Handler

    def __init__(self, folder, prefix="/", relays=()):
        self.folder, self.prefix, self.relays = folder, prefix, relays
        self.port = 0
        self.sent = []
        self.drops = lambda _name: False
        self._server = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}{self.prefix}"

    def facts(self):
        facts = json.loads((self.folder / "host.json").read_text(encoding="utf-8"))
        relays = list(self.relays) or [f"ws://127.0.0.1:{self.port}/no-relay"]
        return facts | {"relays": relays} if facts.get("relays") else facts

    def __enter__(self):
        self._server = _Server(("127.0.0.1", self.port), partial(self.handler, self))
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


class WarmHost(WebHost):
    """The joined site, where every device starts its engine from one snapshot. Block service workers."""

    handler = _SnapshotHandler

    def __init__(self, relays=()):
        super().__init__(joined_site(), relays=relays)


def publish_an_update(folder):
    """The same site with one word changed, and answers with its edition."""
    site, edition = description(folder)
    parts = {
        name: {file["path"].partition("/")[2]: (folder / file["path"]).read_bytes() for file in files}
        for name, files in site["engine"].items()
        if name != "abi"
    }
    web = {
        name: (folder / ("" if site_page.stays_at_root(name) else edition) / name).read_bytes()
        for name in site_page.files()
    }
    web["screens/home/page.js"] = web["screens/home/page.js"].replace(
        b't("home.tagline")', b'"The new edition"'
    )
    build.write(folder, build.assemble(web, parts))
    assert description(folder)[1] != edition
    return description(folder)[1]
