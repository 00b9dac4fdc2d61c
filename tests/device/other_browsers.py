"""The system's Firefox and WebKit, which Playwright cannot drive: just enough WebDriver to run a script."""

import base64
import json
import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from itertools import count

import httpx
from websockets.sync.client import connect

from tests.live import PATIENCE, eventually
from tests.needs import require

# Optimising 14 MB of WebAssembly, and compositing with no GPU, took most of a test's time.
_THRIFTY_WEBKIT = {
    "JSC_useOMGJIT": "false",
    "JSC_useFTLJIT": "false",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
}
_THRIFTY_FIREFOX = (
    "javascript.options.wasm_optimizingjit",
    "dom.ipc.processPrelaunch.enabled",
    "fission.autostart",
)


@contextmanager
def _running(command, folder):
    """A program and all that it starts, with a home of its own."""
    home = {name: str(folder) for name in ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")}
    with (folder / "log").open("wb") as log:
        process = subprocess.Popen(
            command, stdout=log, stderr=log, env=os.environ | home | _THRIFTY_WEBKIT, start_new_session=True
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class Firefox:
    def __init__(self, link, size):
        self._link, self._ids = link, count()
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]
        self._ask(
            "browsingContext.setViewport", context=self._tab, viewport={"width": size[0], "height": size[1]}
        )

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def run(self, function):
        script = f"Promise.resolve(({function})()).then((value) => JSON.stringify(value ?? null))"
        done = self._ask(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=True
        )
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def screenshot(self):
        return base64.b64decode(self._ask("browsingContext.captureScreenshot", context=self._tab)["data"])

    def _ask(self, method, **params):
        self._link.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._link.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit:
    def __init__(self, http, size):
        self._http, self._session = http, "/session"
        options = {"timeouts": {"script": PATIENCE * 1000}}
        self._session += "/" + self._ask("", capabilities={"alwaysMatch": options})["sessionId"]
        self._ask("/window/rect", width=size[0], height=size[1])

    def goto(self, url):
        self._ask("/url", url=url)

    def run(self, function):
        return self._ask("/execute/sync", script=f"return ({function})()", args=[])

    def screenshot(self):
        return base64.b64decode(self._http.get(f"{self._session}/screenshot").json()["value"])

    def _ask(self, path, **body):
        response = self._http.post(self._session + path, json=body)
        assert response.is_success, response.text
        return response.json()["value"]


@contextmanager
def firefox(folder, size):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require(program, "Firefox")
    (folder / "user.js").write_text("".join(f'user_pref("{name}", false);\n' for name in _THRIFTY_FIREFOX))
    with _running([program, "--headless", "--profile", str(folder), "--remote-debugging-port", "0"], folder):
        address = eventually(lambda: re.search(r"ws://127\S+", (folder / "log").read_text()))[0]
        with connect(f"{address}/session", max_size=None, proxy=None) as link:
            yield Firefox(link, size)


@contextmanager
def webkit(folder, size):
    require(shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"), "WebKitWebDriver and Xvfb")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    http = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=2 * PATIENCE, trust_env=False)

    def answers():
        with suppress(httpx.TransportError):
            return http.get("/status").is_success

    with _running(command, folder), http:
        eventually(answers)
        yield WebKit(http, size)
