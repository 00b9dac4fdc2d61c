"""Several people, by link and through lost connections."""

from playwright.sync_api import expect

from tests.browser.checks import check_layout, check_screen
from tests.browser.chromium import LAPTOP
from tests.browser.playing import (
    COUNT,
    YOUR_TURN,
    button,
    cards_held,
    play_turn,
    press,
    seat_of,
    sit_down,
    tap_selection,
)
from tests.live import LiveServer

MARKUP = "<img src=x>$&&lt;<svg onload=alert(1)>"
MARKUP_IN_A_SENTENCE = "<img src=x>$&&lt;<…"
AS_ON_PLAIN_HTTP = (
    "delete Navigator.prototype.clipboard; delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID"
)
NETWORK = ("net::", "WebSocket")


def open_table(page, name, players=2):
    """Gives the invitation's link."""
    page.goto("/#/new?mode=friends")
    page.get_by_label(str(players), exact=True).check()
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Fixed hands").check()
    page.get_by_label("Hands", exact=True).fill("1")
    press(page, button(page, "Open the table"))
    expect(page.locator(".qr path[d]")).to_be_visible()
    return page.get_by_label("Invitation link").input_value()


def accept(page, link, name):
    page.goto(link)
    expect(page.locator(".rules-summary")).to_contain_text("Strict · 2 players · One hand")
    page.get_by_label("Your name").fill(name)
    press(page, button(page, "Take a seat"))


def test_two_people_play_from_a_link_and_a_name_full_of_markup_stays_text(open_page, server):
    host, guest = open_page(), open_page(LAPTOP)
    host.add_init_script(AS_ON_PLAIN_HTTP)
    link = open_table(host, MARKUP)
    press(host, button(host, "Copy"))
    expect(host.locator(".toast")).to_have_text("Copied.")
    guest.goto(f"{link}).")
    expect(guest.locator("main")).to_contain_text(f"At the table: {MARKUP}.")
    check_screen(guest)
    accept(guest, link, "Bo")
    first, second = seat_of(host, server), seat_of(guest, server)
    for page, player in ((host, first), (guest, second)):
        page.wait_for_selector(YOUR_TURN)
        play_turn(page, player)
    expect(guest.locator('[data-seat="0"] .seat-name')).to_have_text(MARKUP)
    expect(guest.locator(".log-lines li").last).to_contain_text(MARKUP_IN_A_SENTENCE)
    expect(button(host, "Undo")).to_be_hidden()
    expect(button(guest, "Hint")).to_be_hidden()

    first.play_hand(second)
    for page in (host, guest):
        expect(page.locator(".shuffle")).to_have_attribute("data-verdict", "mixed")
    expect(guest.locator(f"{COUNT} thead th")).to_have_text(["You", MARKUP_IN_A_SENTENCE])
    expect(guest.locator("img[src=x]")).to_have_count(0)

    press(host, button(host, "Rematch"))
    expect(host.locator("main")).to_contain_text("Waiting for the others to accept the rematch.")
    press(guest, button(guest, "Join the rematch"))
    host.wait_for_selector(YOUR_TURN)
    expect(guest.locator(".hand button")).to_have_count(4)
    guest.goto("/#/games")
    expect(guest.locator(".game-link").last).to_contain_text(f"Against {MARKUP_IN_A_SENTENCE}")


def test_the_host_chooses_a_partner_and_seats_computers(open_page, server):
    host, guest = open_page(), open_page(locale="zh-CN")
    link = open_table(host, "Ann", players=4)
    guest.goto(link)
    expect(guest.locator(".rules-summary")).to_contain_text("二对二")
    guest.get_by_label("你的名字").fill("小明")
    press(guest, button(guest, "入座"))
    expect(host.locator("main")).to_contain_text("Waiting for 2 more players.")
    check_screen(host)
    press(host, button(host, "Make partner"))
    expect(guest.locator(".room-seat").first).to_contain_text("你的搭档")
    press(host, host.get_by_label("Allow hints for everyone"))
    expect(guest.locator(".rules-summary")).to_contain_text("本桌允许所有人使用提示")
    for left in (1, 0):
        press(host, button(host, "Add computer").first)
        expect(button(host, "Add computer")).to_have_count(left)
    press(host, button(host, "Start the game"))
    expect(host.locator(".seat.top")).to_contain_text("小明")
    expect(guest.locator(".seat.top")).to_contain_text("Ann")
    expect(button(guest, "提示")).to_be_visible()

    latecomer = open_page()
    latecomer.goto(link)
    expect(latecomer.locator("main")).to_contain_text("This table is full.")


