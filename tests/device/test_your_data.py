"""Export and import: everything goes, and nothing is destroyed."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_screen
from tests.browser.playing import button, press
from tests.device.playing import deal, log_of, take_turns


@pytest.fixture
def device(open_device, host):
    return lambda: open_device(host.url, service_workers="block")


def exported(page):
    page.goto("./#/data")
    with page.expect_download() as saved:
        press(page, button(page, "Export"))
    return Path(saved.value.path()).read_bytes()


def imported(page, content):
    """What the page says of it."""
    page.goto("./#/data")
    page.wait_for_selector("input[type=file]", state="attached")
    page.evaluate("document.querySelector('main [role=status]').replaceChildren()")
    page.set_input_files(
        "input[type=file]", {"name": "data.json", "mimeType": "text/plain", "buffer": content}
    )
    return page.locator("main [role=status] .note").inner_text()


def keep(page, **values):
    page.goto("./#/data")
    for name, value in values.items():
        key = f"cassino.{name.replace('_', '-')}.v1"
        page.evaluate("([key, text]) => (localStorage[key] = text)", [key, json.dumps(value)])


def test_a_game_goes_to_another_device_and_back_and_one_that_went_two_ways_is_kept_twice(device):
    phone, tablet = device(), device()
    deal(phone)
    take_turns(phone, 1)
    table, log = phone.url, log_of(phone)
    assert imported(tablet, old := exported(phone)) == "Imported. 1 game is new."
    check_screen(tablet)
    tablet.goto(table)
    assert log_of(tablet) == log
    take_turns(tablet, 1)
    further = log_of(tablet)
    assert imported(tablet, old) == imported(phone, exported(tablet)) == "Imported. 0 games are new."
    for page, turns in ((phone, 1), (tablet, 2)):
        page.goto(table)
        assert log_of(page) == further
        take_turns(page, turns)

    apart = exported(tablet)
    assert [imported(phone, apart) for _ in range(2)] == [
        "Imported. 1 game is new.",
        "Imported. 0 games are new.",
    ]
    lengths = []
    for place in range(2):
        phone.goto("./#/games")
        phone.goto("./" + sorted(it.get_attribute("href") for it in listed(phone))[place])
        lengths.append(len(log_of(phone)))
    assert lengths == [6, 8]


def listed(page):
    expect(page.locator(".game-link")).to_have_count(2)
    return page.locator(".game-link").all()


def test_rules_and_progress_are_merged_however_the_file_was_saved(device):
    def rules(name, preset):
        return {"name": name, "rules": {"preset": preset, "switches": {}}}

    first, second = device(), device()
    keep(first, house_rules=[rules("爸爸", "classic")], lessons={"done": ["deal"]}, puzzles={"a": "solved"})
    keep(second, house_rules=[rules("爸爸", "royal")], lessons={"done": ["trail"]}, puzzles={"a": "tried"})
    text = json.dumps(json.loads(exported(first)), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert imported(second, text.encode(encoding)).startswith("Imported.")
        stored = json.loads(exported(second))["stored"]
        assert stored["cassino.house-rules.v1"] == [rules("爸爸", "royal"), rules("爸爸 (2)", "classic")]
        assert stored["cassino.lessons.v1"] == {"done": ["trail", "deal"]}
        assert stored["cassino.puzzles.v1"] == {"a": "tried"}


def test_a_bad_file_names_its_fault_and_changes_nothing(device):
    page = device()
    keep(page, lessons={"done": ["deal"]})
    good = exported(page)
    archive = json.loads(good)
    for content, says in [
        (b"Cassino record 1", "not a file exported"),
        (b"[]", "not a file exported"),
        (good[:-9], "cut short"),
        (archive | {"version": 2}, "newer version"),
        (archive | {"tables": [{"id": "a"}]}, "“tables”"),
        (
            archive | {"stored": {"cassino.puzzles.v1": {"a": "solved"}, "cassino.games.v1": [3]}},
            "cassino.games",
        ),
        (archive | {"stored": {"another.site": 1}}, "another.site"),
    ]:
        assert says in imported(page, content if isinstance(content, bytes) else json.dumps(content).encode())
        assert json.loads(exported(page)) == archive
