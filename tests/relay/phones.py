"""People with phones at a site that has only relays. They act by what the page shows."""

import threading

from playwright.sync_api import expect

from cassino.device import bridge
from tests.browser.chromium import PATIENCE_MS
from tests.browser.playing import YOUR_TURN, button
from tests.device.hosting import Handler, WebHost
from tests.device.playing import TAKE_A_TURN

COUNT = "dialog[open] .count"
SENT = '.delivery:is([data-stage="sent"], [data-stage="received"])'
LOST_RELAY = ("WebSocket",)  # The browser itself logs a connection that fails.

_PYTHON_HERE = """
export async function addLanguage() {}
export async function startPython(_engine, root) {
  function run(job, tables) {
    const request = new XMLHttpRequest();
    request.open("POST", `${root}engine`, false);
    request.send(`${job}\\n${tables}`);
    return request.responseText;
  }
  return { pyimport: () => ({ run }) };
}"""


class _QuickHandler(Handler):
    _one_job = threading.Lock()

    def do_GET(self):  # noqa: N802
        if self.path.endswith("/transport/device/python.js"):
            self.reply(_PYTHON_HERE, "text/javascript")
        else:
            super().do_GET()

    def do_POST(self):  # noqa: N802
        job, tables = self.rfile.read(int(self.headers["Content-Length"])).decode().split("\n")
        with self._one_job:
            self.reply(bridge.run(job, tables), "application/json")

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()


class QuickHost(WebHost):
    """Its pages' workers run their jobs in this process's Python, so a page opens with no wait for Pyodide.

    Their tables are still each browser's own. Block service workers, which would keep the true file.
    """

    handler = _QuickHandler


def open_table(page, name, **setup):
    """Gives the invitation. `setup` is what the form remembers from the last game."""
    page.goto("./#/games")
    page.evaluate("setup => localStorage['cassino.setup.v1'] = JSON.stringify(setup)", setup)
    page.goto("./#/new?mode=friends")
    page.get_by_label("Your name").fill(name)
    button(page, "Open the table").click()
    return page.get_by_label("Invitation link").input_value()


def take_a_seat(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    button(page, "Take a seat").click()
    page.wait_for_url("**/table/*")


def move(page):
    page.wait_for_selector(YOUR_TURN)
    patience = f"new Promise((done) => setTimeout(done, {PATIENCE_MS}))"
    made = page.evaluate(f"Promise.race([({TAKE_A_TURN})(), {patience}])")
    assert made
    return made


def log_of(page, length):
    lines = page.locator(".log-lines li")
    expect(lines).to_have_count(length)
    return lines.all_text_contents()


def from_menu(page, name):
    button(page, "Menu").last.click()
    page.get_by_role("dialog").get_by_role("button", name=name).click()