def test_a_seat_moves_to_another_device(open_page, server):
    old, new = open_page(allow=("401",)), open_page(LAPTOP)
    me = server.create(["human", "greedy"])
    cards = me.state()["hand"]
    sit_down(old, me)
    press(old, button(old, "Menu"))
    check_screen(old)
    press(old, button(old, "Move to another device"))
    new.goto(old.locator(".share-box input").input_value())
    press(new, button(new, "Play here"))
    new.wait_for_selector(YOUR_TURN)
    assert cards_held(new) == cards
    expect(old.locator("main")).to_contain_text("Your seat has moved to another device")
    play_turn(new, seat_of(new, server))


def test_long_names_leave_the_cards_clear(page, server):
    me = server.create(["human"] * 4, partnerships=False)
    guests = [me.invite_guest(letter * 40) for letter in "W王M"]
    for player in (me, guests[0]):
        player.move(player.state()["moves"][0])
    sit_down(page, me)
    expect(page.locator(".table-message")).to_contain_text("王" * 9 + "… to play")
    spread, message = (page.locator(part).bounding_box() for part in (".table-spread", ".table-message"))
    assert message["y"] >= spread["y"] + spread["height"] - 1
    check_layout(page)


def test_a_move_whose_answer_is_lost_is_made_once(open_page, server):
    page = open_page(allow=NETWORK)
    me = server.create(["human", "human"])
    me.invite_guest()
    page.route_web_socket("**/events", lambda _socket: None)  # which would bring the news first
    sit_down(page, me)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/moves", lose_the_answer, times=1)
    with page.expect_response("**/moves") as resent:
        made = play_turn(page, me)
    assert resent.value.status == 200
    assert [play["move"] for play in me.state()["history"]] == [made]


def test_a_socket_that_dies_in_silence_is_replaced(page, server):
    sockets = []

    def relay(socket):
        sockets.append(socket)
        upstream = socket.connect_to_server()
        upstream.on_message(lambda message: socket in sockets and socket.send(message))

    page.clock.install()
    page.route_web_socket("**/events", relay)
    me = server.create(["human", "human"])
    me.invite_guest()
    sit_down(page, me)
    while not sockets:
        page.wait_for_timeout(20)
    sockets.clear()
    me.move(me.state()["moves"][0])
    for _ in range(3):
        page.clock.fast_forward(16_000)
    expect(page.locator(".log-lines li")).to_have_count(1)
    expect(page.locator(".banner")).to_have_count(0)
    assert sockets


def test_play_goes_on_where_sockets_are_blocked(page, server):
    page.route_web_socket("**/events", lambda socket: socket.close(code=1011))
    me = server.create(["human", "greedy"])
    sit_down(page, me)
    play_turn(page, me)
    expect(page.locator(".log-lines li")).to_have_count(2)


def test_the_page_catches_up_after_a_restart_and_the_computer_stands_in(open_page, tmp_path):
    with LiveServer(tmp_path, args=["--limit", "away_seconds=1", "--limit", "stand_in_seconds=1"]) as server:
        host, guest = (open_page(url=server.url, allow=NETWORK) for _ in range(2))
        ann = server.create(["human", "human"], name="Ann")
        bo = ann.invite_guest("Bo")
        sit_down(host, ann)
        move = ann.state()["moves"][0]
        tap_selection(host, move)
        cards = host.locator(".spread-cards").bounding_box()
        server.kill()
        expect(host.locator(".banner")).to_have_text("Connection lost. Reconnecting…")
        assert host.locator(".spread-cards").bounding_box() == cards
        server.start()
        ann.move(move)
        expect(host.locator(".log-lines li")).to_have_count(1)

        expect(host.locator('[data-seat="1"]')).to_contain_text("Away")
        expect(host.locator(".banner")).to_contain_text("Bo has been away for a while.")
        check_layout(host)
        press(host, button(host, "Let the computer play"))
        expect(host.locator(".log-lines li")).to_have_count(2)

        sit_down(guest, bo)
        check_screen(guest)
        press(guest, button(guest, "Take my seat back"))
        expect(host.locator('[data-seat="1"]')).not_to_contain_text("Computer")
        play_turn(host, ann)
        guest.wait_for_selector(YOUR_TURN)
        host.close()
        guest.close()
