"""The static site by itself: with no network, through updates, and with its storage in trouble."""

import json

from playwright.sync_api import expect

from cassino import CassinoError
from tests.browser.checks import check_screen
from tests.browser.playing import COUNT, YOUR_TURN, button, in_module, press
from tests.device.hosting import publish_an_update
from tests.device.playing import READY, TAKE_A_TURN, deal, log_of, take_turns
from tests.live import LiveServer, eventually

NETWORK = ("net::", "Failed to load resource", "Failed to fetch")


def test_a_hand_is_played_and_reviewed_from_a_sub_path_with_the_host_stopped(open_device, host):
    page = open_device(host.url, allow=NETWORK)
    page.goto("./")
    page.wait_for_selector(READY)
    expect(page.locator(".site-notes")).to_contain_text("Ready to play offline.")
    check_screen(page)
    assert not [name for name in host.sent if "/words/zh" in name or "/words/es" in name]
    for language in ("zh", "en"):
        in_module(page, "store/settings.js", "(it, language) => it.changeSettings({ language })", language)
        page.wait_for_selector(f'{READY}[lang^="{language}"]')
    assert not [name for name in host.sent if "/words/es" in name]
    host.stop()
    page.goto("./#/new")
    page.reload()
    page.get_by_label("Expert").check()
    press(page, button(page, "Deal"))
    take_turns(page, 5)
    before = log_of(page)
    page.reload()
    assert log_of(page) == before
    assert len(before) == 10
    take_turns(page)
    expect(page.locator(".shuffle")).to_have_attribute("data-verdict", "mixed")
    press(page, f'{COUNT} a[href*="/review/"]')
    expect(page.locator(".losses")).to_be_visible()
    in_module(page, "store/settings.js", "(it) => it.changeSettings({ language: 'zh' })")
    expect(page.locator("h1")).to_have_text("第 1 手复盘")
    refusal = "(it) => it.api('/api/tables/none').catch((error) => error.message)"
    assert in_module(page, "transport/api.js", refusal) == CassinoError("no_table").message("zh")


def test_the_first_page_shows_before_the_engine_and_a_broken_download_goes_on(open_device, host):
    host.drops = lambda name: "library-2" in name
    page = open_device(host.url, allow=NETWORK)
    page.goto("./")
    expect(button(page, "Play")).to_be_visible()
    expect(page.locator(".engine")).to_contain_text("Waiting for a connection")
    page.wait_for_function("() => document.querySelector('.engine progress').value > 0.9")
    check_screen(page)
    host.drops = lambda _name: False
    page.reload()
    page.wait_for_selector(READY)
    pieces = [name for name in host.sent if name.endswith(".bin")]
    assert len(pieces) == len(set(pieces)) > 10


def test_an_update_arrives_whole_and_waits_until_no_hand_is_on_show(open_device, host):
    page = open_device(host.url, allow=NETWORK)
    deal(page)
    page.wait_for_selector(READY)
    table = page.url
    edition = publish_an_update(host.folder)
    look = "navigator.serviceWorker.getRegistration().then((it) => it.update()).then(() => {})"
    installing = "navigator.serviceWorker.getRegistration().then((it) => Boolean(it.installing))"
    waiting = installing.replace("installing", "waiting")

    host.drops = lambda name: name.endswith("home/page.js")
    page.evaluate(look)
    eventually(lambda: not page.evaluate(installing))
    assert not page.evaluate(waiting)

    host.drops, host.sent = lambda _name: False, []
    page.evaluate(look)
    eventually(lambda: page.evaluate(waiting))
    assert [name for name in host.sent if name.startswith("app-")] == [f"{edition}/screens/home/page.js"]
    take_turns(page, 1)
    page.reload()
    before = log_of(page)

    other = page.context.new_page()
    other.goto(host.url)
    expect(other.locator(".hero")).to_contain_text("A card game")
    press(other, button(other, "Update"))
    expect(other.locator(".toast")).to_contain_text("other tabs")
    page.close()
    press(other, button(other, "Update"))
    expect(other.locator(".hero")).to_contain_text("The new edition")
    other.goto(table)
    assert log_of(other) == before


