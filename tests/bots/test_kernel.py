"""The kernel is a second copy of the rules, so it is held to the referee move for move."""

import random

import numpy as np
import pytest

from cassino import Game, Position, Rules
from cassino.bots.kernel import layout
from cassino.bots.kernel.jit import entry
from cassino.bots.kernel.play import play, score
from cassino.bots.kernel.playouts import list_candidates
from cassino.bots.packing import pack_move, pack_rules, pack_view, unpack_move, workspace
from cassino.core.cards.pack import PACK
from cassino.core.rules.presets import PRESETS
from tests.bots.support import unused_cards
from tests.core.samples import random_position, random_rules

TABLES = [(2, False), (3, False), (4, True), (4, False)]


@entry
def advance(state, rules, work, move):
    play(state, rules, move)
    score(state, rules, work)


def packed(position):
    view = position.view(position.turn)
    hidden = [card for seat, hand in enumerate(position.hands) if seat != view.seat for card in hand]
    rules = pack_rules(position.rules, position.players, position.partnerships, count_on_partner=True)
    return pack_view(view, [*hidden, *position.stock]), rules


def kernel_moves(position, limit=layout.MOST_PER_VALUE):
    work, view = workspace(), position.view(position.turn)
    codes = work.moves[: list_candidates(*packed(position), work, limit)]
    moves = [unpack_move(view, code) for code in codes]
    assert [pack_move(position.builds, move) for move in moves] == codes
    assert len(set(moves)) == len(moves) > 0
    return moves, work.complete


def checked_moves(position, limit=layout.MOST_PER_VALUE):
    moves, complete = kernel_moves(position, limit)
    if complete:
        assert set(moves) == set(position.legal_moves()), position
    else:
        for move in moves:
            position.check(move)
    return moves


def checked_play(position, move):
    (state, rules), work = packed(position), workspace()
    advance(state, rules, work, pack_move(position.builds, move))
    after = position.play(move)
    expected, _ = packed(after)
    for field in set(dict(layout.STATE._fields_)) - {"turn", "owners", "passed", "stock"}:
        assert np.array_equal(getattr(state, field), getattr(expected, field)), (field, position, move)
    assert [state.owners[build.value] for build in after.builds] == [build.owner for build in after.builds]
    assert after.is_over or state.turn == after.turn
    assert work.points[: len(after.sides)] == [each.total for each in after.scores()]
    return after


def play_through(position, rng):
    while not position.is_over:
        position = checked_play(position, rng.choice(checked_moves(position)))


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("players", "partnerships"), TABLES)
def test_hands_of_each_preset(preset, players, partnerships):
    rng = random.Random(f"{preset} {players}")
    for seed in range(3):
        play_through(Game(Rules.preset(preset), players, seed, partnerships=partnerships).position, rng)


def test_hands_under_random_switches():
    rng = random.Random(1)
    for seed in range(150):
        players, partnerships = rng.choice(TABLES)
        play_through(Game(random_rules(rng), players, seed, partnerships=partnerships).position, rng)


def test_partial_positions_rich_in_builds():
    rng = random.Random(2)
    for _ in range(1200):
        position = random_position(rng, random_rules(rng))
        stock = rng.sample(unused_cards(position), rng.choice([0, 0, 1, 5]))
        play_through(Position.from_json(position.to_json() | {"stock": stock}, position.rules), rng)


@pytest.mark.parametrize("limit", [1, 3, 16])
def test_a_shortened_list_is_legal_and_never_empty(limit):
    rng = random.Random(limit)
    for _ in range(600):
        checked_moves(random_position(rng, random_rules(rng)), limit)


def test_crowded_tables_and_oversized_hands():
    rng = random.Random(3)
    shortened = 0
    for _ in range(40):
        pack = rng.sample(PACK, 52)
        held, loose = rng.choice([(4, 40), (4, 20), (13, 25)])
        hands = [pack[:held], pack[held : held + 4]]
        position = Position.from_json({"hands": hands, "table": pack[-loose:]}, random_rules(rng))
        moves, complete = kernel_moves(position)
        shortened += not complete
        for move in rng.sample(moves, min(len(moves), 30)):
            position.check(move)
    assert shortened > 30
