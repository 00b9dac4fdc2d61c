"""Export and import: everything goes, and nothing is destroyed."""

import json

from playwright.sync_api import expect

from tests.browser.checks import check_screen
from tests.browser.playing import in_module, keep, saved_games
from tests.device.data import archive, exported, game, imported, keep_values, tables_of
from tests.device.playing import deal, log_of, take_turns


def test_a_game_goes_to_another_device_and_back_and_one_that_went_two_ways_is_kept_twice(
    open_device, shared_host
):
    phone, tablet = (open_device(shared_host.url, service_workers="block") for _ in range(2))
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


def test_rules_and_progress_are_merged_however_the_file_was_saved(engineless):
    def rules(name, preset):
        return {"name": name, "rules": {"preset": preset, "switches": {}}}

    first, second = engineless(), engineless()
    keep_values(
        first, house_rules=[rules("爸爸", "classic")], lessons={"done": ["deal"]}, puzzles={"a": "solved"}
    )
    keep_values(
        second, house_rules=[rules("爸爸", "royal")], lessons={"done": ["trail"]}, puzzles={"a": "tried"}
    )
    text = json.dumps(json.loads(exported(first)), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert imported(second, text.encode(encoding)).startswith("Imported.")
        stored = json.loads(exported(second))["stored"]
        assert stored["cassino.house-rules.v1"] == [rules("爸爸", "royal"), rules("爸爸 (2)", "classic")]
        assert stored["cassino.lessons.v1"] == {"done": ["trail", "deal"]}
        assert stored["cassino.puzzles.v1"] == {"a": "tried"}


def test_a_bad_file_names_its_fault_and_changes_nothing(engineless):
    page = engineless()
    keep_values(page, lessons={"done": ["deal"]})
    good = exported(page)
    progress = {"cassino.puzzles.v1": {"a": "solved"}}
    for content, says in [
        (b"Cassino record 1", "not a file exported"),
        (b"[]", "not a file exported"),
        (good[:-9], "cut short"),
        (archive() | {"version": 3}, "newer version"),
        (archive(inventions={}), "newer version"),
        (archive(tables=[{"id": "a"}]), "“tables”"),
        (archive(progress, games={"a": 3}), "“games”"),
        (archive(progress, games={"a": game("b")}), "“games”"),
        (archive(progress | {"cassino.games.v1": [3]}) | {"version": 1}, "“games”"),
        (archive({"cassino.rules.v1": None}), "cassino.rules"),
        (archive({"another.site": 1}), "another.site"),
    ]:
        assert says in imported(page, content)
    assert exported(page) == good


def test_no_imported_game_or_rules_can_break_a_page(engineless):
    page, unknown = engineless(), {"preset": "martian", "switches": {}}
    fields = in_module(page, "store/games.js", "(it) => Object.keys(it.savedGames.declared.tidy({}))")
    values = [None, "text", -1, 1e300, [], [None], [[7]], {}, {"date": "x"}, unknown]
    games = {
        f"{phase}{field}{number}": {field: value, "phase": value if field == "phase" else phase}
        for phase in ("over", "playing")
        for field in set(fields) - {"id", "token"}
        for number, value in enumerate(values)
    }
    games = {name: game(name, levels=[None, None], updated=1) | odd for name, odd in games.items()}
    stored = {"cassino.rules.v1": unknown, "cassino.house-rules.v1": [{"name": "Mars", "rules": unknown}]}
    assert imported(page, archive(stored, games=games)).endswith("left out: Mars.")
    assert len(
        in_module(
            page,
            "parts/game-list.js",
            "(it, all) => all.map((game) => it.gameLink(game).text)",
            saved_games(page),
        )
    ) == len(games)
    in_module(page, "screens/statistics/rivalries.js", "(it, all) => it.rivalries(all)", saved_games(page))
    keep_values(page, rules=unknown)  # as an earlier release would have imported it
    for path, shown in ("", ".play"), ("games", ".game-link"), ("new", "form"):
        page.goto(f"./#/{path}")
        expect(page.locator(shown).first).to_be_visible()


def test_a_large_export_is_several_files_that_import_in_any_order(engineless):
    first, second = engineless(), engineless()
    keep(first, "games", {name: game(name, recorded=1) for name in "abcde"})
    keep(first, "records", {name: {"text": name * 5000, "hands": 1} for name in "abcde"})
    files = in_module(first, "store/archive.js", "(it) => it.exportAll(10_000)")
    said = [imported(second, text.encode()) for text in reversed(files)]
    assert said == ["Imported. 1 game is new.", *["Imported. 2 games are new."] * 2]
    assert json.loads(exported(second)) == json.loads(exported(first))


def test_a_game_whose_table_has_gone_still_replaces_an_earlier_copy_and_stands_beside_another(engineless):
    def copy(*trail):
        table = {
            "id": "a",
            "row": {"id": "a", "document": "", "version": len(trail)},
            "hands": [],
            "trail": trail,
        }
        return archive(tables=[table], games={"a": game("a", phase="playing", updated=trail[-1])})

    page = engineless()
    marks = in_module(page, "store/tables.js", "(it) => it.trailOf({ trail: [1, 2, 3] })")
    record = {"text": "whole", "hands": 1, "trail": marks}
    pruned = archive(games={"a": game("a", gone=True, updated=3)}, records={"a": record})
    for file in copy(1, 2), pruned, copy(1):
        imported(page, file)
    assert [(each["phase"], each["gone"]) for each in saved_games(page)] == [("over", True)]
    assert tables_of(page) == {}
    for file in copy(1, 4), copy(1, 4, 5), copy(1, 4, 6):
        imported(page, file)
    assert sorted(table["trail"] for table in tables_of(page).values()) == [[1, 4, 5], [1, 4, 6]]
    assert len(saved_games(page)) == 3
