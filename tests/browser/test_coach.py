"""The coach's panel and pages, by real taps and keys."""

import re

import pytest
from playwright.sync_api import expect

from cassino.coach.puzzles import all_puzzles
from cassino.core.game.record import Record
from cassino.core.game.terms import Terms
from tests.browser.checks import check_layout, check_screen
from tests.browser.chromium import LAPTOP, SIDEWAYS
from tests.browser.playing import (
    COUNT,
    action,
    button,
    hand_card,
    keep,
    play_hand,
    press,
    sit_down,
    table_card,
    tap_move,
)
from tests.coach.situations import big_cassino_at_stake, finished_game, game_in_play

HIGHLIGHTED = re.compile("highlighted")
BLUNDER = finished_game(big_cassino_at_stake(), "5H takes 5C")


def keep_game(page, record, hands, names=("Ann", "Bo")):
    """A game whose table is gone, but whose record this browser has kept."""
    game = {"id": "old", "token": "t", "seat": 0, "names": names, "levels": [None, None], "gone": True}
    game |= {"hands": hands, "recorded": hands, "updated": 1_700_000_000_000}
    page.goto("/#/puzzles")
    keep(page, "games", {"old": game})
    keep(page, "records", {"old": {"text": str(record), "hands": hands}})


@pytest.mark.also_on_device
def test_a_hint_is_read_and_played(page, server):
    sit_down(page, server.seat_at(big_cassino_at_stake().to_json(), ["human", "builder"]))
    press(page, button(page, "Hint"))
    expect(page.locator(".hint").first).to_contain_text("Scores by taking big cassino")
    check_screen(page)
    press(page, page.get_by_label("Read the table"))
    pair = page.locator('[data-topic="pairs"] button').first
    expect(pair).to_have_text("Your 5♥ matches 5♣.")
    check_screen(page)
    press(page, pair)
    expect(page.locator(table_card("5C"))).to_have_class(HIGHLIGHTED)
    press(page, button(page, "Hint"))
    press(page, '[data-hint="TS takes TD"]')
    press(page, action("TS takes TD"))
    expect(page.locator(hand_card("TS"))).to_have_count(0)


def test_the_panel_follows_the_game_in_chinese(open_page, server):
    page = open_page(LAPTOP, locale="zh-CN", dark=True)
    sit_down(page, server.seat_at(big_cassino_at_stake().to_json(), ["human", "builder"]))
    press(page, button(page, "提示"))
    expect(page.locator(".hint h3").first).to_have_text("用 10♠ 吃 10♦")
    check_screen(page)
    tap_move(page, "TS takes TD")
    expect(page.locator(".hint h3")).to_have_text(["用 5♥ 吃 5♣"])


@pytest.mark.also_on_device
def test_a_mistake_is_reviewed_and_tried_again(page, server):
    me = server.seat_at(big_cassino_at_stake().to_json(), ["human", "builder"])
    sit_down(page, me)
    tap_move(page, "5H takes 5C")
    expect(page.locator(hand_card("5H"))).to_have_count(0)
    play_hand(page, me)
    press(page, f'{COUNT} a[href*="/review/"]')
    expect(page.locator('[data-part="own"] td')).to_have_text(re.compile(r"−\d"))
    expect(page.locator(".margin-graph .fault")).to_have_count(1)
    press(page, page.locator(".stepper button").last)
    expect(button(page, "See the count")).to_be_visible()
    press(page, ".costly")
    expect(page.locator(".review-note")).to_contain_text("Better: Take 10♦ with 10♠")
    expect(page.locator('.seat-cards.open [data-face="KC"]')).to_be_visible()
    press(page, button(page, "Mark its cards"))
    expect(page.locator(table_card("TD"))).to_have_class(HIGHLIGHTED)
    check_screen(page)
    press(page, button(page, "Try again from here"))
    tap_move(page, "TS takes TD")
    expect(page.locator(hand_card("TS"))).to_have_count(0)
    assert me.id not in page.url


def test_a_review_by_keyboard_in_chinese_with_a_name_full_of_markup(open_page):
    page = open_page(LAPTOP, locale="zh-CN", dark=True)
    keep_game(page, BLUNDER.record(), 1, names=("Ann", "<b>Bo</b>"))
    page.goto("/#/review/old/1")
    expect(page.locator(".review-note .verdict")).to_have_text("大失误")
    expect(page.locator(".losses")).to_be_visible()
    check_screen(page)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".table-message")).to_contain_text("2. <b>Bo</b>")
    page.get_by_label("看谁的打法").press("ArrowDown")
    expect(page.locator(".review-head")).to_contain_text("这一手没有明显失误")
    expect(page.locator('[data-part="opponents"] td')).to_have_text(re.compile(r"\+\d"))


