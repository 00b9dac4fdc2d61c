import copy
from types import SimpleNamespace

import numpy as np
import pytest

from cassino import CassinoError, IllegalMove, Position, Rules, bots
from cassino.core.cards.pack import PACK, cards_of
from cassino.core.game.hand import Hand
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.rules.presets import PRESETS
from cassino.envs import observation_of
from cassino.envs.batch import MOVE_FEATURES, Batch


def dealt(batch, hand, rules, players):
    """The referee's position for a hand that the batch has just dealt."""
    state = batch._hands.states[hand]
    data = {
        "hands": [cards_of(int(cards)) for cards in state["hands"][:players]],
        "table": cards_of(int(state["table"])),
        "covered": cards_of(int(state["covered"])),
        "stock": [PACK[card] for card in state["stock"][: state["stock_count"]][::-1]],
    }
    return Position.from_json(data, rules)


@pytest.mark.parametrize(("preset", "players"), [(name, 2 + at % 5) for at, name in enumerate(PRESETS)])
def test_moves_observations_and_rewards_are_the_referees_and_follow_from_the_view(preset, players):
    rules, dice = Rules.preset(preset, backing="own"), np.random.default_rng(1)
    batch = Batch(3, preset, players, seed=1, backing="own")
    step, ended = batch.reset(), 0
    positions = [dealt(batch, hand, rules, players) for hand in range(3)]
    for _ in range(100):
        choices = dice.integers(step.move_counts)
        for hand, position in enumerate(positions):
            view, moves = position.view(position.turn), batch.moves(hand)
            assert step.seats[hand] == position.turn
            assert sorted(moves) == sorted(view.legal_moves())
            assert np.allclose(step.observations[hand], observation_of(view))
            positions[hand] = position.play(moves[choices[hand]])
        step = batch.step(choices)
        assert step.done.tolist() == [position.is_over for position in positions]
        assert not step.rewards[~step.done].any()
        for hand in np.flatnonzero(step.done):
            points = np.array([score.total for score in positions[hand].scores()], float)
            leads = (points - (points.sum() - points) / (len(points) - 1)) * (-1 if preset == "misere" else 1)
            assert np.allclose(step.rewards[hand], np.resize(leads, players))
            positions[hand], ended = dealt(batch, hand, rules, players), ended + 1
    assert ended >= 6


def test_a_partners_hidden_hand_adds_no_move():
    batch = Batch(200, players=4, seed=2, backing="partner")
    batch.reset()
    for hand in range(200):
        view = dealt(batch, hand, Rules(backing="partner"), 4).view(0)
        assert sorted(batch.moves(hand)) == sorted(view.legal_moves())


def test_features_describe_each_move_in_order():
    batch = Batch(20, "casual", seed=3)
    step = batch.reset()
    for _ in range(9):
        step = batch.step(step.move_counts - 1)
    moves = [move for hand in range(20) for move in batch.moves(hand)]
    rows = batch.move_features()
    assert len(rows) == step.move_counts.sum() == len(moves)
    assert {move.verb for move in moves} == {"trail", "capture", "build"}
    for move, row in zip(moves, rows, strict=True):
        part = {name: np.flatnonzero(row[where]).tolist() for name, where in MOVE_FEATURES.items()}
        assert tuple(PACK[card] for card in part["played"]) == move.cards
        assert set(move.loose) <= (taken := {PACK[card] for card in part["taken"]})
        assert (len(taken) > len(move.loose)) == bool(move.builds)
        assert part["verb"] == [["trail", "capture", "build"].index(move.verb)]
        assert part["value"] == [move.value - 1] * (move.verb == "build")


def test_a_seed_fixes_the_hands_and_a_bad_step_changes_nothing():
    first, again, other = (Batch(4, seed=seed) for seed in (1, 1, 2))
    with pytest.raises(CassinoError, match="reset"):
        first.step([0] * 4)
    step = first.reset()
    assert np.array_equal(step.observations, again.reset().observations)
    assert not np.array_equal(step.observations, other.reset().observations)
    for choices in ([0, 0, 0, -1], step.move_counts):
        with pytest.raises(IllegalMove, match="choices from 0"):
            first.step(choices)
    for choices in ([0], [0.0] * 4, None):
        with pytest.raises(CassinoError, match="4 whole numbers"):
            first.step(choices)
    assert np.array_equal(first.step([0] * 4).observations, again.step([0] * 4).observations)
    with pytest.raises(CassinoError, match="from 1 to"):
        Batch(0)


