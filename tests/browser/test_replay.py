from playwright.sync_api import expect

from tests.browser.playing import in_module
from tests.core.samples import played_game


def test_a_replay_fetches_the_hand_that_is_picked(open_page):
    page = open_page(allow=["404"])  # There is no hand 9.
    record = str(played_game(hands=3).record())
    page.goto("/#/privacy")
    expect(page.get_by_text("A game is deleted 365 days after its last change.")).to_be_visible()
    in_module(page, "parts/records/record-source.js", "(it, text) => it.openedRecord.set(text)", record)
    page.goto("/#/replay/file?hand=9")
    picker = page.get_by_role("combobox")
    expect(picker).to_have_value("0")
    with page.expect_response("**/api/replay") as asked:
        picker.select_option("2")
    assert ["positions" in hand for hand in asked.value.json()["hands"]] == [False, False, True]
    page.wait_for_url("**hand=3**")
    page.get_by_role("button", name="Count").click()
    expect(page.get_by_role("dialog")).to_contain_text("Hand 3")
