"""Several people at one device, alone or with others elsewhere."""

from playwright.sync_api import expect

from tests.browser.checks import check_screen
from tests.browser.playing import (
    COUNT,
    YOUR_TURN,
    action,
    button,
    cards_held,
    keep,
    play_turn,
    press,
    seat_of,
    tap_selection,
)
from tests.live import Player


def sit_together(page, server, seats, names):
    made = server.create(seats, names=names)
    keep(page, "games", {made.id: {"id": made.id, "token": made.token, "tokens": made.tokens}})
    page.goto(f"/#/table/{made.id}")
    return [token and Player(server, made.id, seat, token) for seat, token in enumerate(made.tokens)]


def take_device(page, name):
    press(page, button(page, f"I'm {name}: show my cards"))
    page.wait_for_selector(YOUR_TURN)


def test_a_hand_is_covered_before_the_computer_between_two_people_moves(open_page, server):
    page = open_page(motion=True)
    ann, *_ = sit_together(page, server, ["human", "greedy", "local"], ["Ann", "", "Cy"])
    take_device(page, "Ann")
    tap_selection(page, move := ann.state()["moves"][-1])
    press(page, action(move))
    page.wait_for_selector(".held-up", state="attached")
    assert page.locator(".hand [data-face]").count() == 0


def test_the_cover_follows_moves_made_elsewhere_and_the_person_that_it_asks_for_resigns(page, server):
    ann, _ = sit_together(page, server, ["human", "local"], ["Ann", "Bo"])
    expect(page.get_by_text("Pass the device to Ann.")).to_be_visible()
    ann.move(ann.state()["moves"][0])
    expect(page.get_by_text("Pass the device to Bo.")).to_be_visible()
    press(page, button(page, "Menu"))
    press(page, button(page, "Resign"))
    expect(page.get_by_role("dialog")).to_contain_text("as a loss for Bo.")
    press(page, button(page, "Resign for Bo"))
    expect(page.locator(COUNT)).to_contain_text("Ann won the game!")
    page.goto("/#/games")
    expect(page.locator(".game-link .badge")).to_have_text("Ann won")


def test_everyone_keeps_their_colour_as_the_device_goes_round(page, server):
    ann, *_ = sit_together(page, server, ["human", "local", "local"], ["Ann", "Bo", "Cy"])
    ann.move(ann.state()["moves"][0])
    take_device(page, "Bo")
    for seat in "012":
        expect(page.locator(f'.seat[data-seat="{seat}"]')).to_have_attribute("data-colour", seat)


def test_two_guests_on_one_phone_play_with_someone_elsewhere(page, server):
    ann = server.create(["human"] * 3, name="Ann")
    page.goto(f"/#/join/{ann.id}/{ann.invite}")
    page.get_by_label("Your name").fill("Bo")
    page.get_by_label("Someone else plays on this device too").check()
    page.get_by_label("Their name").fill("Cy")
    check_screen(page)
    press(page, button(page, "Take a seat"))
    tokens = seat_of(page, server).tokens
    expect(page.locator(".hand .card")).to_have_count(4)
    ann.move(ann.state()["moves"][0])
    for seat, name in ((1, "Bo"), (2, "Cy")):
        expect(page.locator(".hand [data-face]")).to_have_count(0)
        take_device(page, name)
        player = Player(server, ann.id, seat, tokens[seat])
        assert cards_held(page) == player.state()["hand"]
        play_turn(page, player)
    expect(page.locator(".hand [data-face]")).to_have_count(0)
    assert ann.state()["turn"] == 0
