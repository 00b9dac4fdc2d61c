"""Slow games, the clock, resigning, watchers and set phrases."""

import re

from playwright.sync_api import expect

from tests.browser.checks import check_screen
from tests.browser.chromium import LAPTOP
from tests.browser.playing import COUNT, YOUR_TURN, button, play_turn, press, seat_of, sit_down


def two(server, **fields):
    ann = server.create(["human", "human"], name="Ann", **fields)
    return ann, ann.invite_guest("Bo")


def from_menu(page, label):
    press(page, button(page, "Menu"))
    press(page, page.get_by_role("dialog").get_by_role("button", name=label))


def test_an_invitation_says_that_the_game_is_slow_and_the_first_page_marks_your_turn(open_page, server):
    host, guest = open_page(), open_page()
    host.clock.install()
    host.goto("/#/new?mode=friends")
    host.get_by_label("Slow").check()
    host.get_by_role("group", name="Days a move").get_by_label("3").check()
    check_screen(host)
    press(host, button(host, "Open the table"))
    guest.goto(host.get_by_label("Invitation link").input_value())
    expect(guest.locator(".rules-summary")).to_contain_text("A slow game: move when you can. After 3 days")
    guest.get_by_label("Your name").fill("Bo")
    press(guest, button(guest, "Take a seat"))
    host.wait_for_selector(YOUR_TURN)
    play_turn(host, seat_of(host, server))
    host.goto("/#/")
    expect(host.locator(".game-link")).to_contain_text("Against Bo")
    expect(host.locator(".badge.yours")).to_have_count(0)

    guest.wait_for_selector(YOUR_TURN)
    play_turn(guest, seat_of(guest, server))
    host.clock.fast_forward(11_000)
    expect(host.locator(".badge.yours")).to_have_text("Your turn")
    check_screen(host)


def test_a_rematch_is_offered_on_the_first_page_and_is_checked_after_going_back(open_page, server):
    first, second = open_page(), open_page()
    ann, bo = two(server, hands=1)
    ann.play_hand(bo)
    for page, player in ((first, ann), (second, bo)):
        sit_down(page, player)
        expect(page.locator(COUNT)).to_be_visible()
    press(second, second.get_by_role("link", name="Home"))
    press(first, button(first, "Rematch"))
    expect(first.locator("main")).to_contain_text("Waiting for the others to accept")
    expect(button(first, "Start the game")).to_have_count(0)
    first.go_back()
    press(first, button(first, "Join the rematch"))
    expect(first.locator("main")).to_contain_text("Waiting for the others to accept")
    second.reload()
    press(second, second.locator(".game-link", has_text="Rematch?"))
    press(second, button(second, "Join the rematch"))
    first.wait_for_selector(YOUR_TURN)
    second.wait_for_url(lambda url: bo.id not in url)
    seat_of(first, server).play_hand(seat_of(second, server))
    for page in (first, second):
        expect(page.locator(".shuffle")).to_have_attribute("data-verdict", "mixed")


def test_the_clock_counts_down_by_the_servers_time_and_then_the_computer_moves(page, server):
    page.clock.install(time="2020-01-01")
    page.goto("/#/games")
    ann, _ = two(server, clock=6)
    sit_down(page, ann)
    expect(page.get_by_role("timer")).to_have_text(re.compile("0:0[1-6]"))
    expect(page.locator(".toast")).to_contain_text("Your time ran out")
    expect(page.locator(".log-lines li").last).to_contain_text("Time ran out. The computer, for you,")
    assert ann.state()["timed_out"][0] == 0
    check_screen(page)


def test_resigning_ends_the_game_for_both_and_partners_must_agree(open_page, server):
    page, other = open_page(), open_page()
    ann, bo = two(server)
    sit_down(page, ann)
    sit_down(other, bo)
    from_menu(page, "Resign")
    press(page, page.get_by_role("dialog", name="Are you sure?").get_by_role("button", name="Resign"))
    expect(other.locator(COUNT)).to_contain_text("You won the game!")
    expect(other.locator(COUNT)).to_contain_text("Ann resigned")
    check_screen(other)

    ann = server.create(["human", "greedy", "human", "greedy"], name="Ann")
    cy = ann.invite_guest("Cy")
    sit_down(page, ann)
    cy.post("/resign")
    expect(page.locator(".banner")).to_contain_text("Cy asks to resign.")
    check_screen(page)
    press(page, button(page, "Play on"))
    expect(page.locator(".banner")).to_have_count(0)
    assert (cy.state()["phase"], cy.state()["seats"][2]["resigning"]) == ("playing", False)


def test_a_watcher_sees_play_but_no_hand_until_the_link_is_withdrawn(open_page, server):
    page, watcher = open_page(), open_page(LAPTOP, allow=("401",))
    ann, bo = two(server, hands=1, clock=180)
    sit_down(page, ann)
    from_menu(page, "Invite watchers")
    watcher.goto(page.locator(".share-box input").input_value())
    expect(page.locator(".table-notes")).to_have_text("Someone is watching.")
    ann.move(ann.state()["moves"][0])
    expect(watcher.locator(".log-lines li")).to_have_count(1)
    expect(watcher.locator(".table-message")).to_have_text(watcher.locator(".log-lines li").inner_text())
    expect(watcher.get_by_role("timer")).to_have_text(re.compile("^(3:00|2:..)$"))
    bo.post("/say", {"phrase": "oops"})
    expect(watcher.locator(".toast")).to_have_text("Bo: Oops!")
    expect(watcher.locator(".hand .card")).to_have_count(4)
    expect(watcher.locator(".hand [data-face], .seat-cards [data-face]")).to_have_count(0)
    check_screen(watcher)
    press(page, button(page, "Withdraw all watching links"))
    expect(watcher.locator("main")).to_contain_text("has been withdrawn")
    assert bo.state()["watch_link"] is False


def test_a_phrase_is_heard_unless_it_is_muted(open_page, server):
    page, other = open_page(), open_page(locale="zh-CN", settings={"phrases": False})
    ann, bo = two(server)
    sit_down(page, ann)
    sit_down(other, bo)
    bo.post("/say", {"phrase": "hello"})
    expect(page.locator(".toast")).to_have_text("Bo: Hello!")
    from_menu(page, "Say something")
    check_screen(page)
    press(page, button(page, "Well played!"))
    expect(page.locator(".toast")).to_have_text("You: Well played!")
    play_turn(page, ann)
    other.wait_for_selector(YOUR_TURN)
    expect(other.locator(".toast")).not_to_contain_text(["打得好"])