def test_two_tabs_that_move_at_once_make_one_move_and_both_show_it(open_device, shared_host):
    page = open_device(shared_host.url, service_workers="block")
    deal(page)
    other = page.context.new_page()
    other.goto(page.url)
    other.wait_for_selector(YOUR_TURN)
    send = """async ([pick, at]) => {
      const { api } = await joinedModules["transport/api.js"]();
      const { id, token } = (await joinedModules["store/games.js"]()).games()[0];
      const { version, moves } = await api(`/api/tables/${id}`, { token });
      const body = { version, move: moves.at(pick) };
      window.sent = new Promise((done) => setTimeout(done, at - Date.now()))
        .then(() => api(`/api/tables/${id}/moves`, { token, body }))
        .then(() => body.move, () => null);
    }"""
    at = page.evaluate("Date.now() + 1000")
    for tab, pick in ((page, 0), (other, -1)):
        tab.evaluate(send, [pick, at])
    assert len({tab.evaluate("sent") for tab in (page, other)} - {None}) == 1
    for tab in (page, other):
        expect(tab.locator(".log-lines li")).to_have_count(2)
    assert log_of(page) == log_of(other)


def test_a_move_that_cannot_be_stored_is_not_shown_as_made(open_device, shared_host):
    page = open_device(shared_host.url, service_workers="block")
    deal(page)
    [worker] = page.workers
    worker.evaluate(
        """() => {
          self.transaction = IDBDatabase.prototype.transaction;
          IDBDatabase.prototype.transaction = function (store, mode) {
            if (mode === "readwrite") throw new DOMException("", self.fault);
            return self.transaction.call(this, store, mode);
          };
          self.fault = "QuotaExceededError";
        }"""
    )
    page.evaluate(f"void ({TAKE_A_TURN})()")
    expect(page.locator(".table-message")).to_contain_text("is full")
    worker.evaluate("self.fault = 'SecurityError'")
    press(page, page.locator(".actions button:not(.barred)").first)
    expect(page.locator(".table-message")).to_contain_text("not letting")
    assert log_of(page) == []
    worker.evaluate("void (IDBDatabase.prototype.transaction = self.transaction)")
    press(page, page.locator(".actions button:not(.barred)").first)
    expect(page.locator(".log-lines li")).to_have_count(2)


def test_play_with_friends_leads_to_the_server_that_the_site_names(open_device, host):
    page = open_device(host.url, service_workers="block")
    (host.folder / "host.json").write_text(
        json.dumps({"friends": False, "friends_url": "https://a.example/"})
    )
    page.goto("./#/new?mode=friends")
    link = page.get_by_role("link", name="Play with friends there")
    expect(link).to_have_attribute("href", "https://a.example/#/new?mode=friends")


def test_a_server_with_the_site_has_tables_for_friends_and_its_visitors_outlast_it(
    open_device, host, tmp_path
):
    with LiveServer(tmp_path, args=["--site", str(host.folder)]) as server:
        page = open_device(f"{server.url}/", allow=(*NETWORK, "WebSocket"))
        friend = server.create(["human", "human"], name="Ann")
        page.goto(f"./#/join/{friend.id}/{friend.invite}")
        press(page, button(page, "Take a seat"))
        friend.move(eventually(lambda: friend.state()["moves"])[0])
        take_turns(page, 0)
        assert page.evaluate(TAKE_A_TURN) == friend.wait_for_turn()["history"][1]["move"]
        page.wait_for_selector(READY)
    page.goto("./#/")
    page.reload()
    press(page, button(page, "Play"))
    take_turns(page, 1)
    page.goto("./#/games")
    expect(page.locator('a[href^="#/table/"]')).to_have_count(2)
