"""What makes a move stale, what runs a clock, and which games count."""

import time

import pytest

from cassino import bots
from cassino.tables import playing
from cassino.tables.steps import ACTING_SECONDS
from tests.api.device import Device
from tests.api.people import People


def test_a_move_is_stale_only_if_play_has_moved_on():
    table = People(["human"] * 3, hints=True)
    ann, bo, cy = table.filled()
    seen = table.look(ann)
    table.call("PATCH", bo, "", {"name": "Bob"})
    for path, body in [
        ("/say", {"phrase": "oops"}),
        ("/transfer", {}),
        ("/watch-link", {}),
        ("/reading", None),
        ("/stand-in", {"seat": 1}),
        ("/take-back", {}),
    ]:
        table.at(bo, path, body)
    table.at(cy, "/resign", {})
    first, other = ({"move": move, "version": seen["version"]} for move in seen["moves"][:2])
    assert table.refusal(ann, "/moves", first | {"version": 99}, 409) == "stale_version"
    assert table.at(ann, "/moves", first) == table.at(ann, "/moves", first)
    assert table.refusal(ann, "/moves", other, 409) == "stale_version"


def test_a_computers_move_outlasts_a_new_name_but_not_its_persons_return():
    table = People(["human", "human"])
    ann, bo = table.filled()
    table.at(ann, "/stand-in", {"seat": 0})
    asked = table.api.tables.read(ann["id"])
    chosen = next(asked.view(0).legal_moves())
    table.call("PATCH", bo, "", {"name": "Bob"})
    assert playing.computer_move(table.api.tables.read(ann["id"]), chosen, asked.version).stood_in == (0,)
    table.at(ann, "/take-back", {})
    back = table.api.tables.read(ann["id"])
    assert playing.computer_move(back, chosen, asked.version) is back


@pytest.mark.parametrize("terms", [{"clock": 600}, {}, {"pace": "slow", "days": 1}])
def test_nothing_but_play_starts_a_wait_anew(terms, monkeypatch):
    table = People(["human", "human"], **terms)
    ann, _ = table.filled()
    before = table.look(ann)
    monkeypatch.setattr(time, "time", lambda: before["updated"] + 100)
    table.call("PATCH", ann, "", {"name": "Anna"})
    table.at(ann, "/stand-in", {"seat": 0})
    after = table.at(ann, "/take-back", {})
    assert (after["deadline"], after["waited"]) == (before["deadline"], pytest.approx(100))


def test_the_clock_stands_while_the_computers_moves_are_acted_out(monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    table = People(["human", "greedy", "greedy", "human"], clock=20)
    ann, di = table.filled()
    table.step(ann)
    assert table.state(di)["deadline"] == pytest.approx(now + 20 + 2 * ACTING_SECONDS, abs=0.01)
    table.step(di)
    assert table.state(ann)["deadline"] == now + 20


@pytest.mark.parametrize(
    ("terms", "rated"),
    [
        ({}, True),
        ({"target": 16}, True),
        ({"target": 11}, False),
        ({"hands": 9}, False),
        ({"seats": ["human", "greedy"]}, False),
        ({"seats": ["human", "local"]}, False),
        ({"seats": ["human", "expert", "expert"]}, False),
    ],
)
def test_which_games_are_rated(terms, rated):
    device = Device()
    assert device.at(device.post("/api/tables", {"seats": ["human", "expert"]} | terms), "")["rated"] is rated


@pytest.mark.parametrize("aid", ["/hints", "/reading", "/lines", "/second-look", "/undo"])
def test_any_hint_or_undo_is_kept_with_the_table(aid):
    table = People(["human", "greedy"])
    table.step()
    before = table.state(table.made)
    move = {"move": before["moves"][0]}
    body = {"/lines": move, "/second-look": move, "/undo": {"version": before["version"]}}.get(aid)
    table.at(table.made, aid, body)
    assert (before["aided"], Device(table.store).at(table.made, "")["aided"]) == (False, True)


def test_a_computer_that_fails_makes_no_move(monkeypatch):
    table = People(["expert", "human"])
    monkeypatch.setattr(bots, "create", lambda *_, **__: None)
    with pytest.raises(Exception, match="could not move"):
        table.api.computer_turn(table.made["id"])
    assert table.look(table.made)["history"] == []
