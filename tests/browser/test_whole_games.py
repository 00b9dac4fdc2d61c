"""Whole hands and games, from the first page, by taps and by keys."""

import re

import pytest
from playwright.sync_api import expect

from cassino.core.game.record import Record
from tests.browser.checks import check_layout, check_screen
from tests.browser.chromium import LAPTOP
from tests.browser.playing import (
    COUNT,
    YOUR_TURN,
    action,
    button,
    cards_held,
    pieces_of,
    play_hand,
    play_turn,
    press,
    saved_games,
    seat_of,
)
from tests.live import Player, eventually


def start_game(page, players=2, hands=None):
    page.goto("/#/new")
    page.get_by_label(str(players), exact=True).check()
    for picker in page.locator(".level-picker").all():
        picker.get_by_role("radio").first.check()
    if hands:
        page.locator(".length [type=radio]").last.check()
        page.locator(".length [type=number]").fill(str(hands))
    press(page, "form > button")


def shown_scores(page, row):
    return [int(text) for text in page.locator(f"{COUNT} tfoot tr").nth(row).locator("td").all_inner_texts()]


@pytest.mark.as_shipped
def test_a_whole_game_to_21_on_a_phone(page, server):
    page.goto("/")
    press(page, button(page, "Play"))
    me = seat_of(page, server)
    while True:
        play_hand(page, me)
        state = me.state()
        assert shown_scores(page, 0) == [score["total"] for score in state["result"]["scores"]]
        assert shown_scores(page, 1) == state["totals"]
        expect(page.locator(".shuffle")).to_have_attribute("data-verdict", "mixed")
        if state["phase"] == "over":
            break
        press(page, button(page, "Next hand"))
        expect(page.locator(COUNT)).to_have_count(0)

    won = state["winners"] == [0]
    assert max(state["totals"]) >= 21
    expect(page.locator(".verdict")).to_have_text("You won the game!" if won else "Miso won the game!")
    check_screen(page)
    with page.expect_download() as saved:
        press(page, button(page, "Record"))
    record = Record.read(saved.value.path())
    record.verify()
    assert list(record.totals) == state["totals"]

    press(page, button(page, "Rematch"))
    page.wait_for_url(lambda url: me.id not in url)
    page.wait_for_selector(YOUR_TURN)
    expect(page.locator(".scoreboard [data-side] dd")).to_have_text(["0", "0"])

    page.goto("/#/games")
    results = page.get_by_role("row", name="Regular").get_by_role("cell")
    expect(results).to_have_text(["1", "0", "0"] if won else ["0", "1", "0"])
    expect(page.locator('a[href^="#/table/"]')).to_have_count(2)
    expect(page.locator(f'a[href="#/table/{me.id}"] .badge')).to_have_text("Won" if won else "Lost")
    check_screen(page)


@pytest.mark.runs_on("device")
def test_a_partnership_hand_and_its_replay(open_page, server):
    page = open_page(LAPTOP, dark=True, allow=("404",))
    start_game(page, players=4, hands=1)
    me = seat_of(page, server)
    expect(page.locator('[data-seat="2"]')).to_contain_text("Partner")
    assert len(play_hand(page, me)) == 12
    expect(page.locator(f"{COUNT} thead th")).to_have_text(["You and Dot", "Pip and Bo"])
    assert shown_scores(page, 0) == me.state()["totals"]
    expect(page.locator(".log-lines li")).to_have_count(48)
    check_screen(page)

    # The replay comes from the browser's own copy, and so outlives the table.
    eventually(lambda: saved_games(page)[0]["recorded"])
    page.route("**/api/tables/**", lambda route: route.fulfill(status=404, json={"code": "no_table"}))
    page.get_by_role("link", name="Replay").click()
    page.wait_for_selector(".stepper")
    positions = me.get("/hands/0").json()["positions"]
    for step in range(3):
        expect(page.locator(".log-lines li")).to_have_count(step)
        for seat in (1, 2, 3):
            cards = page.locator(f'[data-seat="{seat}"] [data-face]')
            assert (
                cards.evaluate_all("all => all.map(it => it.dataset.face)") == positions[step]["hands"][seat]
            )
        page.keyboard.press("ArrowRight")
    check_screen(page)
    press(page, button(page, "To the end"))
    expect(page.locator(".scoreboard [data-side] dd")).to_have_text([str(n) for n in me.state()["totals"]])


