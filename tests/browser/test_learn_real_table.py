import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_layout, check_screen
from tests.browser.chromium import LAPTOP
from tests.browser.playing import button, press

TOTALS = ".keeper-totals strong"


def choose_preset(page, preset):
    press(page, ".rules-bar summary")
    page.locator(".rules-picker select").select_option(preset)


def pick(page, opener, cards):
    press(page, f'[data-key="{opener}"]')
    for card in cards.split():
        press(page, f'[data-pick="{card}"]')


def test_the_rules_page_follows_the_rules_and_prints(page):
    page.goto("/#/rules")
    expect(page.locator("#guide-questions")).to_contain_text("No. A 5 and a 3 cannot take an 8-build")
    expect(page.locator("#guide-trail .illegal")).to_contain_text("your 9♠ can take the 9♥")
    check_screen(page)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 4
    choose_preset(page, "casual")
    expect(page.locator("#guide-questions")).to_contain_text("Yes, in these rules")
    expect(page.locator("#guide-trail .illegal")).to_have_count(0)
    page.emulate_media(media="print")
    expect(page.locator(".print-only")).to_have_text("Cassino · Casual", use_inner_text=True)
    expect(page.locator("button:visible")).to_have_count(0)


def test_an_argument_is_settled_by_taps_and_shared_as_a_link(open_page):
    page = open_page(allow=("422",))
    page.goto("/#/legal")
    pick(page, "hand", "3C 5D")
    press(page, button(page, "Done"))
    pick(page, "build", "2H")
    expect(page.locator('[data-pick="3C"]')).to_be_disabled()
    press(page, button(page, "Done"))
    expect(page.locator("dialog .note")).to_contain_text("at least two cards")
    check_screen(page)
    press(page, '[data-pick="6S"]')
    press(page, page.get_by_role("radio", name="Opponent"))
    press(page, button(page, "Done"))
    for key in ("3C", "5D", "8", "3C+5D takes [8]"):
        press(page, f'[data-key="{key}"]')
    expect(page.locator(".ruling")).to_contain_text("Not legal. 3♣ and 5♦ can't take the build of 8")
    expect(page.locator(".ruling li")).to_contain_text("Several hand cards that add up to a build")
    press(page, page.get_by_text("All 2 legal moves"))
    check_screen(page)
    press(page, button(page, "Share"))

    friend = open_page(size=LAPTOP, locale="zh-CN", dark=True)
    friend.goto(page.locator(".share-box input").input_value())
    expect(friend.locator(".ruling-line")).to_contain_text("不行。")
    check_screen(friend)
    choose_preset(friend, "casual")
    expect(friend.locator(".ruling-line")).to_contain_text("可以。")


def test_at_tables_of_five_and_six_every_other_owner_is_an_opponent(page):
    page.goto("/#/legal?hand=9S&table=[8: 2H 6S @4] [7: 3H 4S @2]")
    expect(page.locator(".legal-build")).to_contain_text(["Opponent", "Opponent"])
    press(page, '[data-key="edit-7"]')
    expect(page.locator("dialog .segments label")).to_have_text(["You", "Opponent"])
    expect(page.get_by_role("radio", name="Opponent")).to_be_checked()


def test_a_damaged_link_says_why_and_keeps_what_it_can(open_page):
    page = open_page(allow=("422",))
    page.goto("/#/legal?hand=4C+9S&table=9H&move=<b>4C</b>")
    expect(page.locator(".note.bad")).to_contain_text("<b>4C</b>", ignore_case=True)
    expect(page.locator(".legal-card")).to_have_count(3)


def enter(form, big, little, **counts):
    for name, count in counts.items():
        form.locator(f'[data-count="{name}-0"]').fill(str(count))
    for prize, side in (("Big cassino", big), ("Little cassino", little)):
        form.get_by_role("group", name=prize).get_by_role("radio").nth(side).tap()


