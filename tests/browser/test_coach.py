"""The coach's panel and pages, by real taps and keys."""

import re

import pytest
from playwright.sync_api import expect

from cassino import Rules
from cassino.coach.puzzles.answers import answer
from cassino.coach.puzzles.counting import drill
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
from tests.coach.situations import (
    big_cassino_at_stake,
    ending,
    finished_game,
    game_in_play,
    puzzles,
    several_move_ending,
)

HIGHLIGHTED = re.compile("highlighted")
BLUNDER = finished_game(big_cassino_at_stake(), "5H takes 5C")


def keep_game(page, record, hands, names=("Ann", "Bo")):
    """A game whose table is gone, but whose record this browser has kept."""
    game = {"id": "old", "token": "t", "seat": 0, "names": names, "levels": [None, None], "gone": True}
    game |= {"hands": hands, "recorded": hands, "updated": 1_700_000_000_000}
    page.goto("/#/puzzles")
    keep(page, "games", {"old": game})
    keep(page, "records", {"old": {"text": str(record), "hands": hands}})


@pytest.mark.runs_on("device")
def test_a_hint_is_read_and_played(page, server):
    sit_down(page, server.seat_at(big_cassino_at_stake().to_json(), ["human", "builder"]))
    press(page, button(page, "Hint"))
    expect(page.locator(".table-message")).to_contain_text("Take big cassino (10♦) now.")
    expect(page.locator(table_card("TD"))).to_have_class(re.compile("advised"))
    check_screen(page)
    press(page, button(page, "Why?"))
    press(page, page.locator(".hint summary").first)
    expect(page.get_by_text("Scores by taking big cassino")).to_be_visible()
    check_screen(page)
    press(page, page.get_by_label("Read the table"))
    pair = page.locator('[data-topic="pairs"] button').first
    expect(pair).to_have_text("Your 5♥ matches 5♣.")
    check_screen(page)
    press(page, pair)
    expect(page.locator(table_card("5C"))).to_have_class(HIGHLIGHTED)
    press(page, button(page, "Hint"))
    press(page, action("TS takes TD"))
    expect(page.locator(hand_card("TS"))).to_have_count(0)


def test_the_panel_follows_the_game_in_chinese(open_page, server):
    page = open_page(LAPTOP, locale="zh-CN", dark=True)
    sit_down(page, server.seat_at(big_cassino_at_stake().to_json(), ["human", "builder"]))
    press(page, button(page, "提示"))
    press(page, button(page, "为什么？"))
    expect(page.locator(".hint h3").first).to_have_text("用 10♠ 吃 10♦")
    check_screen(page)
    tap_move(page, "TS takes TD")
    expect(page.locator(".hint h3")).to_have_text(["用 5♥ 吃 5♣"])


def test_a_blunder_is_questioned_once_that_is_asked_for(page, server):
    page.goto("/#/practise")
    press(page, page.get_by_role("switch"))
    me = server.seat_at(big_cassino_at_stake().to_json(), ["human", "builder"])
    sit_down(page, me)
    tap_move(page, "5H takes 5C")
    expect(page.get_by_role("dialog")).to_contain_text("Look first for aces and the cassinos")
    press(page, button(page, "Think again"))
    assert me.state()["history"] == []
    tap_move(page, "5H takes 5C")
    press(page, button(page, "Play it anyway"))
    expect(page.locator(hand_card("5H"))).to_have_count(0)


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


def test_a_review_leads_from_its_first_move_to_the_costly_one(page):
    keep_game(
        page,
        finished_game(
            ending(["TS 5H", "QS TH KC"], "TD 5C QH", turn=1), "QS takes QH", "5H takes 5C"
        ).record(),
        1,
    )
    page.goto("/#/review/old/1")
    press(page, button(page, "Next costly move"))
    expect(page.locator(".review-note")).to_contain_text("Better: Take 10♦ with 10♠")
    expect(button(page, "Next costly move")).to_be_hidden()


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
    expect(page.locator(".advice")).to_contain_text("“Points first”. You missed it 3 times in 3 hands")
    expect(page.get_by_role("link", name="Take the lesson")).to_have_attribute("href", "#/learn/prizes")
    expect(page.locator(".standings li").first).to_contain_text("Points firstFound 0 of 3")
    check_screen(page)
    press(page, page.get_by_role("link", name="Report on the game"))
    expect(page.locator(".costly")).to_have_count(3)
    check_screen(page)
    press(page, page.locator(".costly").last)
    expect(page.locator("h1")).to_have_text("Review of hand 3")


def test_a_mistake_comes_back_at_growing_intervals(page):
    def due_after(minutes):
        page.clock.fast_forward(minutes * 60_000)
        page.goto("/#/puzzles")
        return page.get_by_role("link", name="Learn from your mistakes")

    page.clock.install()
    keep_game(page, BLUNDER.record(), 1)
    page.goto("/#/review/old/1")
    expect(page.locator(".losses")).to_be_visible()
    for move, verdict, too_soon in ("5H takes 5C", "Not the best", 9), ("TS takes TD", "Right!", 23 * 60):
        press(page, due_after(2).filter(has_text="1 position"))
        tap_move(page, move)
        expect(page.locator(".puzzle-verdict")).to_contain_text(verdict)
        expect(due_after(too_soon)).to_contain_text("None is due")
        page.goto("/#/games")
    expect(due_after(2 * 60)).to_contain_text("1 position")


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


