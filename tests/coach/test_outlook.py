"""What the other seats could do to a table."""

import pytest

from cassino import Position, Rules
from cassino.coach.advice.outlook import Outlook
from cassino.core.cards.move import Move
from cassino.core.cards.pack import BIT
from tests.coach.situations import whole_pack


def test_survival_is_the_chance_that_the_opponent_lacks_the_card():
    view = whole_pack("3S 8C KD QD", "5H JC").view(0)
    outlook = Outlook(view, Move.parse("3S builds 8 with 5H"))
    no_eight_among_four_of_46 = (42 * 41 * 40) / (46 * 45 * 44)
    assert 1 - outlook.risk(outlook.build(8)) == pytest.approx(no_eight_among_four_of_46, abs=0.07)


@pytest.mark.parametrize(("partnerships", "rivals"), [(True, [1, 3]), (False, [1, 2, 3])])
def test_a_partner_is_no_threat(partnerships, rivals):
    view = whole_pack("3S 8C", "5H", players=4, partnerships=partnerships).view(0)
    assert Outlook(view, Move.parse("3S builds 8 with 5H")).rivals_before(0) == rivals


def test_the_last_trail_of_a_deal_is_open_to_the_next_deal():
    data = whole_pack("9C", "KD", rules=Rules.preset("classic")).to_json()
    data |= {"hands": [["9C"], []], "stock": [*data["stock"], *data["hands"][1]], "dealer": 0}
    view = Position.from_json(data, Rules.preset("classic")).view(0)
    outlook = Outlook(view, Move.parse("9C trails"))
    assert 0.1 < outlook.chance_to_take(outlook.next_rival, BIT["9C"]) < 0.35
