import base64
import subprocess
import sys

import pytest

from tests.coach.situations import big_cassino_at_stake, finished_game, game_in_play, puzzles, whole_pack
from tests.live import Player, answer
from tests.server.threaded import ThreadedServer

RECORD = str(finished_game(big_cassino_at_stake(), "5H takes 5C").record(["Ann", "Bo"]))
ZH = {"Accept-Language": "zh"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ThreadedServer(tmp_path_factory.mktemp("coach")) as live:
        yield live


def test_a_seat_gets_hints_and_a_reading_in_its_language(server):
    me = server.seat_at(big_cassino_at_stake().to_json(), ["human", "builder"])
    best = answer(me.get("/hints", **ZH))["hints"][0]
    assert (best["label"], best["idea"]["name"]) == ("用 10♠ 吃 10♦", "prizes")
    assert best["idea"]["text"].startswith("先把大卡西诺")
    assert answer(me.get("/reading"))["topics"]["pairs"][0]["text"] == "Your 5♥ matches 5♣."


def test_tables_that_differ_only_in_hidden_cards_get_the_same_advice(server):
    data = whole_pack("3S 8C KD QD", "5H JC").to_json()
    swapped = data | {"hands": [data["hands"][0], data["stock"][-24:-20]]}
    swapped["stock"] = [*data["hands"][1], *data["stock"][:-24], *data["stock"][-20:]]
    first, second = (server.seat_at(each, ["human", "builder"]) for each in (data, swapped))
    for path in ("/hints", "/reading"):
        assert answer(first.get(path)) == answer(second.get(path))


@pytest.mark.parametrize("path", ["/hints", "/reading"])
def test_with_other_people_the_coach_is_off_unless_the_host_allows_it(server, path):
    closed, allowed = server.create(["human", "human"]), server.create(["human", "human"], hints=True)
    for player in (closed, closed.invite_guest()):
        assert answer(player.get(path), 403)["code"] == "hints_off"
    players = [allowed, allowed.invite_guest()]
    assert all(player.state()["hints"] for player in players)
    turn, version = (allowed.state()[field] for field in ("turn", "version"))
    assert answer(players[turn].get(path))["version"] == version
    assert players[1 - turn].get(path).status_code == (409 if path == "/hints" else 200)
    assert server.http.get(f"/api/tables/{allowed.id}{path}").status_code == 401


def test_a_review_comes_piece_by_piece(server):
    story = answer(server.http.post("/api/review", json={"record": RECORD}))
    assert story["positions"][0]["hands"] == [["5H", "TS"], ["TH", "KC"]]
    assert len(story["positions"]) == len(story["history"]) + 1 == 5
    moves = answer(server.http.post("/api/review/moves", json={"record": RECORD, "moves": [0, 3]}))["moves"]
    assert [move["verdict"] for move in moves] == ["blunder", "forced"]
    body = {"record": RECORD, "seat": 0, "losses": [moves[0]["loss"], 0]}
    assert answer(server.http.post("/api/review/balance", json=body))["own"] == -moves[0]["loss"]


def test_trying_again_opens_a_table_at_that_move(server):
    opened = answer(server.http.post("/api/review/retry", json={"record": RECORD, "move": 1}), 201)
    me = Player(server, opened["id"], opened["seat"], opened["token"])
    state = me.state()
    assert (state["seat"], state["turn"], state["hand"], state["table"]) == (1, 1, ["TH", "KC"], ["TD"])
    me.play_hand()
    story = answer(server.http.post("/api/review", json={"record": me.get("/record").text}))
    assert story["history"][0]["move"] == "5H takes 5C"


@pytest.mark.parametrize("path", ["", "/moves", "/balance", "/retry"])
def test_nothing_of_a_hand_in_play_is_reviewed(server, path):
    record = str(game_in_play(moves=50).record())
    body = {"record": record, "hand": 2, "moves": [0], "move": 0, "seat": 0, "losses": [0, 0]}
    assert answer(server.http.post(f"/api/review{path}", json=body), 422)["code"] == "hand_in_play"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_record_file_is_opened_without_its_unfinished_hand(server, encoding):
    text = str(game_in_play(moves=50).record(["小明", "Bo"])).replace("\n", "\r\n")
    file = base64.b64encode(text.encode(encoding)).decode()
    record = answer(server.http.post("/api/review/record", json={"file": file}))["record"]
    assert ("小明" in record, "Hand 1" in record, "Hand 2" in record) == (True, True, False)


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("/review", {"record": RECORD, "hand": 9}, "no_hand"),
        ("/review", {"record": RECORD.replace("takes 5C", "takes TD")}, "damaged_record"),
        ("/review/record", {"file": "a"}, "bad_request"),
        ("/review/moves", {"record": RECORD, "moves": [-1]}, "no_such_move"),
        ("/review/moves", {"record": RECORD, "moves": [0] * 9}, "bad_request"),
        ("/review/balance", {"record": RECORD, "seat": 2, "losses": [0, 0]}, "no_such_seat"),
        ("/review/balance", {"record": RECORD, "seat": 0, "losses": [0]}, "bad_request"),
        ("/review/retry", {"record": RECORD, "move": 4}, "no_such_move"),
        ("/review/retry", {"record": RECORD, "move": 0, "level": "grandmaster"}, "bad_request"),
        ("/advice", {"hands": [[{"habit": "sulking", "loss": 1}]]}, "bad_request"),
        ("/advice", {"hands": [[{"habit": "timing", "loss": -1}]]}, "bad_request"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(server, path, body, code):
    assert answer(server.http.post(f"/api{path}", json=body), 422)["code"] == code


def test_a_puzzle_shows_only_what_can_be_known_until_it_is_solved(server):
    puzzle = next(each for each in puzzles() if not each.is_exact)
    path = f"/api/puzzles/{puzzle.id}"
    state = answer(server.http.get(path))["state"]
    assert not [card for card in puzzle.view.unseen if f"'{card}'" in str(state)]
    best, second = str(puzzle.best), str(puzzle.lure)
    wrong = answer(server.http.post(f"{path}/moves", json={"move": second}))
    assert (wrong["right"], wrong["states"]) == (False, [])
    right = answer(server.http.post(f"{path}/moves", json={"move": best.lower()}))
    assert right["right"]
    assert right == answer(server.http.get(f"{path}/solution"))
    assert answer(server.http.get("/api/puzzles/none"), 404)["code"] == "no_such_puzzle"


def test_a_second_look_warns_only_of_a_blunder(server):
    me = server.seat_at(big_cassino_at_stake().to_json(), ["human", "builder"])
    looks = [answer(me.post("/second-look", {"move": move})) for move in ("5H takes 5C", "TS takes TD")]
    assert looks == [{"blunder": True, "habit": "prizes"}, {"blunder": False, "habit": None}]


def test_a_fault_comes_back_as_a_puzzle(server):
    [move] = answer(server.http.post("/api/review/moves", json={"record": RECORD, "moves": [0]}))["moves"]
    path = f"/api/puzzles/{move['puzzle']}"
    assert answer(server.http.get(path))["state"]["hand"] == ["5H", "TS"]
    tried = [
        server.http.post(f"{path}/moves", json={"move": move[each]["move"]}) for each in ("played", "better")
    ]
    assert [answer(each)["right"] for each in tried] == [False, True]


def test_under_house_rules_a_puzzle_is_mined(server):
    rules = {"preset": "danish", "switches": {"high_cards": "either", "builds_in_sums": True}}
    assert answer(server.http.post("/api/practice/next", json=rules))["id"] is None
    codes = (
        answer(server.http.post("/api/practice/mine", json=rules | {"seed": seed}))["code"]
        for seed in "123456"
    )
    path = f"/api/puzzles/{next(filter(None, codes))}"
    assert answer(server.http.get(path))["rules"]["changes"] == rules["switches"]
    assert answer(server.http.get(f"{path}/solution"))["right"]


def test_the_routes_load_without_numba():
    """The first page is up while the kernel still compiles."""
    code = "import sys, cassino.api.operations.coach; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
