"""Slips of the finger and of the focus: none may show a card, lose work or stop the keys."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PHONE, SIDEWAYS
from tests.browser.playing import (
    COUNT,
    YOUR_TURN,
    action,
    button,
    in_module,
    keep,
    play_turn,
    press,
    seat_of,
    sit_down,
    tap_selection,
)

# Both taps carry their own times, so that a busy machine cannot draw them apart.
_TAP_GAP = 0.2


def double_tap(page, target, between):
    """Two taps or clicks on one spot. `between()` must come true after the first, and stay so."""
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    screen, start = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000 + 1")
    for count in (1, 2):
        at = {"timestamp": start + count * _TAP_GAP}
        if page.viewport_size["width"] == PHONE[0]:
            for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **at})
        else:
            for kind in ("mousePressed", "mouseReleased"):
                screen.send(
                    "Input.dispatchMouseEvent",
                    {"type": kind, "button": "left", "clickCount": count, **spot, **at},
                )
        between()
    page.wait_for_timeout(300)
    between()


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_a_double_tap_on_undo_takes_back_one_turn(open_page, server, size):
    page, me = open_page(size), server.create(["human", "greedy"])
    for _ in range(2):
        me.move(me.wait_for_turn()["moves"][0])
    me.wait_for_turn()
    sit_down(page, me)
    page.wait_for_selector(YOUR_TURN)
    double_tap(page, button(page, "Undo"), lambda: expect(page.locator(".log-lines li")).to_have_count(2))
    assert me.state()["undos"] == 1


def test_a_button_that_appears_under_a_finger_ignores_that_tap(page):
    page.goto("/")
    page.wait_for_selector(".play")
    page.evaluate("""() => {
      window.pressed = 0;
      const next = () => Object.assign(document.createElement("button"), {
        className: "button big", textContent: "Next", onclick() { pressed++; this.replaceWith(next()); },
      });
      document.querySelector("main").replaceChildren(next());
    }""")
    double_tap(page, button(page, "Next"), lambda: page.wait_for_function("() => pressed === 1"))
    press(page, button(page, "Settings"))
    expect(page.get_by_role("dialog")).to_be_visible()


def test_the_cover_outlasts_a_second_enter_and_empties_the_screen_readers_log(open_page, server):
    page = open_page(LAPTOP)
    page.goto("/#/new?mode=local")
    press(page, button(page, "Deal"))
    me = seat_of(page, server)
    press(page, button(page, "I'm Player 1: show my cards"))
    move = me.state()["moves"][0]
    tap_selection(page, move)
    page.keyboard.press("t")
    heard = page.locator("#announcer")
    expect(heard).to_contain_text("Your hand")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    page.locator(action(move)).press("Enter")
    expect(page.get_by_text("Pass the device to Player 2.")).to_be_focused()
    page.keyboard.press("Enter")
    page.clock.resume()
    expect(button(page, "I'm Player 2: show my cards")).to_be_focused()
    expect(page.locator(".hand [data-face]")).to_have_count(0)
    expect(heard).not_to_contain_text("Your hand")
    expect(heard).not_to_contain_text("You can")


def test_the_keys_work_after_the_count_is_shown_again_and_settings_outlast_a_new_language(open_page, server):
    page, me = open_page(LAPTOP), server.create(["human", "greedy"])
    me.play_hand()
    sit_down(page, me)
    expect(page.locator(COUNT)).to_be_visible()
    page.keyboard.press("Escape")
    button(page, "Show the count").press("Enter")
    button(page, "Next hand").press("Enter")
    page.wait_for_selector(YOUR_TURN)
    expect(page.locator(".table")).to_be_focused()
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("1")
    expect(page.locator(".hand button").first).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    play_turn(page, me)

    press(page, button(page, "Menu"))
    press(page, button(page, "Settings"))
    press(page, page.get_by_label("简体中文"))
    expect(page.get_by_role("dialog", name="设置").get_by_label("简体中文")).to_be_focused()


def test_a_failed_shuffle_is_the_first_thing_in_the_count(page, server):
    me = server.create(["human", "greedy"])
    me.play_hand()
    pledge = {"id": me.id, "hand": 0, "commitment": "0" * 64, "randomness": ""}
    page.goto("/#/games")
    keep(page, "pledges", {f"{me.id}/0": pledge})
    sit_down(page, me)
    expect(page.locator(f"{COUNT} .dialog-body > :first-child")).to_contain_text("fails its check")
    expect(page.get_by_text("The shuffle fails its check")).to_be_in_viewport(ratio=1)


def test_a_link_cut_off_in_an_escape_says_so(page):
    page.goto("/#/join/abc/de%E5%A")
    expect(page.locator(".note")).to_contain_text("check that all of it was copied")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_long_names_push_neither_cards_nor_step_buttons_out_of_sight(open_page, server, size):
    me = server.create(["human"] * 4, name="W" * 24, partnerships=False)
    guests = [me.invite_guest(letter * 24) for letter in "MN龘"]
    page = open_page(size)

    def all_in_sight(selector):
        page.wait_for_selector(selector)
        for each in page.locator(selector).all():
            expect(each).to_be_in_viewport(ratio=0.99)

    sit_down(page, me)
    all_in_sight(".spread-cards .card")
    me.play_hand(*guests)
    for path, ready in (f"/replay/{me.id}", ".stepper"), (f"/review/{me.id}/1", ".review"):
        page.goto(f"/#{path}")
        page.wait_for_selector(ready)
        all_in_sight(".spread-cards .card, .seat-cards .card, .stepper button")


def test_a_page_that_is_being_left_cannot_take_the_address_back(page):
    leave = """({ go, replacePath }) => {
      location.hash = "/privacy";
      replacePath("/data?kept");
      go("/games", { replace: true });
      return location.hash;
    }"""
    assert in_module(page, "kit/router.js", leave) == "#/privacy"
