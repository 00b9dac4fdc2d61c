"""What a person learns of a game that went on without them, and what they leave the others with."""

from playwright.sync_api import expect

from tests.browser.checks import check_screen
from tests.browser.playing import COUNT, YOUR_TURN, button, press, saved_games, sit_down
from tests.live import answer, eventually
from tests.server.helpers import pair
from tests.server.threaded import ThreadedServer

# As on Android and iOS, where only a service worker may show one.
ON_A_PHONE = """
  window.Notification = class {
    static permission = "granted";
    static requestPermission = async () => "granted";
    constructor() { throw new TypeError("Illegal constructor."); }
  };
  ServiceWorkerRegistration.prototype.showNotification = async function (_, { body }) {
    if (this.active) window.notice = body;
  };
  navigator.setAppBadge = async (count) => (window.badge = count);
"""


def look_again(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_the_first_page_tells_what_happened_and_leads_to_the_count(page, server):
    ann, bo = pair(server, pace="slow")
    sit_down(page, ann)
    page.goto("/#/")
    badge = page.locator(".game-link .badge")
    answer(ann.post("/stand-in", {"seat": 0}))
    look_again(page)
    expect(badge).to_have_text("Computer plays")
    answer(bo.post("/resign"))
    look_again(page)
    expect(badge).to_have_text("They resigned")
    again = answer(bo.post("/rematch"))["id"]
    look_again(page)
    expect(badge).to_have_text("Rematch?")
    answer(server.http.post(f"/api/tables/{again}/leave", headers={"authorization": f"Bearer {bo.token}"}))
    look_again(page)
    expect(badge).to_have_text("They resigned")
    check_screen(page)
    press(page, ".game-link")
    expect(page.locator(COUNT)).to_contain_text("You won the game!")
    page.goto("/#/games")
    expect(badge).to_have_text("Won")
    press(page, ".game-link")
    expect(button(page, "Rematch")).to_be_visible()


def test_a_seat_that_was_given_away_is_taken_back(open_page, tmp_path, skip_ahead):
    with ThreadedServer(tmp_path) as server:
        page = open_page(url=server.url, allow=("401",))
        ann, bo = pair(server)
        sit_down(page, ann)
        page.goto("/#/")
        expect(page.locator(".game-link")).to_be_visible()
        invitation = None
        while not invitation:
            skip_ahead(100)
            invitation = (asked := bo.post("/reinvite", {"seat": 0})).is_success and asked.json()
        answer(bo.post("/claim", invitation))
        look_again(page)
        press(page, page.locator(".game-link", has_text="Seat lost"))
        expect(page.get_by_role("alert").first).to_contain_text("the others gave your seat")
        check_screen(page)
        press(page, button(page, "Take the seat back"))
        expect(page.locator(".log-note")).to_contain_text(["took the seat back", "gave the seat of Ann"])
        assert ann.state()["seat"] == 0
        page.close()


def test_removing_a_game_that_others_play_offers_to_resign(page, server):
    ann, bo = pair(server)
    sit_down(page, ann)
    page.wait_for_selector(YOUR_TURN)
    page.goto("/#/games")
    press(page, button(page, "Remove this game"))
    press(page, button(page, "Resign and remove"))
    expect(page.locator(".game-link")).to_have_count(0)
    assert (bo.state()["winners"], saved_games(page)) == ([1], [])
    page.goto(f"/#/table/{ann.id}")
    expect(page.locator("main")).to_contain_text("It may have been removed")


def test_a_record_that_could_not_be_fetched_is_kept_at_the_next_change(open_page, server):
    page, me = open_page(allow=("409",)), server.create(["human", "greedy"], hands=2)
    me.play_hand()
    page.route("**/record", lambda route: route.fulfill(status=409, json={"code": "hands_not_here"}), times=1)
    with page.expect_response("**/record"):
        sit_down(page, me)
    press(page, button(page, "Next hand"))
    eventually(lambda: saved_games(page)[0]["recorded"])


def test_a_phone_is_notified_of_its_turn_through_a_service_worker(open_device, server):
    page = open_device(server.url)
    page.add_init_script(ON_A_PHONE)
    ann, bo = pair(server)
    sit_down(page, bo)
    press(page, button(page, "Menu"))
    page.get_by_label("Notify me of my turn").check()
    page.wait_for_function("() => JSON.parse(localStorage['cassino.settings.v1']).notify")
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    ann.move(ann.state()["moves"][0])
    page.wait_for_function("() => window.notice")
    assert page.evaluate("[notice, badge]") == ["Your game with Ann is waiting for you.", 1]
