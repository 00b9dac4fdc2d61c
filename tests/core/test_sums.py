"""The sum that a move makes."""

import random
from collections import Counter
from itertools import islice

import pytest

from cassino import Rules
from cassino.core.cards.move import Move
from cassino.core.cards.pack import bits_of
from cassino.core.referee.groups import total_of
from cassino.core.referee.sums import sums_in
from tests.core.samples import random_position, random_rules


@pytest.mark.parametrize(
    ("preset", "move", "sums"),
    [
        ("strict", "4H builds 5 with AS", [[4, 1]]),
        ("strict", "5H builds 13 with 8S [13]", [[5, 8]]),
        ("strict", "2H builds 9 with 4S 5S [7] [9]", [[2, 7], [4, 5]]),
        ("strict", "5H builds 5 with 5S", []),
        ("strict", "7H takes 2S 3C 4H 5S 7S", [[2, 5], [3, 4]]),
        ("strict", "7H trails", []),
        ("casual", "3S+5H takes [8]", [[3, 5]]),
        ("classic", "KH takes KS", []),
        ("royal", "AH takes AS AC 6H 8S", [[6, 8]]),
        ("finnish", "TD takes 7S 9C", [[7, 9]]),
    ],
)
def test_a_move_has_the_sums_that_a_player_would_say(preset, move, sums):
    assert sums_in(Move.parse(move), Rules.preset(preset)) == sums


def test_the_sums_of_any_legal_move_use_its_own_cards_and_come_to_one_value():
    rng, seen = random.Random(1), 0
    for _ in range(300):
        rules = random_rules(rng)
        for move in islice(random_position(rng, rules).legal_moves(), 50):
            sums = sums_in(move, rules)
            assert Counter(term for terms in sums for term in terms) <= Counter(
                map(total_of, bits_of(move.played | move.taken))
            )
            totals = set(map(sum, sums))
            assert totals <= {move.value} if move.verb == "build" else len(totals) <= 1
            seen += len(sums)
    assert seen > 300
