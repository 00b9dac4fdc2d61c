"""No sequence of taps, tabs, reloads and lost answers leaves a seat that nobody holds."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_screen
from tests.browser.playing import (
    YOUR_TURN,
    action,
    button,
    cards_held,
    press,
    saved_games,
    seat_of,
    sit_down,
    tap_selection,
)
from tests.live import LiveServer, Player, answer, eventually

NETWORK = ("net::", "WebSocket", "401", "403", "409")


def lose_the_answer(route):
    route.fetch()
    route.abort()


class Browser:
    """One person's tabs, and the things that they may do to a table that someone has invited them to."""

    def __init__(self, page, host, dice):
        self.context, self.host, self.dice = page.context, host, dice
        self.tabs, self.links = [page], [(f"/#/join/{host.id}/{host.invite}", "join", "Take a seat")]

    def follow_a_link(self):
        """And tap its button, if it has one. The request or its answer may be lost."""
        tab, (link, route, label) = self.dice.choice(self.tabs), self.dice.choice(self.links[-2:])
        tab.goto("about:blank")
        tab.goto(link)
        tab.wait_for_selector("h1")
        if not button(tab, label).count():
            return
        fate = self.dice.choice(
            [lose_the_answer, lose_the_answer, lambda it: it.abort(), lambda it: it.continue_()]
        )
        ended = []
        tab.route(f"**/{route}", lambda it: ended.append(fate(it)), times=1)
        button(tab, label).click()
        eventually(lambda: tab.wait_for_timeout(10) or ended)

    def make_a_move_link(self):
        if self.has_joined():
            me = self.seat()
            code = answer(me.post("/transfer"))["code"]
            self.links.append((f"/#/seat/{me.id}/{code}", "claim", "Play here"))

    def open_a_tab(self):
        self.tabs.append(self.context.new_page())
        self.tabs[-1].goto(self.dice.choice(["/#/", f"/#/table/{self.host.id}"]))

    def close_a_tab(self):
        if len(self.tabs) > 1:
            self.tabs.pop(self.dice.randrange(len(self.tabs))).close()

    def reload(self):
        self.dice.choice(self.tabs).reload()

    def has_joined(self):
        return self.host.state()["seats"][1]["kind"] == "human"

    def seat(self):
        """As a new tab finds it."""
        with self.context.new_page() as tab:
            tab.goto(f"/#/table/{self.host.id}")
            expect(tab.locator("h1")).to_have_text("Waiting room")
            return seat_of(tab, self.host.server)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_one_browser_does_it_takes_one_seat_and_keeps_it(open_page, server, seed):
    host, dice = server.create(["human"] * 3), random.Random(seed)
    person = Browser(open_page(allow=NETWORK), host, dice)
    deeds = [person.follow_a_link] * 4 + [person.make_a_move_link] * 2
    for _ in range(20):
        dice.choice([*deeds, person.open_a_tab, person.close_a_tab, person.reload])()
        assert host.state()["seats"][2]["kind"] == "open"
    assert len(person.links) > 1
    assert person.seat().state()["seat"] == 1


def test_a_seat_whose_answer_was_lost_turns_up_on_the_first_page(open_page, server):
    page, host = open_page(allow=NETWORK), server.create(["human", "human"], name="Ann")
    page.goto(f"/#/join/{host.id}/{host.invite}")
    page.route("**/join", lose_the_answer)
    press(page, button(page, "Take a seat"))
    expect(page.locator(".toast")).to_contain_text("can't be reached")
    page.goto("/#/")
    press(page, page.locator(".game-link", has_text="Against Ann"))
    expect(page.locator(".hand button")).to_have_count(4)


def test_your_own_move_link_in_a_second_tab_leaves_the_game_going_in_both(open_page, server):
    page, me = open_page(allow=NETWORK), server.create(["human", "greedy"])
    sit_down(page, me)
    other = page.context.new_page()
    for _ in range(4):
        other.goto(f"/#/seat/{me.id}/{answer(me.post('/transfer'))['code']}")
        press(other, button(other, "Play here"))
        other.wait_for_selector(YOUR_TURN)
        me = seat_of(other, server)
    tap_selection(page, move := me.state()["moves"][0])
    press(page, action(move))
    expect(other.locator(".log-lines li:not(.log-note)")).to_have_count(2)


def test_another_players_move_link_adds_their_seat_to_yours(page, server):
    ann = server.create(["human", "human"], name="Ann")
    bo = ann.invite_guest("Bo")
    sit_down(page, ann)
    page.goto(f"/#/seat/{bo.id}/{answer(bo.post('/transfer'))['code']}")
    expect(page.locator(".note")).to_contain_text("it will hold both")
    press(page, button(page, "Play here"))
    expect(page.locator(".toast")).to_contain_text("holds 2 seats")
    expect(page.get_by_text("Pass the device to Ann.")).to_be_visible()
    tokens = saved_games(page)[0]["tokens"]
    assert [Player(server, ann.id, 0, token).state()["seat"] for token in tokens] == [0, 1]


def test_the_others_invite_again_someone_who_has_lost_their_browser(open_page, tmp_path):
    with LiveServer(tmp_path, args=["--limit", "away_seconds=1", "--limit", "stand_in_seconds=1"]) as server:
        host, new = (open_page(url=server.url, allow=NETWORK) for _ in range(2))
        ann = server.create(["human", "human"], name="Ann")
        bo = ann.invite_guest("Bo")
        sit_down(host, ann)
        expect(host.locator('[data-seat="1"]')).to_contain_text("Away")
        eventually(lambda: ann.state()["seats"][1]["can_reinvite"])
        host.reload()
        press(host, button(host, "Menu"))
        press(host, button(host, "Invite Bo again"))
        press(host, button(host, "Agree"))
        new.goto(host.locator(".share-box input").input_value())
        check_screen(host)
        press(new, button(new, "Play here"))
        expect(new.locator(".banner")).to_contain_text("You play from the next.")
        assert cards_held(new) == []
        expect(host.locator("dialog[open]")).to_have_count(0)
        assert bo.get().status_code == 401
        host.close()
        new.close()


def test_a_seat_change_applies_only_to_the_seat_as_the_host_saw_it(open_page, server):
    page, host = open_page(allow=NETWORK), server.create(["human"] * 3)
    page.goto("/#/games")
    page.route("**/seats/1", lambda route: (host.invite_guest("Bo"), route.continue_()))
    sit_down(page, host, ready=".room-seat")
    expect(page.get_by_label("Invitation link")).to_be_visible()  # This device was never given one.
    press(page, button(page, "Add computer").first)
    expect(page.locator(".toast")).to_be_visible()
    assert host.state()["seats"][1]["name"] == "Bo"


def test_a_move_that_hangs_says_so_and_the_socket_unlocks_the_table(open_page, server):
    page, me, held = open_page(allow=NETWORK), server.create(["human", "greedy"]), []
    sit_down(page, me)
    page.route("**/moves", lambda route: held.append(route))
    tap_selection(page, move := me.state()["moves"][0])
    press(page, action(move))
    expect(page.locator(".table-message")).to_have_text("Sending…")
    held[0].fetch()
    expect(page.locator(".log-lines li")).to_have_count(2)
    page.wait_for_selector(YOUR_TURN, timeout=4000)
    expect(page.locator(".table-message")).not_to_contain_text("Sending")
