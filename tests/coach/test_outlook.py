"""What the other seats could do to a table."""

from random import Random

import pytest

from cassino import Position, Rules
from cassino.coach.advice.imagining import imagined_states
from cassino.coach.advice.outlook import Outlook, reach_of
from cassino.coach.puzzles.mining import self_played
from cassino.core.cards.move import Move
from cassino.core.cards.pack import BIT
from cassino.core.referee.state import after
from tests.coach.situations import whole_pack
from tests.core.samples import random_rules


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


@pytest.mark.parametrize("seed", range(12))
def test_listing_like_hands_once_gives_the_chances_of_listing_every_deal(seed):
    random = Random(seed)
    hand = self_played(random_rules(random), 2 + seed % 3, str(seed))
    for position in random.sample([each for each in hand.positions if not each.is_over], 3):
        view = position.view(position.turn)
        move = next(iter(view.legal_moves()))
        outlook = Outlook(view, move)
        if outlook.next_rival is not None:
            reaches = [reach_of(after(state, move)) for state in imagined_states(view)]
            for reach in set(reaches):
                assert outlook.chance([outlook.next_rival], reach.__eq__) == reaches.count(reach) / len(
                    reaches
                )
