"""Tables as e779fa5 stored them, with what it showed their first seat."""

import json
from pathlib import Path

import pytest

from cassino import Record
from cassino.tables.documents import FORMAT, HandRow, TableRow
from tests.api.device import Device

SAVED = json.loads(Path(__file__).with_name("tables-formats-1-and-2.json").read_text(encoding="utf-8"))


def opened(name):
    device, row = Device(), TableRow(*SAVED[name]["row"])
    device.store.add(row)
    device.store.hand_rows[row.id] = [HandRow(*hand) for hand in SAVED[name]["hands"]]
    return device, [{"id": row.id, "token": token} for token in SAVED[name]["tokens"]]


@pytest.mark.parametrize("name", SAVED)
def test_a_table_opens_as_it_was_and_is_next_stored_in_the_newest_format(name):
    device, (ann, *_) = opened(name)
    shown = {field: value for field, value in SAVED[name]["shown"].items() if field != "winners"}
    before = device.at(ann, "")
    assert {field: before[field] for field in shown} == shown
    renamed = device.ask("PATCH", f"/api/tables/{ann['id']}", {"name": "Anna"}, ann["token"])
    assert json.loads(device.store.table(ann["id"]).document)["format"] == FORMAT
    assert Device(device.store).at(ann, "") == renamed
    assert len(device.at(ann, "/hands")["hands"]) == before["hands_played"]


@pytest.mark.parametrize("name", ["one_of_two_resigned", "deserted"])
def test_a_right_result_stands(name):
    device, (ann, *_) = opened(name)
    record = Record.parse(device.at(ann, "/record"))
    assert device.at(ann, "")["winners"] == list(record.scoreboard.winners) == SAVED[name]["shown"]["winners"]


def test_a_win_that_was_given_to_the_resigner_goes_to_the_best_of_the_others():
    device, (ann, *_) = opened("resigner_scored_most")
    assert SAVED["resigner_scored_most"]["shown"]["winners"] == [0]
    state = device.at(ann, "")
    assert state["winners"] == [side for side in (1, 2) if state["totals"][side] == max(state["totals"][1:])]
    assert list(Record.parse(device.at(ann, "/record")).scoreboard.winners) == state["winners"]


def test_a_game_in_play_goes_on():
    device, (ann,) = opened("plain")
    assert device.play_hand(ann)["hands_played"] == 1
