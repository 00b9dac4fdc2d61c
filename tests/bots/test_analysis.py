import random
from itertools import islice

import numpy as np
import pytest

from cassino import Game, IllegalMove, Move, Position, Rules, bots
from cassino.bots import analysis
from cassino.bots.evaluator import ready
from cassino.bots.kernel.layout import STATE, array_of
from cassino.bots.packing import pack_move, pack_view
from cassino.bots.search.simulator import ADAPTIVE, Simulator
from cassino.core.rules.presets import PRESETS
from tests.bots.support import games_in_play
from tests.core.samples import random_rules, set_up


def minimax(position, side):
    if position.is_over:
        scores = position.scores()
        lead = scores[side].total - scores[1 - side].total
        return -lead if position.rules.ending == "lowest" else lead
    values = [minimax(position.play(move), side) for move in position.legal_moves()]
    return max(values) if position.turn % 2 == side else min(values)


def endgames():
    rng = random.Random(1)
    for seed, rules in enumerate([*map(Rules.preset, PRESETS), *(random_rules(rng) for _ in range(12))]):
        for game in games_in_play(rules, seed=seed):
            position = game.position
            # Plain minimax would take minutes on a crowded table.
            if not position.stock and sum(map(len, position.hands)) in (3, 6) and len(position.table) <= 10:
                yield game


def test_the_endgame_is_solved_exactly():
    for game in endgames():
        position, view = game.position, game.view(game.turn)
        exact = {move: minimax(position.play(move), view.seat) for move in position.legal_moves()}
        for solved in analysis.solve(view), analysis.evaluate(view):
            assert solved.exact
            assert {move: solved.margin(move) for move in solved.moves} == exact
            assert solved.error(solved.moves[-1]) == 0
        assert exact[bots.create("expert", effort=1).choose(view)] == max(exact.values())


def test_only_an_open_two_player_endgame_is_solved():
    assert analysis.solve(Game(seed=1).view(0)) is None
    assert analysis.solve(set_up("5S 9H", "5H", others=["KS QS"]).view(0)) is None


def test_moves_are_compared_in_the_same_deals():
    view = next(islice(games_in_play(Rules.preset("classic")), 10, None)).view(0)
    whole = analysis.evaluate(view, effort=70, seed=3)
    assert set(whole.moves) == set(view.legal_moves())
    assert np.shape(whole.samples) == (len(whole.moves), 70)
    assert whole.loss(whole.best) == 0 < whole.loss(whole.moves[-1])
    part = analysis.evaluate(view, whole.moves[-1:], effort=70, seed=3, threads=None)
    assert np.array_equal(part.samples, whole.samples[-1:])
    assert not np.array_equal(analysis.evaluate(view, effort=70, seed=4).samples, whole.samples)


def test_leaving_the_big_cassino_is_a_clear_loss():
    view = set_up("TS 3C 4D 6H", "TD KH", Rules.preset("classic"), others=["2H 2D 7C 7D"]).view(0)
    evaluation, trail = analysis.evaluate(view), Move.parse("TS trails")
    assert evaluation.loss(trail) > 1 + 3 * evaluation.error(trail)


def test_a_build_that_counts_on_partner_can_be_included():
    hands = [["3C", "2H"], ["KS"], ["8S"], ["KH"]]
    view = Position.from_json({"hands": hands, "table": ["5H"]}, Rules(backing="partner")).view(0)
    hopeful = Move.parse("3C builds 8 with 5H")
    assert hopeful not in analysis.evaluate(view, effort=8).moves
    assert hopeful in analysis.evaluate(view, effort=8, include=[hopeful]).moves
    with pytest.raises(IllegalMove):
        analysis.evaluate(view, include=[Move.parse("3C takes 5H")])


def test_the_experts_playouts_solve_the_last_plays_of_partnerships():
    for seed, preset in enumerate(PRESETS):
        position = next(
            g for g in games_in_play(Rules.preset(preset), 4, seed) if is_at(g.position, 7)
        ).position
        view = position.view(position.turn)
        simulator, moves = Simulator(view, 1, ready(), ADAPTIVE), list(view.legal_moves())
        others = [card for seat, hand in enumerate(position.hands) if seat != view.seat for card in hand]
        true_deal = array_of(STATE, 1)(pack_view(view, others))
        outcomes = simulator._play_out([pack_move(view.builds, move) for move in moves], true_deal)
        assert outcomes == [[minimax(position.play(move), view.side)] for move in moves]


def is_at(position, cards):
    return not position.stock and sum(map(len, position.hands)) == cards