def test_a_puzzle_is_missed_then_solved_and_only_the_first_try_counts(page):
    puzzle = next(each for each in puzzles() if each.rating > 900 and not each.is_exact)
    page.goto(f"/#/puzzles/{puzzle.id}")
    press(page, button(page, "Unseen cards"))
    expect(page.locator(".unseen .card")).to_have_count(len(puzzle.view.unseen))
    check_screen(page)
    page.keyboard.press("Escape")
    tap_move(page, str(puzzle.lure))
    expect(page.locator(".puzzle-verdict")).to_contain_text("Not the best")
    page.reload()
    tap_move(page, str(puzzle.best))
    expect(page.locator(".puzzle-verdict")).to_contain_text("Right!")
    check_screen(page)
    page.goto("/#/puzzles")
    expect(page.locator(".puzzle-rating")).to_contain_text(re.compile(r": [78]\d\d ±"))
    check_screen(page)


def test_the_daily_puzzle_says_so_and_leads_on_to_the_stream(page):
    page.goto("/#/puzzles")
    press(page, page.get_by_role("link", name="Today's puzzle"))
    expect(page.locator("h1")).to_have_text("Today's puzzle")
    assert page.locator(".puzzle-head").bounding_box()["height"] < 50
    press(page, button(page, "Show answer"))
    press(page, button(page, "Next puzzle"))
    expect(page.locator("h1")).to_have_text("Puzzle")
    page.goto("/#/puzzles")
    expect(page.get_by_role("link", name="Today's puzzle")).to_contain_text("Done for today")


def test_an_ending_is_played_through(page):
    puzzle, before = several_move_ending()
    page.goto(f"/#/puzzles/{puzzle.id}")
    tap_move(page, str(puzzle.best))
    expect(page.locator(".puzzle-words")).to_contain_text("Right so far")
    expect(page.locator(hand_card(puzzle.best.cards[0]))).to_have_count(0)
    tap_move(page, str(answer(puzzle, None, before).move))
    press(page, button(page, "Play it out"))
    expect(page.locator(".hand [data-card]")).to_have_count(0)


def test_every_card_of_a_puzzle_shows_on_a_phone_held_sideways(open_page):
    page = open_page(SIDEWAYS)
    puzzle = max(puzzles(), key=lambda each: len(each.view.table))
    page.goto(f"/#/puzzles/{puzzle.id}")
    page.locator(hand_card(puzzle.view.hand[-1])).scroll_into_view_if_needed()
    for card in puzzle.view.table:
        expect(page.locator(table_card(card))).to_be_in_viewport(ratio=0.9)
    check_layout(page)


@pytest.mark.runs_on("device")
def test_puzzles_follow_one_another_in_chinese_and_are_mined_under_house_rules(open_page):
    page = open_page(LAPTOP, locale="zh-CN", dark=True)
    page.goto("/#/puzzles")
    press(page, page.get_by_role("link", name="开始做题"))
    press(page, button(page, "看答案"))
    expect(page.locator(".puzzle-verdict")).to_contain_text("答案")
    check_screen(page)
    first = page.url
    press(page, button(page, "下一题"))
    expect(button(page, "看答案")).to_be_visible()
    assert page.url != first
    page.goto("/#/puzzles/next?rules=strict,extend=anyone")
    expect(page).to_have_url(re.compile("strict~extend-anyone"))
    expect(button(page, "看答案")).to_be_visible()


def test_a_run_counts_what_is_solved_until_the_time_is_up(page):
    page.clock.install()
    with page.expect_response("**/api/puzzles/*") as asked:
        page.goto("/#/puzzles/run?rules=misere")
    puzzle, before = next(each for each in puzzles() if each.id == asked.value.json()["id"]), ()
    while before is not None:
        step = answer(puzzle, None, before)
        tap_move(page, str(step.move))
        expect(page.locator(hand_card(step.move.cards[0]))).to_have_count(0)
        before = step.resumes_after and (*before, *step.line[: step.resumes_after])
    expect(page.locator(".run-score")).to_have_text("Solved: 1 · Misses left: 3")
    check_screen(page)
    page.clock.run_for(181_000)
    expect(page.get_by_text("You solved 1 puzzle.")).to_be_visible()


def test_the_counting_drill_plays_on_and_asks(page):
    _, (first, *later) = drill(Rules(), "1")
    page.goto("/#/puzzles/counting?seed=1")
    press(page, button(page, "Play on"))
    expect(page.locator(".puzzle-words")).to_have_text(f"Question 1 of {len(later) + 1}{first.text}")
    check_screen(page)
    press(page, button(page, str(first.right)))
    expect(page.locator(".puzzle-words")).to_have_text(f"Right!{first.why}")
