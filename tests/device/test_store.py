"""What the browser keeps: nothing is dropped or written over, and the first page reads little of it."""

import re

from playwright.sync_api import expect

from cassino.device.site.page import WEB
from tests.browser.playing import in_module, keep, saved_games
from tests.device.data import game, keep_values

FULL = """() => {
  self.transaction ??= IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (store, mode) {
    if (mode === "readwrite") throw new DOMException("", "QuotaExceededError");
    return self.transaction.call(this, store, mode);
  };
}"""


def test_every_collection_is_exported_unless_it_says_otherwise(engineless):
    declared = {
        found[1]: "exported: false" not in found[2]
        for path in WEB.rglob("*.js")
        for found in re.finditer(
            r'= collection\("([\w-]+)", (.*?)\);\n', path.read_text(encoding="utf-8"), re.S
        )
    }
    listed = in_module(engineless(), "store/exported.js", "(it) => it.EXPORTED.map(({ name }) => name)")
    assert sorted(listed) == sorted(name for name, exported in declared.items() if exported)


def test_no_game_or_record_is_dropped_and_the_first_page_reads_the_latest_and_those_that_wait(engineless):
    page = engineless()
    games = [game(f"g{n}", updated=n + 2, record=f"record {n}", recorded=1) for n in range(1100)]
    games[0]["gone"] = True  # Or its table would be asked for the record, and here no engine answers.
    keep_values(page, games=[*games, game("waits", updated=1, phase="playing", online=True, waiting=True)])
    page.reload()
    assert len(saved_games(page)) == 1101
    assert page.evaluate("'cassino.games.v1' in localStorage") is False
    page.goto("./#/")
    page.reload()
    expect(page.locator('a[href="#/table/waits"]')).to_be_visible()
    read = in_module(page, "store/games.js", "(it) => it.games().map(({ id }) => id)")
    assert read == [*(f"g{n}" for n in range(1099, 1059, -1)), "waits"]
    assert in_module(page, "transport/game-sync.js", "(it) => it.recordOf('g0')") == "record 0"


def test_two_tabs_that_change_one_entry_at_once_keep_both_changes(engineless):
    page = engineless()
    keep(page, "games", {"a": game("a", undos=0)})
    other = page.context.new_page()
    other.goto(page.url)
    count = """(it) => {
      const more = () => it.savedGames.update("a", (game) => ({ ...game, undos: game.undos + 1 }));
      window.counting = (async () => { for (let times = 0; times < 20; times++) await more(); })();
    }"""
    for tab in (page, other):
        in_module(tab, "store/games.js", "(it) => { window.store = it }")
    for tab in (page, other):
        tab.evaluate(f"({count})(store)")
    for tab in (page, other):
        tab.wait_for_function("() => store.findGame('a').undos === 40", polling=20)


def test_a_full_disk_refuses_a_new_game_and_tells_of_a_change_that_it_then_stores_when_it_can(engineless):
    page = engineless()
    keep(page, "games", {"old": game("old")})
    page.evaluate(FULL)
    refusal = "(it, game) => it.keepNewGame(game).catch((error) => error.message)"
    assert "is full" in in_module(page, "transport/game-sync.js", refusal, game("new"))
    page.locator(".toast").evaluate("it => it.remove()")
    in_module(page, "store/games.js", "(it) => void it.rememberGame({ id: 'old', undos: 1 })")
    expect(page.locator(".toast")).to_contain_text("is full")
    page.evaluate("void (IDBDatabase.prototype.transaction = self.transaction)")
    keep(page, "games", {"later": game("later")})
    page.reload()
    assert {each["id"]: each["undos"] for each in saved_games(page)} == {"old": 1, "later": 0}


def test_old_storage_stays_until_its_games_are_safely_moved(engineless):
    page = engineless()
    keep_values(page, games=[game("old")])
    page.add_init_script(f"if (!sessionStorage.freed) ({FULL})()")
    page.reload()
    assert [each["id"] for each in saved_games(page)] == ["old"]
    page.evaluate("sessionStorage.freed = 1")
    page.reload()
    assert [each["id"] for each in saved_games(page)] == ["old"]


def test_the_browser_is_asked_to_keep_its_storage_with_the_first_game(engineless):
    page = engineless()
    page.add_init_script("self.asked = 0; navigator.storage.persist = async () => ++asked")
    assert saved_games(page) == []
    assert page.evaluate("asked") == 0
    keep(page, "games", {name: game(name, online=True) for name in "ab"})
    assert page.evaluate("asked") == 1


def test_a_rated_result_outlasts_its_game_and_one_that_is_removed_unfinished_is_a_loss(engineless):
    page = engineless()
    now, unfinished = page.evaluate("Date.now()"), {"phase": "playing", "result": None, "moved": True}
    games = [
        game("won", updated=2),
        game("left", updated=1, **unfinished),
        game("open", updated=now, **unfinished),
    ]
    keep(page, "games", {each["id"]: each | {"rated": True} for each in games})
    results = "async (it) => (await it.ratedResults()).map(({ won }) => won)"
    assert in_module(page, "store/results.js", results) == [False, True]
    in_module(
        page, "transport/game-sync.js", "(it) => ['won', 'left', 'open'].forEach((id) => it.forgetGame(id))"
    )
    assert in_module(page, "store/results.js", results) == [False, True, False]
