"""The page's own calculations, run in the browser against Python's."""

import hashlib
import random
from dataclasses import replace
from pathlib import Path

import pytest

from cassino import Rules
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.shuffle import deal
from cassino.core.rules.presets import PRESETS
from cassino.server.http.files import WEB, without_comments

ACORN = Path(__file__).parents[2] / "node_modules/acorn/dist/acorn.js"


@pytest.fixture
def call(page):
    """Calls a module's function with each list of arguments."""
    page.goto("/")
    script = """async ([module, name, calls]) => {
      const action = (await import(module))[name];
      return calls.map((values) => action(...values));
    }"""
    return lambda module, name, calls: page.evaluate(script, [module, name, calls])


def test_every_script_and_style_sheet_means_the_same_without_its_comments(page):
    files = {str(path): path.read_bytes() for kind in ("js", "css") for path in WEB.rglob(f"*.{kind}")}
    assert len(files) > 100
    traps = {
        "template.js": b"`a\n  // b\n`",
        "comment.js": b"a; /* b\n// c */ d;\ne; /* f */",
        "comment.css": b"a { top: 0 } /* b\n// c */ d { top: 0 }\n/* e */",
    }
    page.goto("/")
    page.evaluate(ACORN.read_text(encoding="utf-8"))
    script = """(files) => {
      const placeless = (key, value) =>
        key === "start" || key === "end" ? undefined : typeof value === "bigint" ? `${value}` : value;
      function meaning(name, text) {
        const asModule = { ecmaVersion: "latest", sourceType: "module" };
        if (name.endsWith(".js")) return JSON.stringify(acorn.parse(text, asModule), placeless);
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(text);
        // A value with a variable in it keeps its indents.
        return [...sheet.cssRules].map((rule) => rule.cssText).join().replace(/\\n */g, "\\n");
      }
      return files.filter(([name, a, b]) => meaning(name, a) !== meaning(name, b)).map(([name]) => name);
    }"""
    both = [[name, text.decode(), without_comments(text).decode()] for name, text in (files | traps).items()]
    assert page.evaluate(script, both) == list(traps)


def test_sha256_agrees_with_hashlib_across_block_boundaries(call):
    texts = ["a" * length for length in range(200)] + ["卡西诺 ♠"]
    expected = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    assert call("/kit/sha256.js", "sha256", [[text] for text in texts]) == expected


def test_the_page_deals_what_the_referee_deals(call):
    calls, expected = [], []
    for preset in PRESETS:
        for number in range(36):
            rules = Rules.preset(preset, opening=("as_dealt", "clean", "covered", "covered")[number % 4])
            if rules.high_cards == "finnish" and number % 3:
                rules = replace(rules, high_cards="either")
            terms, seed = Terms(rules, players=2 + number % 5), f"{preset}:{number}"
            dealt = deal(Scoreboard.blank(terms).setup._replace(dealer=terms.dealer(number)), seed).to_json()
            calls.append([seed, terms.players, dealt["dealer"], rules.switches()])
            expected.append(dealt)
    for ours, theirs in zip(call("/screens/game/ending/shuffle.js", "deal", calls), expected, strict=True):
        assert ours["stock"] == theirs["stock"]
        assert set(ours["covered"]) == set(theirs.get("covered", ()))
        assert set(ours["table"]) == set(theirs["table"])
        assert list(map(set, ours["hands"])) == list(map(set, theirs["hands"]))


@pytest.mark.parametrize(("preset", "players"), [("casual", 2), ("classic", 3)])
def test_a_tampered_shuffle_fails_in_the_page(call, server, preset, players):
    me = server.create(["human"] + ["random"] * (players - 1), preset=preset, start="host")
    pledge = {"commitment": me.state()["next_commitment"], "randomness": "ab" * 32}
    me.post("/start", {"randomness": pledge["randomness"]})
    state = me.play_hand()
    shuffle = state["result"]["shuffle"]
    history = state["history"]
    swapped = [{**history[0], "move": history[1]["move"]}, {**history[1], "move": history[0]["move"]}]
    # At a table that a host's device deals, the value counts only as a guest's.
    guest, host = {"kind": "human", "local": True}, {"kind": "human", "host": True}
    relayed = {**state, "relay": {"hosting": False}, "seats": [guest, host, *state["seats"][2:]]}
    cases = [
        ("mixed", state, shuffle, pledge),
        ("mixed", relayed, shuffle, pledge),
        ("sound", relayed, {**shuffle, "contributors": [1]}, pledge),
        ("sound", relayed, {**shuffle, "contributors": [2]}, pledge),
        ("sound", state, shuffle, None),
        ("sound", state, shuffle, {**pledge, "randomness": "cd" * 32}),
        ("wrong_secret", state, {**shuffle, "secret": "0" * 64}, pledge),
        ("wrong_secret", state, shuffle, {**pledge, "commitment": "0" * 64}),
        ("wrong_cards", state, {**shuffle, "randomness": []}, pledge),
        ("wrong_cards", {**state, "history": swapped + history[2:]}, shuffle, pledge),
    ]
    verdicts = call("/screens/game/ending/shuffle.js", "checkShuffle", [list(case[1:]) for case in cases])
    assert verdicts == [case[0] for case in cases]


