"""What the players are called, at the table and in its record."""

import pytest

from cassino import Record
from tests.api.device import Device


@pytest.mark.parametrize(
    ("name", "lang", "names"),
    [("", "en", ["You", "Pip 1", "Pip 2"]), ("Ann", "zh", ["Ann", "皮皮 1", "皮皮 2"])],
)
def test_a_record_names_the_players_as_the_table_did(name, lang, names):
    device = Device()
    made = device.post("/api/tables", {"seats": ["human", "novice", "novice"], "name": name})
    device.play_hand(made)
    assert list(Record.parse(device.at(made, "/record", lang=lang)).names) == names
