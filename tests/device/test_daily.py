"""The daily deal, around midnight and in the lists."""

from playwright.sync_api import expect

from tests.browser.playing import button, in_module, keep
from tests.device.data import game

DAY = "2026-12-26"


def keep_try(page, **fields):
    keep(page, "daily", {DAY: {"id": "try", "at": 0, "zone": 0}})
    deals = {name: game(name, practice=True, deal={"date": DAY}, **fields) for name in ("try", "again")}
    keep(page, "games", deals)


def test_comparing_after_midnight_shows_that_result_and_spares_the_new_day(engineless):
    page = engineless()
    page.clock.set_fixed_time(f"{DAY}T23:59:00")
    keep_try(page)
    page.goto("./#/daily")
    compare = button(page, "Compare your result")
    compare.wait_for()
    page.clock.set_fixed_time("2026-12-27T00:01:00")
    compare.click()
    page.wait_for_url("**/compare/try")
    assert list(in_module(page, "store/days.js", "(it) => it.dailies()")) == [DAY]


def test_removing_the_days_unfinished_try_says_what_it_costs(engineless):
    page = engineless()
    page.clock.set_fixed_time(f"{DAY}T12:00:00")
    keep_try(page, phase="playing", result=None, hands=0)
    page.goto("./#/games")
    for name, says in ("try", "your streak ends"), ("again", "won't be able to return"):
        page.locator(f'li:has([href="#/table/{name}"]) button').click()
        expect(page.locator("dialog")).to_contain_text(says)
        page.keyboard.press("Escape")


def test_only_the_counted_try_is_among_the_hands_to_practise_from(engineless):
    page = engineless()
    keep_try(page)
    page.goto("./#/practise")
    expect(page.locator('a[href^="#/review/"]')).to_have_attribute("href", "#/review/try/1")