LAY_OUT = """async ([tables, width, height]) => {
  const layOut = (await import("/table/layout.js")).createLayout();
  return tables.map((pieces) => {
    const { grid, places } = layOut(pieces, width, height);
    return { grid, places: Object.fromEntries(places) };
  });
}"""


def random_tables():
    """Cards are laid, taken and built on, until the table is crowded and after."""
    chance, pieces = random.Random(1), []
    for number in range(400):
        roll, name = chance.random(), f"p{number}"
        if roll < 0.15 and pieces:
            base = chance.choice(pieces)
            pieces = [piece for piece in pieces if piece is not base]
            pieces.append({"key": name, "span": 2, "parts": [*base["parts"], name]})
        elif roll < (0.9 if number > 250 else 0.65) and len(pieces) < 40:
            pieces = [*pieces, {"key": name, "span": 1, "parts": [name]}]
        else:
            pieces = [piece for piece in pieces if chance.random() < 0.7]
        yield pieces


def test_pieces_lie_centred_and_apart_and_keep_their_order(page):
    tables = list(random_tables())
    page.goto("/")
    for width, height in (344, 280), (306, 250), (900, 400), (60, 20):
        before = {}
        for pieces, now in zip(tables, page.evaluate(LAY_OUT, [tables, width, height]), strict=True):
            grid, places = now["grid"], now["places"]
            assert set(places) == {piece["key"] for piece in pieces}
            assert min(grid["card"], grid["pitch"]) >= 44
            for row in range(grid["rows"]):
                lying = [it for it in places.values() if it["row"] == row]
                cells = [it["column"] + step for it in lying for step in range(it["span"])]
                assert len(set(cells)) == len(cells)
                assert min(cells) == -(max(cells) + 1), "a row is off centre"
                across = (max(cells) + 1 - min(cells)) * (grid["card"] + grid["gap"]) - grid["gap"]
                assert across <= max(width, 92)
            if len(pieces) <= 12:
                assert [key for key in places if key in before] == [key for key in before if key in places]
            before = places


def test_a_taken_card_leaves_a_gap_for_the_next_and_a_build_lies_where_its_card_lay(page):
    def cards(names):
        return [{"key": name, "span": 1, "parts": [name]} for name in names]

    built = [*cards("axc"), {"key": "[8]", "span": 2, "parts": ["d", "e"]}, *cards("f")]
    page.goto("/")
    tables = [cards("abcdef"), cards("acdef"), cards("acdefx"), built]
    dealt, taken, trailed, building = page.evaluate(LAY_OUT, [tables, 344, 280])
    assert dealt["grid"]["card"] > 90
    assert dealt["grid"] == taken["grid"] == trailed["grid"] == building["grid"]
    assert taken["places"] == {key: place for key, place in dealt["places"].items() if key != "b"}
    assert trailed["places"] == {**taken["places"], "x": dealt["places"]["b"]}
    assert building["places"]["[8]"] == {**dealt["places"]["d"], "span": 2}


@pytest.mark.parametrize("box", [(404, 70), (348, 120), (200, 140)])
def test_cards_that_fit_whole_are_not_cut_down(page, box):
    page.goto("/")
    pieces = [{"key": f"p{number}", "span": 1, "parts": []} for number in range(4)]
    [laid] = page.evaluate(LAY_OUT, [[pieces], *box])
    assert laid["grid"]["pitch"] >= laid["grid"]["card"] * 1.4 + 2
