import pytest
from playwright.sync_api import expect

from cassino import Rules
from cassino.learn.lessons import LESSON_IDS, lesson_for
from tests.browser.checks import check_layout, check_screen
from tests.browser.chromium import LAPTOP, SIDEWAYS
from tests.browser.playing import YOUR_TURN, action, button, click_move, in_module, press, tap_move

NEXT = ".lesson-next"
WORDS = ".lesson-words"


def play_lesson(page, lesson, lang="en", make_move=tap_move):
    expect(page.locator("h1")).to_have_text(lesson.title.text(lang))
    for step in lesson.steps:
        expect(page.locator(WORDS)).to_have_text(step.say.text(lang))
        if step.goal:
            make_move(page, str(step.goal[0]))
        elif step.answers:
            press(page, button(page, step.right.text(lang)))
        if step.done:
            expect(page.locator(WORDS)).to_have_text(step.done.text(lang))
        if step.refused:
            expect(page.locator(".table-message")).to_contain_text(
                step.attempt(step.goal[0]).message.text(lang)
            )
        if step.goal and step.attempt(step.goal[0]).hand.position.is_over:
            expect(page.locator("dialog .count")).to_be_visible()
            page.keyboard.press("Escape")
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        press(page, NEXT)


def test_a_newcomer_plays_the_first_lessons_by_tapping_and_progress_is_kept(page):
    page.goto("/#/learn")
    press(page, page.get_by_role("link", name="Start the first lesson"))
    for name in LESSON_IDS[:3]:
        play_lesson(page, lesson_for(name, Rules()))
    page.goto("/#/learn")
    page.reload()
    expect(page.get_by_text("3 of 25 lessons done")).to_be_visible()
    check_screen(page)
    press(page, page.get_by_role("link", name="Continue: Pairs and sums"))
    for name in LESSON_IDS[3:14]:
        play_lesson(page, lesson_for(name, Rules()), make_move=click_move)
    # The rest are played through in tests/learn.
    in_module(page, "parts/learn/course.js", "(it, ids) => ids.forEach(it.markDone)", LESSON_IDS[14:])
    page.goto("/#/learn")
    expect(page.get_by_role("link", name="Play a game")).to_be_visible()


def test_lessons_follow_the_rules_in_chinese(open_page):
    page = open_page(locale="zh-CN", dark=True)
    page.goto("/#/learn/mistakes?rules=casual")
    page.wait_for_selector(YOUR_TURN)
    check_screen(page)
    play_lesson(page, lesson_for("mistakes", Rules.preset("casual")), "zh")
    page.goto("/#/learn?rules=finnish")
    expect(page.locator(".lesson-link")).to_have_count(17)
    page.goto("/#/learn/build?rules=finnish")
    expect(page.locator(".table-message")).to_contain_text("你的规则里用不上这一课")


def test_a_lesser_move_is_explained_and_the_cards_stay(open_page):
    page = open_page(size=SIDEWAYS)
    page.goto("/#/learn/groups")
    tap_move(page, "7S takes 7D")
    expect(page.locator(".table-message")).to_contain_text("another group")
    expect(page.locator(".spread-cards [data-card]")).to_have_count(4)
    check_layout(page)
    press(page, button(page, "Show me"))
    press(page, action("7S takes 3H 4C 7D"))
    expect(page.locator(WORDS)).to_contain_text("four cards for your pile")


def tab_to(page, selector):
    page.wait_for_selector(selector)
    for _ in range(30):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {selector}")


def test_a_lesson_by_keyboard_alone(open_page):
    page = open_page(size=LAPTOP)
    page.goto("/#/learn/trail")
    page.wait_for_selector(YOUR_TURN)
    for selector in ('.hand [data-card="3C"]', action("3C trails"), NEXT):
        tab_to(page, selector)
        page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Pairs and sums")