@pytest.mark.runs_on("device")
def test_a_game_is_scored_corrected_and_survives_a_reload(open_page):
    page = open_page(allow=("422",))
    page.goto("/#/score")
    page.get_by_label("Player 1", exact=True).fill("<i>Ann</i>")
    page.get_by_label("Points", exact=True).fill("11")
    check_screen(page)
    press(page, button(page, "Start scoring"))
    enter(page, 0, 1, cards=53, spades=7, aces=2)
    press(page, button(page, "Score this hand"))
    expect(page.locator("form .note")).to_contain_text("53 cards")
    page.locator('[data-count="cards-0"]').fill("26")
    press(page, button(page, "Cards: one more for <i>Ann</i>"))
    page.reload()
    expect(page.locator('[data-count="cards-1"]')).to_have_attribute("placeholder", "25")
    press(page, button(page, "Score this hand"))
    expect(page.locator(TOTALS)).to_have_text(["8", "3"])
    expect(page.locator(".keeper-board")).to_contain_text("Player 2 deals next.")
    check_screen(page)

    enter(page, 0, 0, cards=26, spades=6, aces=1)
    press(page, button(page, "Score this hand"))
    expect(page.locator(".keeper-board")).to_contain_text("<i>Ann</i> wins!")
    press(page, button(page, "Correct"))
    enter(page.locator("dialog"), 1, 0)
    press(page, button(page, "Save"))
    expect(page.locator(TOTALS)).to_have_text(["10", "9"])
    page.reload()
    expect(page.locator(TOTALS)).to_have_text(["10", "9"])
    press(page, button(page, "Remove"))
    press(page, page.locator("dialog .primary"))
    expect(page.locator(TOTALS)).to_have_text(["8", "3"])
    press(page, button(page, "Players and rules"))
    page.get_by_label("Points", exact=True).fill("8")
    press(page, button(page, "Save"))
    expect(page.locator(".keeper-board")).to_contain_text("<i>Ann</i> wins!")


def test_a_half_entered_sweep_is_dropped_with_the_rule_that_scored_it(page):
    page.goto("/#/score")
    press(page, button(page, "Start scoring"))
    enter(page, 0, 1, cards=27, spades=7, aces=2)
    page.get_by_role("group", name="Sweeps").get_by_role("radio").first.tap()
    press(page, button(page, "Players and rules"))
    choose_preset(page, "classic")
    press(page, button(page, "Save"))
    press(page, button(page, "Score this hand"))
    expect(page.locator(TOTALS)).to_have_text(["8", "3"])


def test_four_long_names_fit_a_phone_in_chinese(open_page):
    page = open_page(locale="zh-CN", dark=True)
    page.goto("/#/score?rules=swedish")
    press(page, page.get_by_role("radio", name="4"))
    press(page, page.get_by_role("switch"))
    for number in range(1, 5):
        page.get_by_label(f"玩家 {number}", exact=True).fill(f"{'W' * 20}{number}")
    press(page, button(page, "开始记分"))
    for name, counts in {"cards": (20, 10, 10), "spades": (5, 3, 3), "aces": (4,)}.items():
        for side, count in enumerate(counts):
            page.locator(f'[data-count="{name}-{side}"]').fill(str(count))
    for group in ("大卡西诺", "小卡西诺", "最后吃牌"):
        page.get_by_role("group", name=group).get_by_role("radio").last.tap()
    check_layout(page)
    press(page, button(page, "算分"))
    expect(page.locator(TOTALS)).to_have_text(["7", "0", "0", "4"])
    check_screen(page)


BROKEN_WORDS = """(names) => [...document.querySelectorAll("main :is(span, small, strong)")]
    .filter((each) => names.includes(each.textContent) && !each.children.length)
    .filter((each) => {
        const range = document.createRange();
        range.selectNodeContents(each);
        return range.getClientRects().length > 1;
    })
    .map((each) => each.textContent)"""


def test_six_keep_score_with_whole_names_and_the_game_joins_the_history(page):
    names = ["Grandpa", "Grandmother", "Christopher", "Ann", "Bo", "Wilhelmina"]
    page.goto("/#/score")
    press(page, page.get_by_role("radio", name="6"))
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    page.get_by_label("Points", exact=True).fill("11")
    press(page, button(page, "Start scoring"))
    for hand in range(2):
        for name, counts in {"cards": (20, 6, 6, 6, 6), "spades": (5, 2, 2, 2, 1), "aces": (4,)}.items():
            for side, count in enumerate(counts):
                page.locator(f'[data-count="{name}-{side}"]').fill(str(count))
        enter(page, 1, 5)
        assert page.evaluate(BROKEN_WORDS, names) == []
        press(page, button(page, "Score this hand"))
        expect(page.locator(TOTALS)).to_have_text([str(points * (hand + 1)) for points in (8, 2, 0, 0, 0, 1)])
        if not hand:
            page.goto("/#/score?rules=spade")
            expect(page.get_by_text("This link is for other rules: Spade.")).to_be_visible()
            check_screen(page)

    page.goto("/#/score?rules=swedish")
    expect(page.get_by_label("Player 2", exact=True)).to_have_value("Grandmother")
    press(page, button(page, "Start scoring"))
    expect(page.locator(".keeper-board")).to_contain_text("Swedish, to 11")
    page.reload()
    press(page, page.get_by_role("button", name="Grandpa 16 · Grandmother 4"))
    expect(page.locator("dialog .keeper-board")).to_contain_text("Grandpa wins!")
    check_screen(page)
    press(page, button(page, "Remove"))
    press(page, page.locator("dialog .primary"))
    expect(page.get_by_text("Finished games")).to_have_count(0)