def test_a_review_that_loses_the_server_goes_on_from_where_it_was(open_page):
    page = open_page(SIDEWAYS, allow=("ERR_FAILED",))
    keep_game(page, BLUNDER.record(), 1)
    page.route("**/api/review/moves", lambda route: route.abort(), times=1)
    page.goto("/#/review/old/1")
    press(page, button(page, "Try again"))
    expect(page.locator(".losses")).to_be_visible()
    check_layout(page)


def test_what_to_practise_waits_for_enough_hands_and_then_names_a_habit(open_page):
    page = open_page(allow=("422",))
    page.goto("/#/practise")
    expect(page.locator(".advice")).to_contain_text("too little to judge by")
    check_screen(page)
    keep_game(page, three_blunders(), 4)  # the fourth hand's record is lost
    page.goto("/#/practise")
    expect(page.locator(".advice")).to_contain_text("leaving points on the table: 3 times in 3 hands")
    expect(page.get_by_role("link", name="Take the lesson")).to_have_attribute("href", "#/learn/scoring")
    check_screen(page)
    press(page, page.get_by_role("link", name="Taking points"))
    themed = [puzzle for puzzle in all_puzzles().values() if puzzle.theme == "missed_points"]
    expect(page.locator(".puzzle-link")).to_have_count(len(themed))


def three_blunders():
    return Record(Terms(BLUNDER.rules, hands=3), BLUNDER.hands * 3)


def test_a_record_file_is_reviewed_unless_its_hand_is_in_play(open_page, tmp_path):
    page = open_page(allow=("422",))
    page.goto("/#/games")
    for game, shown in [(game_in_play(), "no finished hand"), (BLUNDER, "Costliest moves")]:
        (tmp_path / "game.txt").write_text(str(game.record()), encoding="utf-16")
        with page.expect_file_chooser() as chooser:
            press(page, page.get_by_role("button", name="Open a record file"))
        chooser.value.set_files(tmp_path / "game.txt")
        expect(page.get_by_text(shown)).to_be_visible()


@pytest.mark.parametrize("is_exact", [True, False])
def test_a_puzzle_is_missed_then_solved_and_that_is_kept(page, is_exact):
    puzzle = next(each for each in all_puzzles().values() if each.is_exact == is_exact)
    page.goto(f"/#/puzzles/{puzzle.id}")
    if not is_exact:
        press(page, button(page, "Unseen cards"))
        expect(page.locator(".unseen .card")).to_have_count(len(puzzle.view.unseen))
        check_screen(page)
        page.keyboard.press("Escape")
    tap_move(page, str(list(puzzle.losses)[1]))
    expect(page.locator(".puzzle-verdict")).to_contain_text("Not the best")
    page.reload()  # The wrong try is not forgotten.
    tap_move(page, str(puzzle.best))
    expect(page.locator(".puzzle-verdict")).to_contain_text("Right!")
    if is_exact:
        press(page, button(page, "Play it out"))
        expect(page.locator(".hand [data-card]")).to_have_count(0)
    check_screen(page)
    page.goto("/#/puzzles")
    page.reload()
    expect(page.locator(".puzzle-link.helped")).to_have_attribute("href", f"#/puzzles/{puzzle.id}")


def test_every_card_of_a_puzzle_shows_on_a_phone_held_sideways(open_page):
    page = open_page(SIDEWAYS)
    puzzle = max(all_puzzles().values(), key=lambda each: len(each.view.table))
    page.goto(f"/#/puzzles/{puzzle.id}")
    page.locator(hand_card(puzzle.view.hand[-1])).scroll_into_view_if_needed()
    for card in puzzle.view.table:
        expect(page.locator(table_card(card))).to_be_in_viewport(ratio=0.9)
    check_layout(page)


def test_puzzles_follow_one_another_in_chinese(open_page):
    page = open_page(LAPTOP, locale="zh-CN", dark=True)
    first = next(iter(all_puzzles().values()))
    page.goto("/#/puzzles")
    press(page, page.get_by_role("link", name="做第 1 题"))
    tap_move(page, str(first.best))
    press(page, page.get_by_role("link", name="下一题"))
    expect(page.locator("h1")).to_have_text("第 2 题")
    press(page, button(page, "看答案"))
    expect(page.locator(".puzzle-verdict")).to_contain_text("答案")
    check_screen(page)
    press(page, page.get_by_role("link", name="全部习题"))
    expect(page.get_by_role("link", name="第 1 题，一次做对")).to_be_visible()
    check_screen(page)
