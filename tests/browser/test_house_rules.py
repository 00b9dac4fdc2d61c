"""Choosing, saving and sharing rules."""

from playwright.sync_api import expect

from tests.browser.checks import check_screen
from tests.browser.chromium import LAPTOP
from tests.browser.playing import button, press, seat_of


def unfold(page, *titles):
    for title in titles:
        press(page, page.locator("summary").filter(has_text=title).first)


def save_as(page, name):
    page.get_by_label("Name of these rules").fill(name)
    press(page, button(page, "Save"))


def test_house_rules_are_saved_shared_and_played(open_page, server):
    page, other = open_page(), open_page(LAPTOP, allow=("422",))
    page.goto("/#/house-rules")
    page.get_by_label("Start from").select_option("classic")
    unfold(page, "Cards and the deal", "High cards")
    page.get_by_label("An ace counts 1 or 14, in the").check()
    page.get_by_label("To how many points?").fill("11")
    name = "Gran's <b>way</b> & 奶奶?"
    save_as(page, name)
    expect(page.get_by_role("link", name=name)).to_be_visible()
    press(page, button(page, "Share"))
    link = page.locator(".share-box input").input_value()

    other.goto(link.replace("high_cards", "tall_cards"))
    expect(other.locator("main")).to_contain_text('There is no switch "tall_cards"')
    other.goto("/#/house-rules?rules=spade&target=70")
    save_as(other, name)
    other.goto(link)
    expect(other.get_by_label("Start from")).to_have_value("classic")
    press(other, button(other, "Save"))
    expect(other.get_by_role("dialog")).to_contain_text("You already have other rules called")
    press(other, button(other, "Cancel"))
    assert "spade" in other.get_by_role("link", name=name).get_attribute("href")

    press(other, button(other, "Play by these"))
    expect(other.locator(".rules-picker :checked")).to_have_text(name)
    other.goto("/#/")
    expect(other.locator("#last-setup")).to_contain_text(f"{name} · First to 11")
    press(other, button(other, "Play"))
    state = seat_of(other, server).state()
    assert (state["rules"]["changes"], state["target"]) == ({"high_cards": "ace", "courts": "valued"}, 11)


def test_names_belong_to_saved_rules_and_play_deals_what_the_form_showed(open_page, server):
    page = open_page(LAPTOP)
    page.goto("/#/new")
    page.get_by_label("Points").fill("11")
    page.get_by_label("Rules", exact=False).select_option("spade")
    expect(page.get_by_label("Points")).to_have_value("11")
    press(page, button(page, "Play to 61, as is usual with these rules"))
    page.get_by_label("Rules", exact=False).select_option("swedish")
    expect(page.get_by_label("Points")).to_have_value("16")
    page.get_by_label("Rules", exact=False).select_option("spade")
    page.goto("/#/")
    press(page, button(page, "Play"))
    assert seat_of(page, server).state()["target"] == 61

    page.goto("/#/house-rules?rules=spade")
    for name in ("Dad", "Mum"):
        save_as(page, name)
    page.goto("/#/house-rules?rules=danish")
    save_as(page, "Gran")
    page.goto("/#/new")
    expect(page.locator(".rules-picker option:checked")).to_have_text("Spade")
    assert {"Dad", "Mum", "Spade"} <= set(page.locator(".rules-picker option").all_inner_texts())
    page.goto("/#/")
    expect(page.locator(".game-link")).to_contain_text("Spade")


def test_danish_rules_ask_about_high_cards_first_and_endless_rules_are_not_played(page):
    page.goto("/#/house-rules?rules=danish")
    expect(page.locator(".switches summary").first).to_contain_text("What do the aces")
    page.get_by_label("An ace counts 1 or 14, the 2♠ 2 or 15").check()
    assert page.url.endswith("rules=danish,high_cards=either")
    nothing = ",".join(f"{name}_points=0" for name in ("cards", "spades", "big", "little", "ace"))
    page.goto(f"/#/house-rules?rules=classic,{nothing}")
    expect(page.get_by_label("Start from")).to_have_value("classic")
    press(page, button(page, "Play by these"))
    expect(page.get_by_text("Nobody can ever score").nth(1)).to_be_attached()
    assert "house-rules" in page.url


def test_the_editor_opens_with_questions_and_hides_what_does_nothing(page):
    page.goto("/#/house-rules?rules=strict")
    questions = page.locator(".switches > div > details > summary")
    expect(questions.first).to_contain_text("May several cards take a build?")
    unfold(page, "Cards and the deal", "Building", "Building A build may")
    expect(page.get_by_text("What a court takes")).to_have_count(0)
    page.get_by_label("There is no building.").check()
    expect(questions.first).to_contain_text("Must you capture when you can?")
    expect(page.get_by_text("Extending builds")).to_have_count(0)
    assert not {"=", "_"} & set(page.locator("main").text_content())
    check_screen(page)
