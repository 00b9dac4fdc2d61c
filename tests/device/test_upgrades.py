"""What earlier releases left in a browser, or exported."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.playing import in_module, keep, saved_games
from tests.device.data import RELEASED_EXPORT, exported, imported, tables_of
from tests.device.playing import log_of, take_turns

RELEASED = json.loads(RELEASED_EXPORT)
DAILY, UNFINISHED, FINISHED = GAMES = RELEASED["stored"]["cassino.games.v1"]

_AS_IT_WAS = """async ({ stored, tables }) => {
  for (const [key, value] of Object.entries(stored)) localStorage[key] = JSON.stringify(value);
  const request = indexedDB.open("cassino", 1);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("tables", { keyPath: "id" });
    for (const table of tables) store.put(table);
  };
  await new Promise((done) => (request.onsuccess = done));
}"""


def as_released(page):
    page.goto("./licences.txt")
    page.evaluate(_AS_IT_WAS, RELEASED)
    page.goto("./#/data")
    return page


def test_the_second_releases_browser_and_its_export_both_open_whole(engineless):
    upgraded, other = as_released(engineless()), engineless()
    assert imported(other, RELEASED_EXPORT) == "Imported. 3 games are new."
    for page in upgraded, other:
        file, old = json.loads(exported(page)), RELEASED["stored"]
        kept = file["collections"]
        for game in GAMES:
            assert (
                kept["games"][game["id"]].items()
                >= {key: game[key] for key in game.keys() - {"record"}}.items()
            )
        assert kept["records"] == {FINISHED["id"]: {"text": FINISHED["record"], "hands": 1}}
        for name in "rated", "hands", "daily":
            assert kept[name] == old[f"cassino.{name}.v1"]
        assert sorted(kept["pledges"].values(), key=str) == sorted(old["cassino.pledges.v1"], key=str)
        for name in "setup", "rules", "house-rules":
            assert file["stored"][f"cassino.{name}.v1"] == old[f"cassino.{name}.v1"]
        assert tables_of(page) == {table["id"]: table for table in RELEASED["tables"]}


def test_its_games_play_on_and_a_finished_table_makes_way_for_its_record(open_device, shared_host):
    page = as_released(open_device(shared_host.url, service_workers="block"))
    page.goto(f"./#/table/{UNFINISHED['id']}")
    assert len(log_of(page)) == 4
    take_turns(page, 1)
    assert len(log_of(page)) == 6
    for days, left in (1, GAMES), (3, [DAILY, UNFINISHED]):
        page.clock.set_fixed_time(FINISHED["updated"] / 1000 + days * 86_400)
        in_module(page, "transport/device/pruning.js", "(it) => it.pruneTables()")
        assert tables_of(page).keys() == {game["id"] for game in left}
    assert imported(page, RELEASED_EXPORT) == "Imported. 0 games are new."
    assert FINISHED["id"] not in tables_of(page)
    page.goto(f"./#/replay/{FINISHED['id']}")
    page.wait_for_selector(".stepper")

    # Had that been a day's deal, its hand would count in the statistics too.
    keep(page, "daily", {"2026-12-01": {"id": "try", "at": 0, "zone": 0}})
    for name in "try", "again":
        keep(page, "games", {name: FINISHED | {"id": name, "practice": True, "deal": {"date": "2026-12-01"}}})
        keep(page, "records", {name: {"text": FINISHED["record"], "hands": 1}})
    page.goto("./#/statistics")
    expect(page.locator('[data-topic="points"]')).to_contain_text("Over 2 hands")


def test_the_first_releases_games_keep_their_rules_name(engineless):
    page = engineless()
    page.goto("./licences.txt")
    saved = Path(__file__).parents[1] / "browser/storage-format-1.json"
    page.evaluate("saved => Object.assign(localStorage, saved)", json.loads(saved.read_bytes()))
    page.goto("./#/")
    expect(page.locator(".last-setup")).to_contain_text("Dad")
    assert [game["rulesName"] for game in saved_games(page)] == ["Dad", "Dad"]
