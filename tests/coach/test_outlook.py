"""The coach's shortcuts say what the referee would."""

import random

import pytest

from cassino import Position, Rules
from cassino.coach.outlook import Outlook, imagined_deals
from cassino.core.cards.move import Move
from cassino.core.cards.pack import BIT, PACK, bits_of, build_bit, cards_of, mask_of
from tests.coach.situations import whole_pack
from tests.core.samples import random_position, random_rules


def tables(count):
    rng = random.Random(5)
    for _ in range(count):
        yield rng, random_position(rng, random_rules(rng))


def stranger_to_play(position, hand):
    """The same table, with this hand to play against the owner of every build."""
    data = position.to_json()
    builds = [build | {"owner": 1} for build in data["builds"]]
    return Position.from_json({"hands": [hand, []], "table": data["table"], "builds": builds}, position.rules)


def off_the_table(position):
    return [c for c in PACK if c not in position.table and not any(c in b.cards for b in position.builds)]


def test_takers_are_the_cards_with_a_legal_capture_of_that_item():
    for _, position in tables(60):
        outlook = Outlook(position.view(position.turn))
        items = [*bits_of(outlook.table), *(build_bit(build.value) for build in position.builds)]
        unforced = Rules.preset("strict", **position.rules.switches() | {"must_capture": "off"})
        table = Position.from_json(position.to_json(), unforced)
        for card in off_the_table(position):
            moves = [m for m in stranger_to_play(table, [card]).legal_moves() if m.verb == "capture"]
            for item in items:
                assert bool(outlook.takers(item) & BIT[card]) == any(m.taken & item for m in moves), (
                    position,
                    card,
                )


def test_a_build_is_threatened_by_exactly_the_hands_that_can_touch_it():
    seen = set()
    for rng, position in tables(200):
        outlook = Outlook(position.view(position.turn))
        for build in position.builds:
            for _ in range(5):
                hand = rng.sample(off_the_table(position), rng.randint(1, 4))
                touches = any(build.value in m.builds for m in stranger_to_play(position, hand).legal_moves())
                assert outlook.threatens(mask_of(hand), build) == touches, (position, hand, build)
                seen.add(touches)
    assert seen == {True, False}


def test_sweepers_are_the_cards_that_can_clear_the_table():
    found = 0
    for _, sample in tables(250):
        rules = Rules.preset("strict", **sample.rules.switches() | {"sweeps": "every"})
        position = Position.from_json(sample.to_json(), rules)
        view = position.view(position.turn)
        sweepers = Outlook(view).sweepers()
        for card in view.unseen[::3]:
            alone = stranger_to_play(position, [card])
            assert bool(sweepers & BIT[card]) == any(alone.play(m).sweeps[0] for m in alone.legal_moves()), (
                position
            )
        found += bool(sweepers)
    assert found > 10


def test_survival_is_the_chance_that_the_opponent_lacks_the_card():
    view = whole_pack("3S 8C KD QD", "5H JC").view(0)
    outlook = Outlook(view, Move.parse("3S builds 8 with 5H"))
    no_eight_among_four_of_46 = (42 * 41 * 40) / (46 * 45 * 44)
    assert outlook.survival(outlook.builds[0]) == pytest.approx(no_eight_among_four_of_46, abs=0.07)


@pytest.mark.parametrize(("partnerships", "rivals"), [(True, [1, 3]), (False, [1, 2, 3])])
def test_a_partner_is_no_threat(partnerships, rivals):
    view = whole_pack("3S 8C", "5H", players=4, partnerships=partnerships).view(0)
    assert Outlook(view, Move.parse("3S builds 8 with 5H")).rivals_before(0) == rivals


def test_the_last_trail_of_a_deal_is_open_to_the_next_deal():
    data = whole_pack("9C", "KD", rules=Rules.preset("classic")).to_json()
    data |= {"hands": [["9C"], []], "stock": [*data["stock"], *data["hands"][1]], "dealer": 0}
    view = Position.from_json(data, Rules.preset("classic")).view(0)
    assert all(len(cards_of(deal[1])) == 4 for deal in imagined_deals(view))
    outlook = Outlook(view, Move.parse("9C trails"))
    assert 0.1 < outlook.chance(outlook.next_rival(), outlook.takers(BIT["9C"]).__and__) < 0.35