def tab_to(page, selector):
    for _ in range(60):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reached {selector}")


def key_move(page, text):
    for selector in [*pieces_of(text), action(text)]:
        page.wait_for_selector(f'[data-asking="false"] {selector}')
        tab_to(page, selector)
        page.keyboard.press("Enter")


def test_a_hand_by_keyboard_alone(open_page, server):
    page = open_page(LAPTOP)
    page.goto("/")
    page.wait_for_selector(".play")
    tab_to(page, ".play")
    page.keyboard.press("Enter")
    me = seat_of(page, server)
    assert len(play_hand(page, me, key_move, 24)) == 24
    expect(button(page, "Next hand")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(COUNT)).to_have_count(0)
    page.wait_for_selector(YOUR_TURN)
    page.keyboard.press("1")
    expect(page.locator(".hand button").first).to_have_attribute("aria-pressed", "true")


def test_a_hand_in_chinese(open_page, server):
    page = open_page(locale="zh-CN")
    start_game(page, players=3)
    me = seat_of(page, server)
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator(".table-message")).to_contain_text("轮到你了")
    check_screen(page)
    assert len(play_hand(page, me)) == 16
    expect(page.locator(COUNT)).to_contain_text("牌数最多")
    labels = page.locator("[aria-label]").evaluate_all("all => all.map(it => it.ariaLabel)")
    assert re.findall(r"[a-z]{2,}", " ".join([page.locator("main").text_content(), *labels])) == []
    check_layout(page)


@pytest.mark.runs_on("server", "device")
def test_a_reload_in_mid_hand_loses_nothing(page, server):
    start_game(page)
    me = seat_of(page, server)
    for _ in range(3):
        page.wait_for_selector(YOUR_TURN)
        play_turn(page, me)

    def on_show():
        page.wait_for_selector(YOUR_TURN)
        cards = page.locator("[data-face]").evaluate_all("all => all.map(it => it.dataset.face).sort()")
        return cards, page.locator(".table-foot").inner_text(), page.locator(".log").text_content()

    before = on_show()
    page.reload()
    assert on_show() == before
    page.goto("/")
    expect(page.locator("#last-setup")).to_contain_text("Novice")
    press(page, ".game-link")
    assert on_show() == before
    play_turn(page, me)


@pytest.mark.runs_on("device")
def test_pass_and_play_covers_each_hand_between_turns(page, server):
    page.goto("/#/new?mode=local")
    page.get_by_label("3", exact=True).check()
    page.get_by_role("textbox", name="Player 1").fill("Ann")
    page.get_by_role("group", name="Player 2").get_by_label("Computer").check()
    page.get_by_role("textbox", name="Player 3").fill("Cy")
    check_screen(page)
    press(page, button(page, "Deal"))
    table = seat_of(page, server)
    ann, cy = (Player(server, table.id, seat, table.tokens[seat]) for seat in (0, 2))
    for name, player in (("Ann", ann), ("Cy", cy), ("Ann", ann)):
        expect(page.get_by_text(f"Pass the device to {name}.")).to_be_visible()
        expect(page.locator(".hand [data-face]")).to_have_count(0)
        press(page, button(page, f"I'm {name}: show my cards"))
        page.wait_for_selector(YOUR_TURN)
        held = cards_held(page)
        assert held == player.state()["hand"]
        play_turn(page, player)
    page.reload()
    expect(page.get_by_text("Pass the device to Cy.")).to_be_visible()
    expect(page.locator(".hand [data-face]")).to_have_count(0)
    check_screen(page)
    ann.play_hand(cy)
    press(page, button(page, "Next hand"))
    expect(page.get_by_text("Pass the device to Cy.")).to_be_visible()
