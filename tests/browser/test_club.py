import re

from playwright.sync_api import expect

from tests.browser.checks import check_screen
from tests.browser.playing import button, in_module, keep
from tests.clubs.members import SHEET, Member, found

AT_A_TABLE = re.compile("#/table/")
MARKUP = "<img src=x>Bob"


def tab(page, name):
    page.get_by_role("radio", name=name).check()


def as_member(page, member):
    keep(page, "memberships", {member.id: {"token": member.token, "title": "Fridays"}})


def test_a_club_is_founded_joined_and_played_in(open_page, server):
    ann, bob = open_page(), open_page()
    ann.goto(f"{server.url}/#/clubs")
    ann.get_by_label("Name", exact=True).fill("Fridays")
    ann.get_by_label("Your name").fill("Ann")
    button(ann, "Found the club").click()
    button(ann, "Invite people").click()
    bob.goto(ann.get_by_label("Club link").input_value())
    bob.get_by_label("Your name").fill(MARKUP)
    button(bob, "Join the club").click()
    expect(bob.get_by_text("Ann is here.")).to_be_visible()
    button(bob, "Find a game").click()
    button(bob, "Play the computer meanwhile").click()
    expect(bob).to_have_url(AT_A_TABLE)

    ann.keyboard.press("Escape")
    tab(ann, "Play")
    check_screen(ann)
    button(ann, "Find a game").click()
    expect(ann).to_have_url(AT_A_TABLE)
    bob.get_by_role("link", name="Go to the table").click()
    expect(bob).to_have_url(ann.url)

    club_id, membership = in_module(bob, "store/memberships.js", "(it) => it.memberships.entries()[0]")
    Member(server, club_id, membership["token"]).table().post("/resign")
    button(ann, "Back to the club").click()
    tab(ann, "Standings")
    expect(ann.locator(".ranking tbody th")).to_have_text(["Ann", MARKUP])
    check_screen(ann)
    with ann.expect_download() as saving:
        button(ann, "Download as CSV").click()
    assert saving.value.path().read_bytes().startswith("\ufeffName,Games,Won".encode())


def test_an_organiser_runs_a_round_which_shows_on_the_rooms_screen(open_page, server):
    organiser, *players = found(server, "Org", "Ann", "Bob", "Cy", "Dee", "Eve")
    page = open_page()
    as_member(page, organiser)
    page.goto(f"{server.url}/#/club/{organiser.id}?tab=tournament")
    button(page, "New tournament").click()
    page.get_by_label("Name", exact=True).fill("Winter cup")
    page.get_by_label("Time limit").select_option("20")
    page.get_by_role("switch", name="Duplicate").click()
    button(page, "Open the entries").click()
    expect(page.get_by_text("0 players have entered")).to_be_visible()
    for member in players:
        member.ask("PUT", f"/tournament/entrants/{member.number}")
    button(page, "Start round 1").click()
    expect(page.get_by_role("timer")).to_contain_text(re.compile("(20:00|19:..) left"))
    check_screen(page)

    button(page, "Screen for the room").click()
    screen = open_page((1280, 720))
    screen.goto(page.locator(".share-box input").input_value())
    expect(screen.locator(".pairings b")).to_have_text(["playing", "playing", "bye"])
    check_screen(screen)
    organiser.ask("DELETE", "/tournament/round")
    expect(screen.get_by_text("Round 1 of 3 is over")).to_be_visible()


def test_a_finished_sheet_is_sent_from_the_scorekeepers_history(page, server):
    ann, _ = found(server, "Ann", "Bob")
    sheet = {**SHEET, "preset": "strict", "switches": {}, "players": 2, "names": ["bob", "Granny"]}
    as_member(page, ann)
    keep(page, "sheets", {"one": {"sheet": sheet, "ended": 1, "sides": sheet["names"], "totals": [10, 1]}})
    page.goto(f"{server.url}/#/score")
    page.locator(".keeper-past").click()
    button(page, "Send to Fridays").click()
    page.get_by_label("Granny").select_option(label="Ann")
    button(page, "Send to Fridays").last.click()
    expect(page.get_by_text("The game is in the results of Fridays.")).to_be_visible()
    assert ann.standings() == {"Bob": (1, 1), "Ann": (1, 0)}
