"""Choosing moves, and watching them."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_layout, check_screen
from tests.browser.chromium import LAPTOP, PHONE, SIDEWAYS
from tests.browser.playing import (
    COUNT,
    YOUR_TURN,
    action,
    button,
    cards_held,
    hand_card,
    press,
    sit_down,
    table_card,
    tap_move,
    tap_selection,
)
from tests.browser.positions import build, busy, crowded, position


@pytest.fixture
def seated(server):
    """Seats the page at a position. The other seats are people who wait, unless a level is given."""

    def seat(page, start, against="human", **rules):
        me = server.seat_at(start, ["human"] + [against] * (len(start["hands"]) - 1), **rules)
        sit_down(page, me)
        return me

    return seat


def moves_made(player):
    return [play["move"] for play in player.state()["history"]]


def test_build_raise_and_multiple_build(page, seated):
    me = seated(
        page, position("2S 3S 8C TD", "5H 6S", stock=["4C", "QD", "QH", "QS", "QC", "9C"]), preset="casual"
    )
    other = me.players[1]
    for move, reply, label in [
        ("3S builds 8 with 5H", "KS trails", "Build of 8: three of spades and five of hearts. Owner: You."),
        (
            "2S builds 10 with [8]",
            "JH trails",
            "Build of 10: two of spades, three of spades and five of hearts",
        ),
        ("4C builds 10 with 6S [10]", "JD trails", "Multiple build of 10"),
    ]:
        tap_move(page, move)
        expect(page.locator("[data-build]").get_by_role("img", name=label)).to_be_visible()
        assert other.move(reply).status_code == 200
    expect(page.locator(".build-head")).to_have_text("10You")
    tap_move(page, "TD takes [10]")
    expect(page.locator("[data-build]")).to_have_count(0)
    expect(page.locator('[data-seat="0"] .seat-counts')).to_have_attribute(
        "aria-label", "Cards taken: 6. Spades: 3. Aces and cassinos: 2."
    )


def test_each_classic_mistake_is_explained_and_changes_nothing(page, seated):
    start = position("3S 5H 9S TD", "9H 4H", [build(8, "2C 6C", 1)], opponent=["8D", "JH", "KS", "JD"])
    me = seated(page, start)
    message = page.locator(".table-message")
    for piece in (hand_card("5H"), hand_card("3S"), '[data-build="8"]'):
        press(page, piece)
    expect(message).to_contain_text("3♠ and 5♥ can't take the build of 8 together")
    page.keyboard.press("Escape")
    tap_selection(page, "3S builds 7 with 4H")
    expect(message).to_contain_text("You can't build 7")
    expect(page.locator(".action.exact")).to_have_count(0)
    check_screen(page)
    page.keyboard.press("Escape")
    tap_move(page, "9S trails")
    expect(message).to_contain_text("You can't trail: your 9♠ can take the 9♥")
    assert moves_made(me) == []


def test_a_selection_shows_its_total_and_is_never_guessed_at(page, seated):
    me = seated(page, position("7H 7D 9S TD", "3C 4H"))
    press(page, hand_card("7H"))
    expect(page.locator(".takeable")).to_have_count(2)
    press(page, table_card("3C"))
    press(page, table_card("4H"))
    expect(page.locator(".table-message")).to_contain_text("3 + 4 = 7")
    expect(page.locator(".action.exact b")).to_have_text(["Take", "Build 7"])
    page.keyboard.press("Escape")
    for piece in (table_card("3C"), table_card("4H")):
        press(page, piece)
    expect(page.locator(".table-message b")).to_have_text("3 + 4 = 7")
    press(page, table_card("4H"))
    press(page, hand_card("7H"))
    expect(page.locator(".table-message b")).to_have_text("7 + 3 = 10")
    assert moves_made(me) == []


@pytest.mark.parametrize(
    ("table", "preset", "card", "prompt"),
    [
        ("", "strict", "7H", "Nothing to take with this card."),
        ("JC", "strict", "KH", "K♥ counts 13. Nothing to take with this card."),
        ("JC", "classic", "KH", "Nothing to take with this card."),
        ("7S 9C", "finnish", "TD", "10♦ counts 16. Choose table cards, or a move below."),
    ],
)
def test_a_chosen_card_says_what_it_counts_and_asks_only_for_what_is_there(
    page, seated, table, preset, card, prompt
):
    seated(page, position("7H 2D KH TD", table), preset=preset)
    press(page, hand_card(card))
    page.wait_for_selector('[data-asking="false"] .action')
    expect(page.locator(".table-message")).to_have_text(prompt)


LINES_OF_FIRST_WORD = """(name) => {
  const word = new Range();
  word.setStart(name.firstChild, 0);
  word.setEnd(name.firstChild, name.textContent.split(" ")[0].length);
  return word.getClientRects().length;
}"""


@pytest.mark.parametrize(("size", "players"), [(PHONE, 3), (PHONE, 4), (SIDEWAYS, 3)])
def test_the_count_keeps_names_whole_and_the_totals_and_review_in_sight(open_page, server, size, players):
    page = open_page(size)
    me = server.create(["human"] + ["random"] * (players - 1), preset="spade", partnerships=False)
    me.play_hand()
    sit_down(page, me)
    expect(page.locator(f"{COUNT} tfoot tr").last).to_be_in_viewport(ratio=0.95)
    expect(page.get_by_role("link", name="Review")).to_be_in_viewport(ratio=1)
    names = page.locator(f"{COUNT} thead bdi").all()
    assert [name.evaluate(LINES_OF_FIRST_WORD) for name in names] == [1] * players
    check_screen(page)


def test_a_capture_of_three_cards_takes_two_taps_unless_suggestions_are_off(page, seated):
    seated(page, position("7H 2D 9S TD", "3C 4H 7S"))
    press(page, hand_card("7H"))
    suggestion = page.locator(action("7H takes 3C 4H 7S"))
    for shown in (0, 1):
        press(page, button(page, "Menu"))
        press(page, button(page, "Settings"))
        press(page, page.get_by_label("Show what a card could do"))
        press(page, page.get_by_label("Show counts of cards taken"))
        page.keyboard.press("Escape")
        expect(suggestion).to_have_count(shown)
        expect(page.locator(".takeable")).to_have_count(3 * shown)
        expect(page.locator(".seat-counts")).to_have_count(2 * shown)
    press(page, suggestion)
    expect(page.get_by_text("The table is empty")).to_be_visible()


def test_dragging_plays_only_what_can_mean_one_thing(open_page, seated):
    page = open_page(LAPTOP)
    me = seated(page, position("5H 5D 9S 2D", "5C 9H KC"), preset="casual")
    page.drag_and_drop(hand_card("5H"), table_card("5C"))
    expect(page.locator('[data-asking="false"] .action.exact')).to_have_count(2)
    assert moves_made(me) == []
    page.keyboard.press("Escape")
    page.drag_and_drop(hand_card("9S"), table_card("9H"))
    expect(page.locator(table_card("9H"))).to_have_count(0)
    me.players[1].move("JH trails")
    page.wait_for_selector(YOUR_TURN)
    page.drag_and_drop(hand_card("2D"), ".table-spread", target_position={"x": 20, "y": 20})
    expect(page.locator(table_card("2D"))).to_be_visible()
    assert moves_made(me) == ["9S takes 9H", "JH trails", "2D trails"]


def slide_finger(page, start, end):
    screen = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_a_finger_drags_and_a_shaky_tap_is_a_tap(page, seated):
    me = seated(page, position("5H 6D 9S 2D", "9H KC"))
    page.wait_for_selector(YOUR_TURN)
    nine = middle(page, hand_card("9S"))
    slide_finger(page, nine, {**nine, "x": nine["x"] + 20})
    expect(page.locator(hand_card("9S"))).to_have_attribute("aria-pressed", "true")
    slide_finger(page, nine, middle(page, table_card("9H")))
    expect(page.locator(table_card("9H"))).to_have_count(0)
    assert moves_made(me) == ["9S takes 9H"]


def test_a_build_may_count_on_partner_and_be_refused(open_page, seated):
    page = open_page(allow=("422",))
    start = {"hands": [["3S", "KD"], ["JH", "JS"], ["8C", "QC"], ["JD", "QD"]], "table": ["4H", "5H"]}
    seated(page, start, switches={"backing": "partner"})
    tap_selection(page, "3S builds 7 with 4H")
    expect(page.locator(".action.partner")).to_have_text("Build 7 counting on partner")
    press(page, ".action.partner")
    expect(page.locator(".log")).to_contain_text("partner can't back it")
    expect(page.locator("[data-build]")).to_have_count(0)
    expect(page.locator(".action.partner")).to_have_count(0)
    tap_selection(page, "3S builds 8 with 5H")
    expect(page.locator(".table-message")).to_have_attribute("data-tone", "bad")
    expect(page.locator(".action.partner")).to_have_count(0)


WATCH = """() => {
  window.stages = [];
  const note = (stage) => stages.includes(stage) || stages.push(stage);
  new MutationObserver(() => {
    const shown = document.querySelector(".held-up");
    const marked = [...document.querySelectorAll(".marked")].map((it) => it.dataset.card);
    if (shown) note(["shown", shown.dataset.face, ...marked].join(" "));
    if (document.querySelector('.floating[data-face="6S"]')) note("travelling");
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


@pytest.mark.parametrize("motion", [True, False])
def test_another_players_move_is_shown_then_marked_then_travels(open_page, seated, motion):
    page = open_page(motion=motion, settings={"pace": "fast"})
    seated(page, position("2S 8C 9D 3H", "4H 6S 7D KC", opponent=["TD", "5H"]), "greedy", preset="casual")
    page.wait_for_selector(YOUR_TURN)
    page.evaluate(WATCH)
    tap_move(page, "9D trails")
    expect(page.locator(f"{YOUR_TURN} .table-message")).to_contain_text("Greedy took 4♥ and 6♠ with 10♦.")
    assert page.evaluate("stages") == ["shown TD", "shown TD 4H 6S", *["travelling"] * motion]
    seven, king = (page.locator(table_card(card)).bounding_box() for card in ("7D", "KC"))
    assert seven["y"] == king["y"]
    assert seven["x"] < king["x"]


def test_a_screen_reader_hears_the_moves_and_the_table(open_page, seated):
    page = open_page(LAPTOP)
    seated(page, position("2S 8C 9D", "4H 6S", opponent=["TD", "JH"]), "greedy", preset="casual")
    page.wait_for_selector(YOUR_TURN)
    heard = page.locator("#announcer")
    page.keyboard.press("t")
    expect(heard).to_contain_text("On the table: four of hearts and six of spades.")
    page.keyboard.press("2")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    expect(heard).to_contain_text("You can: Trail nine of diamonds.")
    page.keyboard.press("m")
    page.keyboard.press("Enter")
    expect(heard).to_contain_text("Greedy took four of hearts and six of spades with ten of diamonds.")
    expect(heard).to_contain_text("You drew: queen of")
    expect(heard.locator("p").last).to_contain_text("Your turn")


def test_undo_takes_back_the_computers_reply_too_and_is_in_the_record(page, server):
    me = server.create(["human", "greedy"], hands=1)
    sit_down(page, me)
    before = me.state()
    tap_move(page, before["moves"][0])
    expect(page.locator(".log-lines li")).to_have_count(2)
    press(page, button(page, "Undo"))
    expect(page.locator(".log-lines li")).to_have_count(0)
    assert cards_held(page) == before["hand"]
    me.play_hand()
    assert "undo" in me.get("/record").text.lower()


def test_the_count_gives_each_reason_with_ties_and_leftovers(open_page, seated):
    page = open_page(motion=True, settings={"pace": "fast"})
    start = {
        "hands": [["TD"], []],
        "table": ["TH", "AC"],
        "captured": [["5S", "6H"], ["2S", "AH", "7H", "8H", "9H"]],
    }
    seated(page, start, "greedy")
    tap_move(page, "TD takes TH")
    expect(page.locator(f"{COUNT} .count.revealing")).to_be_visible()
    expect(page.locator(".verdict:not(.pending)")).to_have_text("You won the hand")
    rows = page.locator(f"{COUNT} tbody tr")
    tied = "Tied: nobody scores"
    expect(rows).to_have_text(
        [f"Most cards{tied}55", f"Most spades{tied}11", "Big cassino+2–", "Little cassino–+1", "Aces+1+1"]
    )
    expect(page.locator(COUNT)).to_contain_text("You captured last, and got the card left on the table.")


IN_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((it) => {
  const { x, y, width, height } = it.getBoundingClientRect();
  return !it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((it) => it.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_a_crowded_table_is_usable_on_a_phone(open_page, seated, size):
    page = open_page(size)
    seated(page, crowded(35), preset="casual")
    assert page.evaluate(IN_SIGHT, ".piece") == []
    check_layout(page)
    seated(page, crowded(44), preset="casual")
    tap_move(page, "KH takes AS QC KD")
    expect(page.locator(".spread-cards .piece")).to_have_count(41)


@pytest.mark.parametrize(("size", "dark"), [(PHONE, False), (SIDEWAYS, True), (LAPTOP, False)])
def test_what_matters_is_always_in_sight(open_page, seated, size, dark):
    page = open_page(size, dark=dark)
    for players in (2, 3, 4):
        seated(page, busy(players), "greedy")
        press(page, hand_card("2S"))
        expect(page.locator(".seat[aria-current]")).to_contain_text("You")
        for always in (".dealer", ".stock", ".scoreboard", ".build-head >> nth=0", ".build-head >> nth=1"):
            expect(page.locator(always)).to_be_in_viewport(ratio=0.95)
        assert page.evaluate(IN_SIGHT, ".piece, .action, .seat-name:not(.bottom *)") == []
        check_layout(page)
    check_screen(page)
