import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.playing import YOUR_TURN, button, press, saved_games, seat_of

# As the page of a37b83a left it.
SAVED = json.loads(Path(__file__).with_name("storage-format-1.json").read_text(encoding="utf-8"))


@pytest.mark.runs_on("server", "device")
def test_all_that_the_first_release_stored_in_a_browser_opens(open_page, server):
    page = open_page(allow=("404",))  # Its tables are gone.
    page.goto("/#/rules")
    page.evaluate("saved => Object.assign(localStorage, saved)", SAVED)
    unfinished, finished = json.loads(SAVED["cassino.games.v1"])
    page.goto("/#/games")
    page.reload()
    press(page, f'a[href="#/table/{finished["id"]}"]')
    press(page, f'a[href="#/replay/{finished["id"]}"]')
    press(page, button(page, "To the end"))
    expect(page.locator(".scoreboard [data-side] dd")).to_have_text([*map(str, finished["totals"])])
    for path, selector in [
        ("/statistics", '[data-topic="points"]'),
        ("/puzzles", ".puzzles-done:has-text('1 puzzle done')"),
        ("/house-rules", ".saved-rules:has-text('Dad')"),
    ]:
        page.goto(f"/#{path}")
        expect(page.locator(selector)).to_be_visible()
    page.goto("/#/score")
    expect(page.locator("main input[inputmode]").first).to_have_value("30")

    page.goto("/#/")
    press(page, button(page, "Play"))
    page.wait_for_selector(YOUR_TURN)
    state = seat_of(page, server).state()
    assert (state["rules"]["preset"], state["rules"]["changes"], state["hands"]) == (
        "classic",
        {"sweeps": "every"},
        1,
    )
    assert unfinished["token"] in {game["token"] for game in saved_games(page)}
