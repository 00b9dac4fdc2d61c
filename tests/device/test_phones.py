"""Starting on real phones, with each of their faults put into Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_screen
from tests.browser.playing import YOUR_TURN, button, in_module, keep, saved_games
from tests.device.data import game
from tests.device.hosting import description, publish_an_update
from tests.device.playing import deal, log_of, take_turns
from tests.live import eventually

_APPLE = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
_IOS = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) {_APPLE}"
IPHONE = f"{_IOS} Version/18.6 Mobile/15E148 Safari/604.1"
IPAD = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {_APPLE} Version/18.3 Safari/605.1.15"
NEW_IPHONE = f"{_IOS} Version/26.0 Mobile/15E148 Safari/604.1"
CHROME_ON_IPHONE = f"{_IOS} CriOS/140.0.0.0 Mobile/15E148 Safari/604.1"
WECHAT = f"{_IOS} Mobile/15E148 MicroMessenger/8.0.50 NetType/WIFI"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36"
FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"

# Counts the modules that declare a struct, as Pyodide's does, or name the feature, as Python's does.
_COUNT_GC = """self.collected = 0;
const counted = (bytes) => {
  const text = bytes.byteLength < 5000 ? String.fromCharCode(...new Uint8Array(bytes)) : "";
  if (text[11] === "_" || text.includes("+\\x02gc")) collected++;
  return bytes;
};
const { compile, Module } = WebAssembly;
WebAssembly.compile = (bytes) => compile(counted(bytes));
WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(counted(bytes)) });
"""
_SNAPSHOT = """async (change) => {
  const cache = await caches.open((await caches.keys()).find((name) => name.includes("snapshot")) ?? "none");
  const key = (await cache.keys()).find(({ url }) => url.includes("?memory"));
  if (key && change) await cache.put(key, new Response(change));
  return Boolean(key);
}"""


def put_in_worker(host, script):
    worker = host.folder / description(host.folder)[1] / "transport/device/worker.js"
    worker.write_text(f"{worker.read_text(encoding='utf-8')}\n{{{script}}}", encoding="utf-8")


def test_browsers_are_known_by_their_names(engineless):
    page, agents = engineless(), [IPHONE, IPAD, CHROME_ON_IPHONE, WECHAT, NEW_IPHONE, ANDROID, FIREFOX]
    agents += [web_view := ANDROID.replace("K)", "K; wv)")]
    wary = "(it, agents) => agents.filter((agent) => it.mayCrashOnWasmGc(agent))"
    assert in_module(page, "transport/device/pyodide.js", wary, agents) == agents[:4]
    inside = "(it, agents) => agents.filter((agent) => it.isInsideApp(agent))"
    assert in_module(page, "kit/surroundings.js", inside, agents) == [WECHAT, web_view]


def test_an_ipad_deals_without_collected_webassembly_and_a_damaged_snapshot_is_made_anew(open_device, host):
    put_in_worker(host, _COUNT_GC)
    page = open_device(host.url, service_workers="block", user_agent=IPAD)
    deal(page)
    assert page.workers[0].evaluate("collected") == 0
    eventually(lambda: page.evaluate(_SNAPSHOT, "damaged" * 100))
    page.reload()
    take_turns(page, 1)
    assert len(log_of(page)) == 2


def test_a_kept_game_shows_before_the_engine_whose_later_starts_import_nothing(open_device, host):
    put_in_worker(host, _COUNT_GC)
    page = open_device(host.url, service_workers="block")
    deal(page)
    assert page.workers[0].evaluate("collected") == 2
    take_turns(page, 1)
    log = log_of(page)
    in_module(page, "store/collection.js", "(it) => it.saved()")
    page.add_init_script("if (!sessionStorage.starts) self.Worker = class { postMessage() {} }")
    page.reload()
    assert log_of(page) == log

    # Without its decoder, only a snapshot can start the engine.
    page.evaluate("sessionStorage.starts = 1")
    host.drops = lambda name: name.endswith("zstandard.js")
    tokens = set()
    for _ in range(2):
        page.goto("./#/")
        page.reload()
        button(page, "Play").click()
        page.wait_for_selector(YOUR_TURN)
        tokens.add(saved_games(page)[0]["token"])
    assert len(tokens) == 2


def test_a_phone_that_is_short_of_memory_is_told(open_device, host):
    put_in_worker(
        host, "WebAssembly.instantiateStreaming = async () => { throw new RangeError('Out of memory') }"
    )
    page = open_device(host.url, service_workers="block")
    page.goto("./")
    expect(page.locator(".engine")).to_contain_text("lack of memory")


@pytest.mark.parametrize(
    ("lacked", "says"), [("WebAssembly", "WebAssembly is switched off"), ("DecompressionStream", "iOS 16.4")]
)
def test_a_browser_is_told_what_it_lacks(engineless, lacked, says):
    page = engineless()
    page.add_init_script(f"delete self.{lacked}")
    page.goto("./")
    expect(page.locator(".engine")).to_contain_text(says)
    check_screen(page)


def test_a_first_visit_that_outlives_its_edition_goes_on_in_the_new_one(open_device, host):
    page = open_device(host.url, service_workers="block", allow=["404"])
    page.add_init_script("self.Worker = class { postMessage() {} }")
    page.goto("./")
    button(page, "Play").wait_for()
    edition = publish_an_update(host.folder)
    page.evaluate("location.hash = '/data'")
    button(page, "Export").wait_for()
    assert edition in page.content()


def test_another_apps_browser_leads_out_with_the_invitation_or_the_games(engineless):
    app, browser = engineless(user_agent=WECHAT), engineless(user_agent=IPHONE)

    def link_out():
        button(app, "Open in browser").click()
        link = app.get_by_label("The link for your browser").input_value()
        assert app.url == link
        check_screen(app)
        app.keyboard.press("Escape")
        return link

    app.goto("./#/deal/an-invitation")
    assert link_out().endswith("/#/deal/an-invitation")
    keep(app, "games", {"a": game("a")})
    app.goto("./#/games")
    link = link_out()
    app.wait_for_url("**/#/games")
    browser.goto(link[:-40])
    button(browser, "Bring them here").click()
    expect(browser.locator(".note")).to_contain_text("cut short")
    browser.goto(link)
    assert saved_games(browser) == []
    button(browser, "Bring them here").click()
    expect(browser.locator(".game-link")).to_have_count(1)
    expect(button(browser, "Open in browser")).to_have_count(0)

    keep(app, "games", {"b": game("b")})
    for page in app, browser:
        page.goto("./#/data")
    button(app, "Export").click()
    text = app.locator("textarea[readonly]").input_value()
    check_screen(app)
    browser.get_by_text("Paste it as text").click()
    browser.locator("textarea").fill(text)
    button(browser, "Import this text").click()
    expect(browser.locator(".note")).to_have_text("Imported. 1 game is new.")


def test_a_home_screen_app_opens_a_pasted_invitation(engineless, shared_host):
    page = engineless(user_agent=f"{_IOS} Mobile/15E148")
    page.add_init_script("navigator.standalone = true")
    page.goto("./")
    page.get_by_role("button", name="Open an invitation").click()
    for text in shared_host.url, f"来玩：{shared_host.url}#/deal/a-B_c?seat=1。快点":
        page.get_by_label("paste it here").fill(text)
        if "#" in text:
            expect(page.locator("dialog .note")).to_contain_text("no link")
            check_screen(page)
        page.keyboard.press("Enter")
    page.wait_for_url("**/#/deal/a-B_c?seat=1")
