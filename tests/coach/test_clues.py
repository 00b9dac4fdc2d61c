"""What the coach reads of another seat's hand from its build."""

import pytest

from cassino import Position, Rules
from cassino.coach.advice.reading import read_table
from tests.coach.situations import whole_pack


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_build_shows_its_owners_card_unless_the_partner_may_back_it(is_shared):
    rules = Rules(backing="partner") if is_shared else Rules()
    data = whole_pack("KD QD", "3S 5H", rules=rules, players=4, partnerships=True).to_json()
    backer, place = data["hands"][3 if is_shared else 1], data["stock"].index("8S")
    backer[0], data["stock"][place] = "8S", backer[0]
    build = {"value": 8, "cards": ["3S", "5H"], "owner": 1}
    position = Position.from_json(data | {"table": [], "builds": [build]}, rules)
    said = [note.phrase.key for note in read_table(position.view(0))["others"]]
    assert ("coach.read.aims" in said) is not is_shared
