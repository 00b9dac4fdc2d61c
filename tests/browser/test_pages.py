"""The pages around play, and what the page weighs."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_screen
from tests.browser.chromium import LAPTOP, PHONE, SIDEWAYS
from tests.browser.playing import YOUR_TURN, button, press


@pytest.mark.as_shipped
def test_the_first_load_and_the_first_game_together_are_under_150_kb(page):
    answers = []
    page.on("response", lambda response: answers.append(response))
    page.goto("/")
    press(page, button(page, "Play"))
    page.wait_for_selector(YOUR_TURN)
    sent = [response.request.sizes()["responseBodySize"] for response in answers]
    assert any(response.url.endswith("table.js") for response in answers)
    assert 50_000 < sum(sent) < 150_000


def test_it_can_be_added_to_a_home_screen(page):
    page.goto("/")
    page.wait_for_selector(".play")
    manifest = page.request.get(page.locator("[rel=manifest]").get_attribute("href")).json()
    assert manifest["display"] == "standalone"
    for icon in manifest["icons"]:
        width = int.from_bytes(page.request.get(icon["src"]).body()[16:20])
        assert icon["sizes"] == f"{width}x{width}"
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}


@pytest.mark.parametrize(
    ("size", "locale", "dark"), [(PHONE, "en-GB", False), (SIDEWAYS, "zh-CN", True), (LAPTOP, "en-GB", True)]
)
def test_every_page_and_sheet_is_accessible(open_page, size, locale, dark):
    page = open_page(size, locale=locale, dark=dark)
    for path, ready in [
        ("/new", "form"),
        ("/house-rules", ".switches"),
        ("/nowhere", ".note"),
        ("/place/you", ".place-head"),
        ("/which", ".flag"),
        ("/", ".play"),
    ]:
        page.goto(f"/#{path}")
        page.wait_for_selector(ready)
        check_screen(page)
    for sheet in page.locator(".top-bar .icon-only").all():
        press(page, sheet)
        check_screen(page)
        page.keyboard.press("Escape")


def test_language_theme_and_pack_can_be_switched_and_are_remembered(open_page):
    page = open_page(locale="de-DE")
    page.goto("/")
    diamond = page.locator('[data-face="TD"] .full-face .ink').first
    red = diamond.evaluate("it => getComputedStyle(it).fill")
    press(page, button(page, "Settings"))
    page.get_by_label("Dark").check()
    page.get_by_label("Four-colour pack").check()
    press(page, page.get_by_label("简体中文"))
    expect(page.get_by_role("dialog", name="设置")).to_be_visible()
    page.reload()
    expect(button(page, "开始游戏")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert diamond.evaluate("it => getComputedStyle(it).fill") != red


@pytest.mark.parametrize(
    "storage",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })",
        """Object.assign(localStorage, { "cassino.games.v1": '[null, 3, {"id": "a"}]',
           "cassino.settings.v1": '{"language": 5}', "cassino.setup.v1": "[]",
           "cassino.rules.v1": "{oops" })""",
    ],
    ids=["blocked", "damaged"],
)
@pytest.mark.runs_on("server", "device")
def test_a_game_starts_whatever_state_the_storage_is_in(page, storage):
    page.add_init_script(storage)
    page.goto("/")
    press(page, button(page, "Play"))
    expect(page.locator(f"{YOUR_TURN} .hand button")).to_have_count(4)


def test_a_newcomer_is_shown_the_lessons_until_the_first_game(page):
    page.goto("/")
    welcome = page.get_by_role("link", name="New to Cassino?")
    expect(welcome).to_be_in_viewport(ratio=1)
    expect(welcome).to_have_attribute("href", "#/learn")
    page.goto("/#/games")
    press(page, page.get_by_role("link", name="New game"))
    press(page, button(page, "Deal"))
    page.wait_for_selector(YOUR_TURN)
    page.goto("/#/")
    page.wait_for_selector(".play")
    expect(welcome).to_have_count(0)


@pytest.mark.parametrize(("path", "name"), [("/", "Play"), ("/new", "Deal")])
def test_a_button_looks_busy_until_the_server_answers(open_page, path, name):
    page, waiting = open_page(allow=("ERR_FAILED",)), []
    page.route("**/api/tables", lambda route: waiting.append(route))
    page.goto(f"/#{path}")
    with page.expect_request("**/api/tables"):
        press(page, button(page, name))
    expect(button(page, name)).to_have_attribute("aria-busy", "true")
    waiting[0].abort()
    expect(page.locator(".toast")).to_contain_text("can't be reached")
    expect(page.locator("[aria-busy]")).to_have_count(0)
