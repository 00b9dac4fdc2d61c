"""Whole games between browsers, through two real relays that fail in every way that we know of."""

import json
import re

import pytest
from playwright.sync_api import expect

from cassino.core.game.record import Record
from tests.browser.checks import check_screen
from tests.browser.chromium import LAPTOP
from tests.browser.playing import YOUR_TURN, button, cards_held, in_module, saved_games
from tests.device.hosting import built_site, joined_site
from tests.live import eventually
from tests.relay.phones import (
    COUNT,
    LOST_RELAY,
    SENT,
    QuickHost,
    from_menu,
    log_of,
    move,
    open_table,
    take_a_seat,
)

WAITING = "Waiting for the host's phone"


@pytest.fixture
def site(gates):
    with QuickHost(joined_site(), relays=[gate.url for gate in gates]) as host:
        yield host


@pytest.fixture
def phone(open_device, site):
    def opener(hours_ahead=0, **options):
        page = open_device(site.url, allow=LOST_RELAY, service_workers="block", **options)
        page.context.add_init_script(
            f"{{ const now = Date.now; Date.now = () => now() + {hours_ahead} * 36e5; }}"
        )
        return page

    return opener


def put_away(page):
    page.goto("about:blank")


def record_of(page):
    table = page.url.rpartition("/")[2]
    return in_module(page, "transport/game-sync.js", f"it => it.recordOf({table!r})")


def token_of(page):
    return saved_games(page)[0]["token"]


# At the host's own engine, in one stroke, so that nobody's page has to draw each move.
_PLAY_ON = """async ({ changePost }, [tokens, id, most]) => {
  const { askEngine, computerTurn } = await joinedModules["transport/device/engine.js"]();
  const ask = async (method, route, token, body) => {
    const path = `/api/tables/${id}${route}`;
    const { text } = await askEngine({ method, path, token, body: JSON.stringify(body), lang: "en" });
    return JSON.parse(text);
  };
  const made = [];
  await changePost(id, async () => {
    for (let turn = 0; turn !== null && made.length < most; ) {
      const { moves, version } = await ask("GET", "", tokens[turn]);
      await ask("POST", "/moves", tokens[turn], { move: moves[0], version });
      made.push(moves[0]);
      while (await computerTurn(id));
      ({ turn } = await ask("GET", "", tokens[0]));
    }
  });
  return made;
}"""


def play_on(host, tokens, most=48):
    """From the host's turn, to the end of the hand or for so many moves. Gives them."""
    return in_module(host, "transport/relay/posts.js", _PLAY_ON, [tokens, host.url.rpartition("/")[2], most])


def test_the_first_page_loads_nothing_for_relays_and_calls_none(open_device, gates):
    with QuickHost(built_site(), relays=[gate.url for gate in gates]) as site:
        page = open_device(site.url, service_workers="block")
        page.goto("./")
        expect(button(page, "Play")).to_be_visible()
        assert not [name for name in site.sent if "/relay/" in name]
        assert [gate.calls for gate in gates] == [0, 0]


