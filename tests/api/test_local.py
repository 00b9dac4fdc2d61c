"""A whole game with no server, no SQL and no thread."""

import subprocess
import sys

from cassino import Record
from cassino.api.registry import operations
from tests.api.device import Device


def test_a_game_is_played_kept_and_replayed():
    device = Device()
    made = device.post("/api/tables", {"seats": ["greedy", "human"], "hands": 2, "name": "Ann"})
    assert device.play_hand(made)["phase"] == "scored"
    device.at(made, "/ready", {})
    end = Device(device.store).play_hand(made)
    assert (end["phase"], end["hands_played"]) == ("over", 2)
    record = device.at(made, "/record")
    assert list(Record.parse(record).totals) == end["totals"]
    assert device.post("/api/replay", {"record": record})["hands"][1]["scores"] == end["result"]["scores"]
    assert device.at(made, "/hands")["hands"][0].items() <= device.at(made, "/hands/0").items()
    again = made | device.at(made, "/rematch", {})
    assert device.state(again)["turn"] == 1


def test_a_resent_move_changes_nothing_and_a_stale_one_is_refused():
    device = Device()
    made = device.post("/api/tables", {"seats": ["human", "greedy"]})
    first = device.state(made)
    sent = {"move": first["moves"][0], "version": first["version"]}
    after = device.at(made, "/moves", sent)
    assert device.at(made, "/moves", sent) == after
    assert device.at(made, "/moves", sent | {"version": 0}, status=409)["code"] == "stale_version"
    assert device.at(made | {"token": "x"}, "", status=401)["code"] == "bad_token"


def test_a_change_made_in_another_tab_is_seen():
    one = Device()
    made = one.post("/api/tables", {"seats": ["human", "greedy"]})
    one.state(made)
    assert Device(one.store).play_hand(made) == one.state(made)


def test_an_address_has_one_operation_and_each_says_what_it_is_for():
    addresses = [(each.method, each.path) for each in operations()]
    assert len(addresses) == len(set(addresses))
    assert [each.path for each in operations() if not each.function.__doc__] == []
    assert [each.path for each in operations() if each.heavy and "desk" in each.parameters] == []


FIRST_DEAL = """
import json, sys, threading
from cassino.api.local import LocalApi, MemoryStore
api = LocalApi(MemoryStore())
made = json.loads(api.request("POST", "/api/tables", '{"seats": ["greedy", "human"]}').text)
assert api.request("POST", f"/api/tables/{made['id']}/start", None, made["token"]).status == 200
assert api.computer_turn(made["id"]) and threading.active_count() == 1
print(*sys.modules)
assert api.request("GET", "/api/nothing").status == 404
print(*sys.modules)
"""


def test_a_first_deal_loads_little_and_no_operation_loads_a_server_or_a_compiler():
    output = subprocess.check_output([sys.executable, "-c", FIRST_DEAL], text=True)
    at_first, in_all = (set(line.split()) for line in output.splitlines())
    assert "cassino.coach" in in_all
    assert not at_first & {"cassino.coach", "cassino.learn.rulings", "segno", "charset_normalizer"}
    assert not in_all & {"starlette", "fastapi", "sqlalchemy", "numpy", "numba", "cassino.server"}
