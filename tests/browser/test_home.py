"""The first page, the places, finding one's own rules, and setting a table."""

import itertools

import pytest
from playwright.sync_api import expect

from cassino import Rules
from cassino.core.rules.presets import PRESETS
from tests.browser.checks import check_layout
from tests.browser.chromium import SMALL_PHONE
from tests.browser.playing import YOUR_TURN, button, keep, press, seat_of


def link(page, name):
    return page.get_by_role("link", name=name)


def test_games_that_wait_play_friends_and_the_daily_deal_need_no_scrolling(open_page, server):
    page = open_page(SMALL_PHONE)
    games = {}
    for _ in range(4):
        me = server.create(["human", "human"], pace="slow")
        me.invite_guest("Wolfgang Maximilian")
        games[me.id] = {"id": me.id, "token": me.token, "seat": 0, "online": True}
    page.goto("/#/place/you")
    page.wait_for_selector("h1")
    keep(page, "games", games)
    page.goto("/")
    expect(page.locator(".game-link").first).to_contain_text("Wolfgang")
    foot = page.locator(".places").bounding_box()["y"]
    ways = [button(page, "Play"), link(page, "Play with friends"), link(page, "Daily deal")]
    boxes = [way.bounding_box() for way in (page.locator(".game-link").first, *ways)]
    assert [box["y"] for box in boxes] == sorted(box["y"] for box in boxes)
    assert boxes[-1]["y"] + boxes[-1]["height"] <= foot
    check_layout(page)


def test_every_listed_screen_is_two_taps_away_and_shows_its_place(page):
    page.goto("/")
    page.wait_for_selector(".places a")
    listed = page.evaluate("import('/screens/routes.js').then((it) => it.routes.filter(({ nav }) => nav))")
    found = []
    for place in page.locator(".places a").all():
        place.click()
        expect(place).to_have_attribute("aria-current", "true")
        expect(page.locator("main:not([aria-busy]) h1")).to_have_text(
            place.inner_text().replace("Play", "Cassino")
        )
        found += page.locator("main a.tile").evaluate_all("all => all.map((it) => it.hash.slice(1))")
    assert {route["path"] for route in listed if "when" not in route["nav"]} <= set(found)
    page.goto("/#/score")
    expect(page.locator(".places [aria-current]")).to_have_text("Real table")


def test_a_page_that_waits_for_its_answer_says_that_it_is_loading(page):
    held = []
    page.route("**/api/rules", lambda route: held.append(route))
    with page.expect_request("**/api/rules"):
        page.goto("/#/new")
    shown = page.locator("main[aria-busy]:empty").evaluate("it => getComputedStyle(it, '::after').content")
    assert shown == '"Loading…"'
    held[0].continue_()
    expect(page.locator("main:not([aria-busy]) form")).to_be_visible()


@pytest.mark.parametrize(
    ("locale", "taps", "preset", "changes"),
    [("es-US", 1, "dominican", {}), ("da-DK", 2, "danish", {"high_cards": "either"})],
)
def test_the_browsers_own_country_comes_first_and_the_answer_is_kept(
    open_page, server, locale, taps, preset, changes
):
    page = open_page(locale=locale, settings={"language": "en"})
    page.goto("/")
    press(page, link(page, "Which Cassino do you play?"))
    for _ in range(taps):
        first = page.locator(".options > :first-child").element_handle()
        press(page, ".options > :first-child")
        first.wait_for_element_state("hidden")
    expect(page.get_by_text("Your Cassino")).to_be_visible()
    page.goto("/")
    expect(button(page, "Play")).to_be_visible()
    expect(link(page, "Which Cassino do you play?")).to_have_count(0)
    press(page, button(page, "Play"))
    rules = seat_of(page, server).state()["rules"]
    assert (rules["preset"], rules["changes"]) == (preset, changes)


def test_any_four_answers_give_rules_that_fit_them(page):
    page.goto("/#/which?answers=cassinos,no,free")
    press(page, button(page, "Yes, a sweep scores."))
    expect(page.locator("h1")).to_have_text("Finnish")
    questions = page.evaluate("import('/screens/which/questions.js').then((it) => it.QUESTIONS)")
    every = [list(answers) for answers in itertools.product(*(each.values() for each in questions.values()))]
    script = """async (every) => {
      const { nearestRules } = await import("/screens/which/questions.js");
      const book = await (await fetch("/api/rules")).json();
      return every.map((answers) => nearestRules(book, answers, []));
    }"""
    found = page.evaluate(script, every)
    for answers, choice in zip(every, found, strict=True):
        switches = Rules.preset(choice["preset"], **choice["switches"]).switches()
        assert all(switches[name] in values for answer in answers for name, values in answer.items())
    unchanged = {choice["preset"] for choice in found if not choice["switches"]}
    assert unchanged >= {"strict", "casual", "classic", "royal", "finnish", "swedish", "dominican"}
    page.goto("/#/new")
    listed = page.locator(".rules-picker option")
    expect(listed).to_have_count(len(PRESETS))


def test_six_sit_down_each_with_a_name_a_face_and_a_colour(page):
    page.goto("/#/new")
    page.get_by_label("6", exact=True).check()
    press(page, button(page, "Deal"))
    page.wait_for_selector(YOUR_TURN)
    names = page.locator(".other-seats .seat-name")
    expect(names).to_have_text(["Miso", "Tofu", "Nori", "Yuzu", "Udon"])
    assert names.evaluate_all("all => all.every((it) => it.scrollWidth <= it.clientWidth)")
    looks = page.locator(".seat").evaluate_all(
        "all => all.map((it) => [it.querySelector('svg').innerHTML, getComputedStyle(it).backgroundColor])"
    )
    assert [len(set(each)) for each in zip(*looks, strict=True)] == [6, 6]
    expect(page.locator(".other-seats .seat-total")).to_have_text(["0"] * 5)
    check_layout(page)


def test_friends_may_share_the_hosts_device_but_one_seat_stays_open(page, server):
    page.goto("/#/new?mode=friends")
    page.get_by_label("3", exact=True).check()
    second, third = (page.get_by_role("group", name=f"Player {number}") for number in (2, 3))
    second.get_by_label("This device").check()
    second.get_by_role("textbox").fill("Bea")
    expect(third.get_by_label("This device")).to_be_disabled()
    press(page, button(page, "Open the table"))
    seats = seat_of(page, server).state()["seats"]
    assert [(seat["kind"], seat["local"]) for seat in seats] == [("human", True)] * 2 + [("open", False)]
    assert seats[1]["name"] == "Bea"