def test_two_people_finish_a_game_with_only_one_page_open_at_a_time(phone, gates, relays):
    ann, bob = phone(hours_ahead=1), phone(hours_ahead=-1)
    link = open_table(ann, "Annabel", hands=1)
    address = ann.url
    check_screen(ann)
    eventually(lambda: all(len(gate.posts) > 1 for gate in gates))
    put_away(ann)
    bob.goto(link)
    expect(bob.get_by_text("did not choose the deal")).to_be_visible()
    check_screen(bob)
    take_a_seat(bob, link, "Roberto")
    expect(bob.get_by_text(WAITING).first).to_be_visible()
    put_away(bob)

    def fail(turn):
        """From turn 4 the second relay is out of reach, and the first has one fault after another."""
        gates[1].shut = 4 <= turn < 12
        gates[0].forgets = 12 <= turn < 14
        if turn == 14:
            relays[0].kill()
        if turn == 16:
            relays[0].start(posts_a_minute=6)

    made, tokens = [], []
    for turn in (*range(18), *range(44, 48)):
        page = (ann, bob)[turn % 2]
        fail(turn)
        if turn in (2, 3):
            page.goto("./")
            expect(
                page.get_by_role("link", name=re.compile("your (move|turn)", re.IGNORECASE))
            ).to_be_visible()
        page.goto(address)
        if turn in (2, 3):
            tokens.append(token_of(page))
        if turn == 44:
            page.wait_for_selector(YOUR_TURN)
            made += play_on(ann, tokens, 44 - len(made))
            log_of(ann, 44)
        if turn in (6, 7):  # With no relay in reach the move is kept, and the page closes before sending it.
            page.wait_for_selector(YOUR_TURN)
            gates[0].shut = True
            gates[0].hang_up()
            made.append(move(page))
            expect(page.get_by_text("is kept, and will be sent")).to_be_visible()
            put_away(page)
            gates[0].shut = False
        else:
            made.append(move(page))
            page.wait_for_selector(SENT, state="attached")
            put_away(page)
        if turn in (8, 9):  # The only relay that had the move starts again, empty.
            relays[0].start()
        if turn in (6, 7, 8, 9):
            posts = len(gates[0].posts)
            page.goto("./")
            eventually(lambda: page.wait_for_timeout(20) or len(gates[0].posts) > posts)  # noqa: B023
            put_away(page)

    records = []
    for page in (ann, bob):
        page.goto(address)
        page.wait_for_selector(COUNT)
        expect(page.locator(".shuffle")).to_have_attribute("data-verdict", "mixed")
        records.append(record_of(page))
        eventually(lambda: page.wait_for_timeout(20) or not in_module(page, *STILL_LIVE))  # noqa: B023
        put_away(page)
    assert records[0] == records[1]
    assert [str(play.move) for play in Record.parse(records[0]).hands[0].history] == made

    posts = [json.dumps(["EVENT", post]) for gate in gates for post in gate.posts]
    assert max(map(len, posts)) < 4096
    assert not re.search("Annabel|Roberto|trails|" + address.rpartition("/")[2], "".join(posts))
    calls = [gate.calls for gate in gates]
    for page in (ann, bob):
        page.goto("./#/games")
        page.get_by_role("link", name=re.compile("Annabel|Roberto")).first.wait_for()
        page.wait_for_timeout(300)
    table = address.rpartition("/")[2]
    for screen, shown in (
        (f"replay/{table}", bob.locator(".stepper")),
        (f"review/{table}/1", bob.locator(".margin-graph")),
        ("statistics", bob.locator("main:not(:has(.margin-graph))").get_by_text("Annabel")),
    ):
        bob.goto(f"./#/{screen}")
        expect(shown).to_be_visible()
    assert [gate.calls for gate in gates] == calls


STILL_LIVE = ("transport/relay/posts.js", "it => it.livePosts().then((posts) => posts.length)")


def forgeries(posts):
    """Old letters again, and the newest with each part altered."""
    newest = posts[-1]
    later = newest | {"created_at": newest["created_at"] + 9}
    altered = [
        later,
        later | {"content": posts[1]["content"]},
        later | {"content": "A" * 200_000},
        later | {"tags": [*newest["tags"], 7]},
        later | {"sig": None},
    ]
    return [*reversed(posts), *altered, *(later | {"id": f"{number:064x}"} for number in range(300))]


