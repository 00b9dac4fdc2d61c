"""What a person does with no other: set deals, the rating, and the analysis board."""

import json
from pathlib import Path
from random import Random

import pytest

from cassino import Position, Rules, bots
from cassino.api.local import LocalApi, MemoryStore
from cassino.api.practice import open_practice
from cassino.bots import analysis
from cassino.coach.advice.assumptions import with_the_rest
from cassino.core.game.hand import Hand
from cassino.core.game.record import Record
from cassino.core.rules.presets import PRESETS
from cassino.learn.layout import read_layout

RECORD = (Path(__file__).parents[1] / "coach/records/can-wait.txt").read_text(encoding="utf-8")
LAYOUT = {"hand": "TD 3S 8C KH", "table": "4H 6S 5H [9: 2C 7D @1]"}


@pytest.fixture
def api():
    return LocalApi(MemoryStore())


def ask(api, path, body=None, token=None, status=200):
    reply = api.request("GET" if body is None else "POST", path, body and json.dumps(body), token)
    assert reply.status == status, reply.text
    return json.loads(reply.text)


def played(api, table, level):
    """The last state of a table, whose person plays as a level does."""
    path, bot = f"/api/tables/{table['id']}", bots.create(level, seed=0, effort=200)
    while (state := ask(api, path, token=table["token"]))["phase"] == "playing":
        if not api.computer_turn(table["id"]):
            move = str(bot.choose(api.tables.read(table["id"]).view(table["seat"])))
            ask(api, f"{path}/moves", {"move": move, "version": state["version"]}, table["token"])
    return state


def test_the_daily_deal_follows_from_the_date_in_every_release(api):
    def dealt(date):
        table = ask(api, "/api/deals", {"date": date}, status=201)
        state = ask(api, f"/api/tables/{table['id']}", token=table["token"])
        return state["hand"], state["table"], state["turn"]

    assert dealt("2026-12-26") == (["3S", "3D", "7H", "KS"], ["4H", "5S", "JS", "QH"], 1)
    assert dealt("2026-12-27")[0] != dealt("2026-12-26")[0]
    assert dealt("2026-12-27")[2] != dealt("2026-12-26")[2]


def test_whoever_plays_as_the_expert_does_gets_its_margin(api):
    deal = {"date": "2027-01-05"}
    yardstick = ask(api, "/api/deals/yardstick", deal)
    ours, theirs = played(api, ask(api, "/api/deals", deal, status=201), "expert")["totals"]
    assert (yardstick["expert"], yardstick["sender"]) == (ours - theirs, None)
    [hand] = Record.parse(ask(api, "/api/replay/unpack", {"code": yardstick["code"]})["record"]).hands
    assert hand.position.count().points == (ours, theirs)


def test_a_sent_deal_has_the_senders_cards_and_margin(api):
    [sent] = Record.parse(RECORD).hands
    deal = {"code": ask(api, "/api/replay/pack", {"record": RECORD})["code"], "seat": 1, "level": "novice"}
    table = ask(api, "/api/deals", deal, status=201)
    state = ask(api, f"/api/tables/{table['id']}", token=table["token"])
    assert (tuple(state["hand"]), state["seats"][0]["level"]) == (sent.start.hands[1], "novice")
    first, second = sent.position.count().points
    assert ask(api, "/api/deals/yardstick", deal)["sender"] == second - first


@pytest.mark.parametrize(
    ("path", "body", "says"),
    [
        ("/api/deals", {"name": "Ann"}, "either"),
        ("/api/deals", {"date": "2026-02-30"}, "must be a date"),
        ("/api/deals", {"code": "1abc"}, "link"),
        ("/api/analysis", {"layout": {"hand": "", "table": "5H"}}, "1 to 4"),
        ("/api/analysis", {"layout": {"hand": "9S 9H 9D 9C", "table": "[9: 2C 7D @1]"}}, "cannot arise"),
        ("/api/rating", {"games": [{"level": "random", "won": True}]}, "novice"),
    ],
)
def test_a_bad_request_names_its_cause(api, path, body, says):
    assert says in ask(api, path, body, status=422)["message"]


