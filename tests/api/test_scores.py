"""A stored table keeps all of the score: pots, the verdict, and what lies under the opening."""

from dataclasses import replace
from functools import partial
from itertools import count

import pytest

from cassino import Position, Record, Rules, bots
from cassino.core.game.hand import Hand
from cassino.core.hand import shuffle
from cassino.tables import documents, seating
from tests.api.device import Device


@pytest.fixture(autouse=True)
def fixed_games(monkeypatch):
    monkeypatch.setattr(bots, "create", partial(bots.create, seed=1))
    secrets = (shuffle.sha256(str(number)) for number in count())
    for module in (shuffle, seating):
        monkeypatch.setattr(module, "new_secret", lambda: next(secrets))


def play_out(device, made):
    """Each hand's first and last state. A new `Device` reads the table back from its store."""
    while True:
        first = Device(device.store).state(made)
        last = device.play_hand(made, lambda state: max(state["moves"], key=len))
        assert Device(device.store).state(made) == last
        yield first, last
        if last["phase"] == "over":
            return
        device.at(made, "/ready", {})


def test_a_tied_point_is_carried_told_of_and_won():
    device = Device()
    made = device.post("/api/tables", {"seats": ["human", "greedy"], "preset": "finnish_pot", "hands": 2})
    table = device.api.tables.read(made["id"])
    cards = {"hands": [["2H"], []], "table": ["2D"], "captured": [[], ["3H", "3D"]]}
    tied = Hand(Position.from_json(cards, Rules.preset("finnish_pot")))
    device.store.add(documents.table_row(replace(table, hand=tied)))
    (_, scored), (second, end) = play_out(device, made)
    assert scored["pots"] == scored["result"]["pots"] == second["pots"]
    assert second["pots"]["most_cards"] == 1
    assert any("Carried over: 1" in note for note in second["notes"])
    assert any("also won the 1 carried over" in note for note in end["result"]["notes"])
    assert device.at(made, "/hands/1")["opening_notes"] == second["notes"]


@pytest.mark.parametrize("ending", ["in_order", "count_out"])
def test_a_verdict_outlasts_the_store_and_agrees_with_the_record(ending):
    device = Device()
    terms = {"seats": ["human", "greedy"], "switches": {"ending": ending}, "target": 3}
    made = device.post("/api/tables", terms)
    *_, (_, end) = play_out(device, made)
    record = device.at(made, "/record")
    assert end["winners"] == [end["verdict"]["side"]] == list(Record.parse(record).scoreboard.winners)
    assert end["result"]["counted_out"] == (ending == "count_out")
    assert end["moves"] == []
    replay = device.post("/api/replay", {"record": record})
    assert replay["verdict"] == end["verdict"]
    assert replay["notes"] == end["result"]["notes"][-1:] != []


def test_covered_cards_are_shown_and_go_with_the_leftovers():
    device, terms = Device(), {"seats": ["human", "greedy"], "preset": "by_the_book", "hands": 1}
    tables = (device.post("/api/tables", terms) for _ in range(50))
    made = next(made for made in tables if device.state(made)["covered"])
    ((first, end),) = play_out(device, made)
    assert set(first["covered"]) <= set(end["result"]["leftovers"]["cards"])
    assert device.at(made, "/hands/0")["positions"][0]["covered"] == first["covered"]