def test_partners_on_three_phones_play_on_through_forgeries_and_a_sleeping_host(phone, gates):
    ann, bob, dee, tablet = phone(size=LAPTOP), phone(), phone(), phone()
    link = open_table(ann, "Ann", players=4)
    ann.evaluate("void (navigator.wakeLock.request = async () => (window.awake = { release() {} }))")
    take_a_seat(bob, link, "Bob")
    expect(ann.locator(".room-seat").nth(1)).to_contain_text("Bob")
    button(ann, "Add a player on this device").click()
    ann.get_by_label("Their name").fill("<b>Cy</b>")
    button(ann, "Seat them").click()
    take_a_seat(dee, link, "Dee")
    button(ann, "Start the game").click()
    address = ann.url

    def play(turn):
        page = (ann, bob, ann, dee)[turn % 4]
        if page is ann:
            page.get_by_role("button", name="show my cards").click()
        return move(page)

    made = [play(turn) for turn in range(3)]
    assert ann.evaluate("Boolean(window.awake)")
    from_menu(bob, "watch")
    tablet.goto(bob.get_by_role("dialog").get_by_role("textbox").input_value())
    bob.keyboard.press("Escape")
    assert any("<b>Cy</b>" in line for line in log_of(tablet, 3))
    assert cards_held(tablet) == []
    put_away(tablet)

    posts = len(gates[1].posts)
    gates[1].forge(forgeries(gates[1].posts))
    made += [play(3), play(4)]
    log_of(dee, 5)
    assert len(gates[1].posts) - posts <= 2 * 2
    exported = "".join(in_module(ann, "store/archive.js", "it => it.exportAll()")).replace("\\", "")
    assert address.rpartition("/")[2] in exported
    assert not re.search(r'stock|next_secret|"(hand|cards)":\s*[\[{]', exported)

    put_away(ann)
    made.append(play(5))
    expect(dee.get_by_text(WAITING)).to_be_visible()
    check_screen(dee)
    ann.goto(address)
    made.append(play(6))
    for page in (bob, dee):
        log_of(page, 7)
        from_menu(page, "Resign")
        button(page, "Resign").last.click()
    expect(button(dee, "Rematch")).to_be_visible()
    assert [str(play.move) for play in Record.parse(record_of(dee)).hands[0].history] == made


def test_a_computer_phrases_a_moved_seat_resigning_a_rematch_and_the_closing_of_the_table(phone, gates):
    ann, bob = phone(), phone()
    for gate in gates:
        gate.shut = True
    ann.goto("./#/new?mode=friends")
    expect(ann.get_by_text("clock")).to_have_count(0)
    button(ann, "Open the table").click()
    expect(ann.get_by_role("alert")).to_contain_text("no relay answered")
    gates[0].shut, gates[1].shut, gates[1].forgets = False, False, True

    link = open_table(ann, "Ann", players=3, level="novice")
    bob.goto(link[:-5])
    expect(bob.get_by_text("damaged, or was cut short")).to_be_visible()
    take_a_seat(bob, f"{link}。快来", "Bob")
    expect(ann.locator(".room-seat").nth(1)).to_contain_text("Bob")
    button(ann, "Add computer").click()
    move(ann)
    move(bob)
    log_of(bob, 3)
    assert len(gates[1].posts) == 1  # It failed its trial, so the table does without it.
    from_menu(bob, "Say something")
    button(bob, "Well played!").click()
    expect(ann.get_by_role("alert")).to_contain_text("Well played")

    # Bob's seat moves to a device that saw nothing of the first hand.
    play_on(ann, [token_of(ann), token_of(bob)])
    for page in (bob, ann):
        button(page, "Next hand").click()
    bob.wait_for_selector(YOUR_TURN)
    old_phone, bob, held = bob, phone(), cards_held(bob)
    from_menu(old_phone, "Move to another device")
    bob.goto(old_phone.get_by_role("dialog").get_by_role("textbox").input_value())
    button(bob, "Play here").click()
    bob.wait_for_selector(YOUR_TURN)
    assert cards_held(bob) == held
    expect(old_phone.get_by_role("heading", name="No seat at this table")).to_be_visible()
    eventually(lambda: in_module(bob, "store/games.js", "it => it.games()[0].recorded") == 1)
    assert record_of(bob).startswith(record_of(old_phone).removesuffix("End\n"))
    put_away(old_phone)

    for page in (bob, ann):
        from_menu(page, "Resign")
        button(page, "Resign").last.click()
    first = bob.url
    button(bob, "Rematch").click()
    ann.get_by_role("button", name=re.compile("Join.*rematch")).click()
    move(ann)
    bob.wait_for_selector(YOUR_TURN)
    assert bob.url == ann.url != first

    in_module(ann, "transport/game-sync.js", f"it => it.forgetGame({ann.url.rpartition('/')[2]!r})")
    expect(bob.get_by_role("heading", name="No seat at this table")).to_be_visible()
