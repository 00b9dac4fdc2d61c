"""The daily deal, hands sent as links, the rating, and watching and asking the computer."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_screen
from tests.browser.chromium import LAPTOP, SIDEWAYS
from tests.browser.playing import COUNT, YOUR_TURN, button, cards_held, play_turn, press, seat_of, sit_down
from tests.coach.situations import big_cassino_at_stake


def finish(page, server):
    page.wait_for_selector(".hand button")
    state = seat_of(page, server).play_hand()
    expect(page.locator(COUNT)).to_be_visible()
    return state


def link(page, name):
    return page.get_by_role("link", name=name)


@pytest.mark.runs_on("device")
def test_the_daily_deal_has_one_counted_try_and_a_result_that_spoils_nothing(page, server):
    page.clock.install(time="2026-12-26T12:00:00")
    page.goto("/#/daily")
    press(page, button(page, "Play today's deal"))
    page.wait_for_selector(YOUR_TURN)
    expect(button(page, "Hint").or_(button(page, "Undo"))).to_have_count(0)
    table = page.url
    page.goto("/#/daily")
    press(page, button(page, "Carry on"))
    page.wait_for_url(table)
    ours, theirs = finish(page, server)["totals"]
    press(page, button(page, "Compare your result"))
    expect(page.locator(".figures dd").first).to_have_text(
        f"{ours - theirs:+}".replace("-", "−").replace("+0", "0")
    )
    line = page.get_by_label("Share your result").input_value()
    assert re.fullmatch(
        r"Cassino daily deal 2026-12-26: [−+]?\d+ against Sage, the expert\. http\S+#/daily", line
    )
    check_screen(page)
    press(page, link(page, "Calendar"))
    expect(page.locator(".streak")).to_have_text("1 day in a row")
    expect(page.locator(".day:not(.open)")).to_have_count(1)
    check_screen(page)


def test_a_streak_survives_a_change_of_time_zone_but_not_a_missed_day(page):
    def streak(now, zone):
        """After two evenings in Los Angeles, the 20th and 21st."""
        days = {
            f"2026-12-{day}": {"at": f"2026-12-{day + 1}T05:00Z", "zone": 480, "margin": 1}
            for day in (20, 21)
        }
        script = """async ([days, at, zone]) => {
          for (const day of Object.values(days)) day.at = Date.parse(day.at);
          return (await import("/store/days.js")).streak(days, { at: Date.parse(at), zone });
        }"""
        return page.evaluate(script, [days, now, zone])

    page.goto("/")
    sydney, honolulu = -660, 600
    assert streak("2026-12-22T22:00Z", sydney) == 2  # It is the 23rd there: the 22nd never came.
    assert streak("2026-12-23T09:00Z", honolulu) == 2
    assert streak("2026-12-23T09:00Z", 480) == streak("2026-12-23T09:00Z", sydney) == 0


def test_a_hand_opens_from_its_address_in_another_browser_and_can_be_played_there(open_page, server):
    me = server.create(["human", "novice"], hands=1)
    cards = me.state()["hand"]
    me.play_hand()
    page = open_page()
    sit_down(page, me)
    press(page, button(page, "Send this hand"))
    deal = page.get_by_label("Play my deal").input_value()
    check_screen(page)
    page.goto(f"/#/replay/{me.id}")
    page.wait_for_url("**&code=*")

    friend = open_page(LAPTOP)
    friend.goto(page.url)
    expect(friend.locator(".hand [data-card]")).to_have_count(4)
    press(friend, button(friend, "Review"))
    expect(friend.locator(".review-note .verdict")).to_be_visible()
    friend.goto(deal)
    expect(friend.locator("main")).to_contain_text("against Pip")
    check_screen(friend)
    press(friend, button(friend, "Play this deal"))
    friend.wait_for_selector(YOUR_TURN)
    assert cards_held(friend) == cards
    finish(friend, server)
    press(friend, button(friend, "Compare your result"))
    expect(friend.locator(".figures dt")).to_have_text(["You", "Sender", "Sage"])


def test_giving_up_a_rated_game_is_a_loss(page, server):
    def begin():
        page.goto("/#/")
        press(page, button(page, "Play"))
        page.wait_for_selector(YOUR_TURN)
        play_turn(page, me := seat_of(page, server))
        page.wait_for_selector(YOUR_TURN)
        return me

    begin()
    finish(page, server)
    page.goto("/#/games")
    press(page, button(page, "Remove this game").first)
    expect(page.get_by_role("dialog")).to_contain_text("giving it up is a loss")
    press(page, button(page, "Remove"))
    press(page, link(page, "Statistics"))
    assert int(page.locator(".rating").inner_text()) < 900
    expect(page.locator("main")).to_contain_text("Pip (Novice) should give you the most even game.")
    expect(page.locator('[data-topic="awards"] li')).not_to_have_count(0)
    check_screen(page)


def test_head_to_head_counts_games_with_each_person(open_page):
    page = open_page(LAPTOP, locale="zh-CN", dark=True)
    game = {
        "token": "t",
        "seat": 1,
        "levels": [None, None],
        "sides": [[0], [1]],
        "phase": "over",
        "gone": True,
    }
    results = [("Bo", "won"), ("Bo", "lost"), ("Bo", "won"), ("<i>Cy", "lost")]
    games = [
        game | {"id": f"g{n}", "names": [name, "Me"], "result": result}
        for n, (name, result) in enumerate(results)
    ]
    page.add_init_script(f"localStorage['cassino.games.v1'] = {json.dumps(json.dumps(games))}")
    page.goto("/#/statistics")
    expect(page.locator('[data-topic="people"] li')).to_have_text(["你 – Bo2–1", "你 – <i>Cy0–1"])
    check_screen(page)


def test_the_computer_plays_itself_with_open_hands_and_reasons(open_page):
    page = open_page(SIDEWAYS)
    page.goto("/#/watch-computer")
    expect(page.locator(".exhibition-note h2")).to_contain_text("2. Ash")
    press(page, button(page, "Pause"))
    expect(page.locator(".seat-cards.open [data-face]")).to_have_count(4)
    expect(page.locator(".idea, .reasons li").first).to_be_visible()
    check_screen(page)
    press(page, button(page, "To the end"))
    expect(page.locator(".count")).to_be_visible()


def test_a_hint_shows_the_likely_next_moves(page, server):
    sit_down(page, server.seat_at(big_cassino_at_stake().to_json(), ["human", "builder"]))
    press(page, button(page, "Hint"))
    press(page, button(page, "Why?"))
    press(page, button(page, "Show me").first)
    shown = page.get_by_role("dialog", name="Show me")
    press(page, shown.get_by_role("button", name="Next move"))
    expect(shown.locator(".table-message")).to_contain_text("10♦ with 10♠")
    check_screen(page)


def test_a_move_of_a_replay_is_analysed_edited_and_played_on_from(page, server):
    me = server.create(["human", "greedy"], hands=1)
    me.play_hand()
    sit_down(page, me)
    page.goto(f"/#/replay/{me.id}")
    press(page, button(page, "Next move"))
    press(page, button(page, "Analyse"))
    expect(page.locator(".board")).to_contain_text("all that the player had seen")
    check_screen(page)
    page.goto("/#/legal?hand=TD+3S&table=4H+6S")
    press(page, button(page, "What is best here?"))
    expect(page.locator(".assumed")).to_contain_text("Assumed: 2 players. The stock is empty.")
    press(page, page.get_by_text("Change what is assumed"))
    page.get_by_label("Players", exact=True).fill("3")
    press(page, button(page, "Analyse"))
    expect(page.locator(".assumed")).to_contain_text("Assumed: 3 players.")
    press(page, button(page, "Play on from here"))
    page.wait_for_selector(YOUR_TURN)
    assert cards_held(page) == ["3S", "TD"]