def test_a_rating_follows_results_and_grows_surer(api):
    def rated(*games):
        return ask(api, "/api/rating", {"games": [{"level": level, "won": won} for level, won in games]})

    even = rated(*[("strong", True), ("strong", False)] * 15)
    assert abs(even["history"][-1]["rating"] - even["levels"]["strong"]) < 50
    assert even["history"][-1]["deviation"] < even["history"][0]["deviation"] / 3
    assert even["even_level"] == "strong"
    assert rated(*[("regular", False)] * 5)["even_level"] == "novice"
    gains = [rated((level, True))["history"][-1]["rating"] for level in bots.LEVELS]
    assert gains == sorted(set(gains))


def test_the_board_ranks_moves_says_what_it_assumes_and_plays_on(api):
    answer = ask(api, "/api/analysis", {"layout": LAYOUT})
    assert answer == ask(api, "/api/analysis", {"layout": LAYOUT})  # The made-up hidden cards tell nothing.
    margins = [hint["margin"] for hint in answer["hints"]]
    assert margins == sorted(margins, reverse=True)
    assert answer["hints"][0]["move"] == "TD takes 4H 6S"
    assert "The stock has 39 cards. 4 unseen cards" in answer["assumed"]
    table = ask(api, "/api/analysis/play", {"layout": LAYOUT}, status=201)
    assert any(card[0] == "9" for card in api.tables.read(table["id"]).hand.start.hands[1])
    assert played(api, table, "greedy")["phase"] == "over"


@pytest.mark.parametrize("preset", sorted(set(PRESETS) - {"swedish", "finnish", "finnish_pot", "misere"}))
@pytest.mark.parametrize(("hand", "table"), [("TD 3S", "4H [9: 2C 7D @1]"), ("8C 2D 5S", "[8: 3S 5H @2] AH")])
def test_imagined_deals_of_a_typed_position_back_its_builds_and_play_to_the_end(preset, hand, table):
    layout = read_layout(Rules.preset(preset), hand, table).position
    view = with_the_rest(layout, Random(1)).position.view(0)
    [build] = view.builds
    assert all(hands[build.owner] >> 4 * (build.value - 1) & 15 for hands in analysis.imagine(view, 20))
    assert {line.move for line in bots.analyse(view, effort=8)} == set(view.legal_moves())


def test_show_me_plays_legal_moves_from_the_position_and_shows_no_true_hidden_card(api):
    spot = {"record": RECORD, "index": 10}
    best, second, *_ = ask(api, "/api/analysis", spot)["hints"]
    lines = ask(api, "/api/analysis/lines", {**spot, "move": best["move"], "against": second["move"]})
    before = Record.parse(RECORD).hands[0].positions[10]
    assert [line["move"] for line in lines["lines"]] == [best["move"], second["move"]]
    for line in lines["lines"]:
        now, after, *later = line["states"]
        assert (tuple(now["hand"]), tuple(now["table"])) == (before.hands[before.turn], before.table)
        assert tuple(after["table"]) == before.play(line["move"]).table
        assert later

    def shown(opponent, stock):
        data = {"hands": [["TD", "3S"], opponent], "table": ["4H", "6S"], "stock": stock}
        table = open_practice(api.tables, Hand(Position.from_json(data)), 0)
        return ask(api, f"/api/tables/{table['id']}/lines", {"move": "TD takes 4H 6S"}, table["token"])

    assert shown(["3H", "9C"], ["KD", "2S"]) == shown(["KD", "2S"], ["9C", "3H"])


def test_the_computer_plays_itself_a_whole_hand(api):
    code = ask(api, "/api/deals/exhibition", {"preset": "misere", "players": 3, "seed": "a"})["code"]
    record = Record.parse(ask(api, "/api/replay/unpack", {"code": code})["record"])
    assert (record.terms.rules.name, len(record.hands[0].history)) == ("misere", 48)
