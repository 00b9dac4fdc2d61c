"""What the table marks, where it puts its words, and its moments."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_screen
from tests.browser.chromium import SIDEWAYS, SMALL_PHONE
from tests.browser.playing import COUNT, YOUR_TURN, button, hand_card, in_module, press, sit_down
from tests.browser.positions import build, busy, position

NOTE_VIBRATIONS = "window.felt = []; navigator.vibrate = (pattern) => felt.push(pattern)"


def marked(page, mark):
    return page.locator(f".piece.{mark}").evaluate_all(
        "all => all.map((it) => it.dataset.card ?? it.dataset.build).sort()"
    )


def overlap(first, second):
    a, b = first.bounding_box(), second.bounding_box()
    spans = (("x", "width"), ("y", "height"))
    return all(a[at] < b[at] + b[size] - 1 and b[at] < a[at] + a[size] - 1 for at, size in spans)


def test_cards_with_no_move_are_dimmed_and_a_chosen_card_marks_what_it_could_build_on(page, server):
    start = position("2S 8C TD 9H", "6H JC", [build(8, "3S 5H", 0)])
    me = server.seat_at(start, ["human", "human"])
    sit_down(page, me, YOUR_TURN)
    played = {move[:2] for move in me.state()["moves"]}
    assert marked(page, "unplayable") == sorted({"2S", "8C", "TD", "9H"} - played) == ["9H", "TD"]
    press(page, hand_card("2S"))
    assert marked(page, "buildable") == ["6H", "8"]


def test_neither_a_notice_nor_the_cover_hides_a_card_or_a_word(open_page, server):
    page = open_page(SMALL_PHONE)
    sit_down(page, server.seat_at(busy(4), ["human"] * 4), YOUR_TURN)
    notice = in_module(page, "kit/words.js", "(it) => it.t('clock.ran_out')")
    in_module(page, "kit/notices.js", "(it, text) => void it.toast(text)", notice)
    others = page.locator(".piece, .seat, .scoreboard, .table-message").all()
    assert [each for each in others if overlap(page.locator(".toast"), each)] == []

    page.goto("/#/new?mode=local")
    page.get_by_role("textbox", name="Player 2").fill("Wolfgang Maximilian von Hohenberg")
    press(page, button(page, "Deal"))
    press(page, ".over-table:has(p) button")
    page.wait_for_selector(YOUR_TURN)
    press(page, page.locator(".hand .piece:not(.unplayable)").first)
    press(page, page.locator(".action:not(.barred)").first)
    cover = page.locator(".over-table:has(p)")
    expect(cover).to_contain_text("Wolfgang")
    expect(cover.locator("button")).to_be_in_viewport(ratio=1)
    assert not overlap(cover, page.locator(".table-message"))


def test_a_small_phone_shows_every_award_of_the_count(open_page, server):
    page = open_page(SMALL_PHONE)
    me = server.create(["human", "random"])
    me.play_hand()
    sit_down(page, me, COUNT)
    aces = page.locator(f"{COUNT} tbody tr", has_text="Aces")
    expect(aces).to_be_in_viewport(ratio=1)
    assert not overlap(aces, page.locator(f"{COUNT} tfoot"))


@pytest.mark.parametrize("motion", [True, False])
def test_a_cassino_and_a_win_have_their_moments_and_a_tap_skips_them(open_page, server, motion):
    page = open_page(motion=motion, settings={"pace": "slow", "name": "Ann"})
    page.add_init_script(NOTE_VIBRATIONS)
    start = {"hands": [["TD"], []], "table": ["TH", "AC"], "captured": [["5S"], ["2S"]]}
    sit_down(page, server.seat_at(start, ["human", "greedy"], target=6), YOUR_TURN)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    page.locator(hand_card("TD")).tap()
    page.locator(".action.suggested").tap()
    page.wait_for_selector("[data-moving]")
    page.clock.run_for(1000)
    expect(page.locator(".moment.prize b")).to_have_text("Big cassino!")
    page.keyboard.press("Space")
    expect(page.locator(".table:not([data-moving])")).to_be_visible()
    page.clock.run_for(1500)
    if motion:
        expect(page.locator(".revealing .race .lane")).to_have_count(2)
        expect(page.locator(".victory")).to_be_hidden()
        page.locator(".count tbody").tap()
    expect(page.locator(".victory[data-won] .final-score")).to_have_text("6 – 1")
    assert len(page.evaluate("felt")) == (2 if motion else 0)
    page.clock.resume()
    if motion:
        return
    check_screen(page)
    press(page, button(page, "Share a picture"))
    expect(page.get_by_role("img", name="Ann won the game!")).to_be_visible()
    with page.expect_download() as saved:
        press(page, button(page, "Save the picture"))
    picture = saved.value.path().read_bytes()
    assert (picture[1:4], int.from_bytes(picture[16:20])) == (b"PNG", 1080)
    assert len(picture) > 50_000


def test_large_print_and_the_left_handed_layout(open_page, server):
    measured = []
    for on in (False, True):
        page = open_page(SIDEWAYS, settings={"largePrint": on, "leftHanded": on})
        sit_down(page, server.seat_at(busy(2), ["human", "human"]), YOUR_TURN)
        rank = page.locator(".hand .bold-face .rank").first.bounding_box()
        measured.append((rank["height"], rank["x"] < SIDEWAYS[0] / 2))
    (usual, usual_on_left), (large, on_left) = measured
    assert large > usual * 1.6
    assert (usual_on_left, on_left) == (False, True)
