"""Which results go into the rating."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import COUNT, YOUR_TURN, button, in_module, play_turn, press, sit_down
from tests.live import eventually


def results(page):
    return [result["won"] for result in in_module(page, "store/results.js", "(it) => it.ratedResults()")]


@pytest.mark.parametrize(
    ("aid", "yes", "given_up"), [("Hint", "Take a hint", True), ("Undo", "Take it back", False)]
)
def test_the_table_warns_that_help_stops_a_game_counting_unless_it_is_given_up(
    page, server, aid, yes, given_up
):
    me = server.create(["human", "novice"], target=16)
    sit_down(page, me)
    play_turn(page, me)
    page.wait_for_selector(YOUR_TURN)
    press(page, button(page, aid))
    expect(page.get_by_role("dialog")).to_contain_text("stops counting for your rating")
    assert not me.state()["aided"]
    press(page, button(page, yes))
    eventually(lambda: page.wait_for_timeout(20) or me.state()["aided"])
    if given_up:
        me.post("/resign")
    else:
        page.goto("/#/games")
        while me.play_hand()["phase"] != "over":
            me.post("/ready")
        page.goto(f"/#/table/{me.id}")
    page.wait_for_selector(COUNT)
    assert results(page) == [False] * given_up
