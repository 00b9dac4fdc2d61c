import random
from copy import copy

import pytest

from cassino import Game, IllegalMove, Position, Rules
from cassino.core.cards.pack import PACK
from cassino.core.rules.presets import PRESETS
from cassino.envs import ACTION_NAMES, actions_of
from cassino.envs.spelling import LISTED, Spelling
from tests.core.samples import high_card_position, random_move, random_position, random_rules, set_up


def everything_spelled(spelling):
    assert spelling.offered, "a step was offered that no move completes"
    for action in spelling.offered:
        further = copy(spelling)
        move = further.add(action)
        yield from everything_spelled(further) if move is None else [move]


def assert_exact(view, moves, listed):
    assert sorted(everything_spelled(Spelling(view, listed))) == sorted(moves), str(view)


def test_a_move_is_its_hand_cards_then_table_cards_and_builds_then_its_verb():
    def names(move):
        return [ACTION_NAMES[action] for action in actions_of(move)]

    assert names("TD takes [10] 6S 4H") == ["TD", "4H", "6S", "[10]", "capture"]
    assert names("5H+3S takes [8]") == ["3S", "5H", "[8]", "capture"]
    assert names("KC builds 16 with 3S") == ["KC", "3S", "build 16"]
    assert names("AS builds 1 with [1]") == ["AS", "[1]", "build 1"]
    assert names("7H trails") == ["7H", "trail"]
    assert len(ACTION_NAMES) == 86


@pytest.mark.parametrize("players", [2, 4, 5])
@pytest.mark.parametrize("preset", PRESETS)
def test_the_moves_spelled_in_play_are_exactly_the_referees(preset, players):
    rng = random.Random(players)
    game = Game(Rules.preset(preset), players, seed=players, hands=1)
    while not game.is_over:
        if len(game.position.table) <= 10:
            for listed in (LISTED, 0):
                assert_exact(game.view(game.turn), game.position.legal_moves(), listed)
        game.play(random_move(rng, game.position))


@pytest.mark.parametrize("listed", [LISTED, 0], ids=["listed", "worked out"])
def test_the_moves_spelled_under_random_switches_are_exactly_the_views(listed):
    rng = random.Random(listed)
    for _ in range(600):
        position = random_position(rng, random_rules(rng))
        view = position.view(position.turn)
        assert_exact(view, view.legal_moves(), listed)


def test_moves_with_cards_of_two_values_are_worked_out_exactly():
    rng = random.Random(1)
    for _ in range(200):
        view = high_card_position(rng).view(0)
        assert_exact(view, view.legal_moves(), 0)


@pytest.mark.parametrize("seed", range(12))
def test_tables_of_ten_low_cards_are_spelled_exactly(seed):
    rng = random.Random(seed)
    low = rng.sample(PACK[:32], 11)
    position = set_up(" ".join([low.pop(), *rng.sample(PACK[32:], 2)]), " ".join(low), random_rules(rng))
    assert_exact(position.view(0), position.view(0).legal_moves(), LISTED)


@pytest.mark.parametrize("preset", PRESETS)
def test_on_a_table_of_forty_cards_every_path_ends_in_a_legal_move_and_legal_moves_have_paths(preset):
    rng = random.Random(preset)
    pack = rng.sample(PACK, 48)
    position = Position.from_json({"hands": [pack[:4], pack[4:8]], "table": pack[8:]}, Rules.preset(preset))
    start = Spelling(position.view(0))
    for choose in (min, rng.choice, lambda offered: rng.choice(offered[:3])):
        spelling = copy(start)
        while (move := spelling.add(choose(spelling.offered))) is None:
            pass
        position.check(move)
    move, spelling = random_move(rng, position), copy(start)
    assert [spelling.add(action) for action in actions_of(move)][-1] == move


def test_a_step_that_is_not_offered_is_refused_and_changes_nothing():
    spelling = Spelling(set_up("9S 4D", "9H").view(0))
    with pytest.raises(IllegalMove, match=r"Action 14 is not offered now\. The action mask allows 32"):
        spelling.add(PACK.index("4D"))
    assert (spelling.steps, spelling.offered) == ((), [PACK.index("9S")])