def margin_against(opponent, size=40, **options):
    """The mean reward of random play in seat 0, over one hand each."""
    batch, dice = Batch(size, seed=1, opponent=opponent, **options), np.random.default_rng(1)
    step = batch.reset()
    for _ in range(48 // options.get("players", 2)):
        assert not step.seats.any()
        assert not step.done.any()
        step = batch.step(dice.integers(step.move_counts))
    assert step.done.all()
    return step.rewards[:, 0].mean()


def test_an_opponent_plays_every_seat_but_0_at_its_own_strength():
    assert -1 < margin_against("random", 400) < 1
    assert margin_against("strong", 400) + 1 < margin_against("builder", 400) < -3
    assert margin_against("strong", players=4) < -2
    assert margin_against("expert", 4) < -3


@pytest.mark.parametrize(("preset", "players", "target"), [("strict", 2, None), ("dominican", 3, 7)])
def test_the_compiled_strong_is_the_level_itself(preset, players, target):
    named, given = (
        Batch(4, preset, players, seed=1, opponent=opponent, target=target)
        for opponent in ("strong", bots.create("strong"))
    )
    step, _ = named.reset(), given.reset()
    for _ in range(70):
        choices = step.move_counts - 1
        step, twin = named.step(choices), given.step(choices)
        assert np.array_equal(step.observations, twin.observations)
        assert np.array_equal(step.rewards, twin.rewards)


def test_an_opponent_that_is_no_player_is_refused_and_one_that_fails_needs_a_reset():
    for opponent in "wizard", 3:
        with pytest.raises(CassinoError, match="no computer player"):
            Batch(1, opponent=opponent)
    batch = Batch(1, opponent=SimpleNamespace(choose=lambda view: f"{view.table[0]} trails"))
    batch.reset()
    with pytest.raises(IllegalMove):
        batch.step([0])
    with pytest.raises(CassinoError, match="reset"):
        batch.step([0])


@pytest.mark.parametrize(
    ("preset", "players", "switches"),
    [("strict", 4, {"ending": "count_out"}), ("dominican", 2, {}), ("finnish_pot", 3, {}), ("misere", 2, {})],
)
def test_games_to_a_target_are_scored_as_the_scoreboard_does(preset, players, switches):
    terms, dice = Terms(Rules.preset(preset, **switches), players, target=9), np.random.default_rng(1)
    batch, board, games = Batch(1, preset, players, seed=1, target=9, **switches), Scoreboard.blank(terms), 0
    step, dealer = batch.reset(), players - 1
    while games < 3:
        hand = Hand(batch._hands.position(0))
        assert (hand.position.dealer, hand.position.view(0).began) == (dealer, board.setup.began)
        while not hand.position.is_over:
            assert np.allclose(step.observations[0], observation_of(board.view(hand, hand.position.turn)))
            choices = dice.integers(step.move_counts)
            hand.play(batch.moves(0)[choices[0]])
            step = batch.step(choices)
        board, dealer = board.after_hand(hand), (dealer + 1) % players
        sides = len(board.totals)
        results = [1 if seat % sides in board.winners else -1 / (sides - 1) for seat in range(players)]
        assert step.done[0] == board.is_over
        assert np.allclose(step.rewards[0], np.multiply(results, board.is_over))
        if board.is_over:
            board, games = Scoreboard.blank(terms), games + 1


def test_a_copy_plays_on_by_itself():
    batch = Batch(4, seed=1)
    batch.reset()
    twin = copy.deepcopy(batch)
    ahead = [twin.step([0] * 4).observations for _ in range(60)]
    assert all(np.array_equal(batch.step([0] * 4).observations, seen) for seen in ahead)
