import collections
import hashlib
import pickle
import random
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from cassino import CassinoError, Game, IllegalMove, Position, Rules, bots
from cassino.bots.baselines import worth
from cassino.bots.budget import Budget
from cassino.bots.evaluator import ready
from cassino.bots.kernel.layout import GAME_WORTH
from cassino.bots.packing import pack_move
from cassino.bots.search.simulator import LEARNED, Simulator
from cassino.bots.search.stakes import pack_stakes
from cassino.core.cards.pack import PACK, mask_of
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.seating import PLAYER_COUNTS
from tests.bots.support import games_in_play, unused_cards, view_with_history, with_hidden_cards_moved
from tests.core.samples import random_position, random_rules, set_up

CLASSIC = Rules.preset("classic")
COUNT_OUT = Rules(ending="count_out")


def choice(name, position, **options):
    return str(bots.create(name, seed=1, **options).choose(position.view(position.turn)))


def test_worth():
    assert worth(Rules(), mask_of(["9H"])) == 0.2
    assert worth(Rules(), mask_of(["AS", "2S", "TD"])) == 4.9
    assert worth(Rules.preset("spade"), mask_of(["JS"])) == 2.35


@pytest.mark.parametrize(
    ("name", "hand", "table", "rules", "move"),
    [
        ("greedy", "9H TC", "4C 5C TD", None, "TC takes TD"),
        ("greedy", "3S 8H AC", "5C", None, "8H trails"),
        ("builder", "3S 8H AC", "5C", None, "3S builds 8 with 5C"),
        ("builder", "2H 9H KH", "3C 8C 7C", None, "2H builds 13 with 3C 8C"),
        ("builder", "3S 8H", "5C 8C", None, "8H takes 8C"),
    ],
)
def test_baselines_play_as_described(name, hand, table, rules, move):
    assert choice(name, set_up(hand, table, rules)) == move


@pytest.mark.parametrize(("sweeps", "move"), [("every", "7H takes AC 6C"), ("none", "AS takes AC")])
def test_greedy_counts_a_sweep_only_if_it_scores(sweeps, move):
    assert choice("greedy", set_up("AS 7H", "AC 6C", Rules(sweeps=sweeps))) == move


def test_random_is_uniform():
    view, bot = set_up("3S 8H KC", "5C", CLASSIC).view(0), bots.create("random", seed=1)
    counts = collections.Counter(bot.choose(view) for _ in range(2000))
    assert set(counts) == set(view.legal_moves())
    assert all(430 < count < 570 for count in counts.values())


@pytest.mark.parametrize("name", bots.NAMES)
def test_every_move_is_certainly_legal_under_random_switches(name):
    rng = random.Random(name)
    for seed in range(6):
        for game in games_in_play(random_rules(rng), rng.choice(PLAYER_COUNTS), seed, "random"):
            view = game.view(game.turn)
            move = bots.create(name, seed=seed, effort=2).choose(view)
            game.position.check(move)
            assert move not in islice(view.partner_moves(), 500)


@pytest.mark.parametrize("name", bots.NAMES)
def test_partial_positions_are_played_out(name):
    rng, bot = random.Random(name), bots.create(name, seed=1, effort=4)
    for _ in range(25):
        data = (position := random_position(rng, random_rules(rng))).to_json()
        data["hands"][position.turn - 1] *= rng.random() < 0.7
        data["stock"] = rng.sample(unused_cards(position), rng.choice([0, 1, 7]))
        game = Game.from_position(Position.from_json(data, position.rules))
        while not game.is_over:
            game.play(bot.choose(game.view(game.turn)))
        assert not any(game.position.hands)


@pytest.mark.parametrize("name", bots.NAMES[1:])
@pytest.mark.parametrize("preset", ["casual", "royal"])
def test_a_crowded_table_gets_a_big_capture_or_build(name, preset):
    hands = [["TS", "9H", "8C", "TC"], ["KS", "QS", "JS", "JH"]]
    table = [card for card in PACK if card not in hands[0] + hands[1]]
    position = Position.from_json({"hands": hands, "table": table}, Rules.preset(preset))
    move = position.check(choice(name, position, effort=4))
    assert len(move.loose) >= (15 if name in ("greedy", "builder", "flat", "expert") else 1)


@pytest.mark.parametrize(
    ("preset", "players"),
    [(name, count) for at, name in enumerate(PRESETS) for count in (2, 4, (3, 5, 6)[at % 3])],
)
def test_moving_hidden_cards_never_changes_a_move(preset, players):
    rng = random.Random(preset)
    for game in islice(games_in_play(Rules.preset(preset), players), 2, None, 9):
        seen = game.view(game.turn)
        twin = view_with_history(with_hidden_cards_moved(game.position, game.turn, rng), seen.history)
        for name in bots.NAMES:
            first, second = (bots.create(name, seed=5, effort=8).choose(view) for view in (seen, twin))
            assert first == second


def test_threads_and_pickling_do_not_change_a_move():
    alone, shared = (bots.create("expert", seed=2, effort=200, threads=threads) for threads in (1, None))
    shared = pickle.loads(pickle.dumps(shared))
    for game in islice(games_in_play(Rules()), 0, None, 4):
        assert alone.choose(game.view(game.turn)) == shared.choose(game.view(game.turn))


def test_the_smallest_time_still_gives_a_move():
    view = Game(CLASSIC, seed=1).view(0)
    for name in "flat", "expert":
        assert bots.create(name, seconds=1e-9).choose(view) in view.legal_moves()


@pytest.mark.parametrize(
    ("level", "digest"), [("novice", "b483a113c684"), ("regular", "97ac704934a7"), ("strong", "d1a057f58c35")]
)
def test_the_levels_below_expert_play_as_they_did_when_people_were_rated_against_them(level, digest):
    """The digests are of e779fa5's moves, in a game for each network."""
    moves, games = [], {"strict": (2, 4), "classic": (2,), "finnish": (2,), "casual": (3,), "misere": (2, 3)}
    for preset, tables in games.items():
        for players in tables:
            game, bot = Game(Rules.preset(preset), players, seed=1, hands=1), bots.create(level, seed=1)
            while not game.is_over:
                moves.append(str(game.play(bot.choose(game.view(game.turn))).move))
    assert hashlib.sha256(repr(moves).encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize(
    ("better", "worse", "preset", "deals"),
    [
        ("builder", "greedy", "strict", 10),
        ("regular", "novice", "strict", 40),
        ("strong", "regular", "strict", 10),
        ("expert", "strong", "strict", 40),
        ("strong", "random", "misere", 5),
        ("regular", "novice", "misere", 40),
    ],
)
def test_the_ladder_is_in_order(better, worse, preset, deals):
    margin = 0
    for seed in range(deals):
        players = [bots.create(name, seed=seed, effort=24) for name in (better, worse)]
        for seat in 0, 1:
            game = Game(Rules.preset(preset), seed=seed, hands=1)
            while not game.is_over:
                game.play(players[game.turn != seat].choose(game.view(game.turn)))
            margin += game.totals[seat] - game.totals[1 - seat]
    assert (-margin if preset == "misere" else margin) / (2 * deals) > 0.5


@pytest.mark.parametrize(
    ("rules", "by_awards"), [(COUNT_OUT, True), (Rules(), False), (Rules(ending="in_order"), False)]
)
def test_the_game_is_at_stake_only_near_an_end_that_awards_decide(rules, by_awards):
    view = Game(rules, seed=1).view(0)
    at_stake = {
        totals: bool(pack_stakes(replace(view, totals=totals), True).for_game)
        for totals in [(0, 0), (7, 4), (20, 15)]
    }
    assert at_stake == {(0, 0): False, (7, 4): False, (20, 15): by_awards}


def test_near_a_count_out_the_expert_plays_for_the_game():
    """Somewhere it must differ from the play for margin, and then it wins more of the imagined deals."""
    expert, gains = bots.create("expert", seed=1, effort=200), []
    for seed in range(12):
        for game in islice(games_in_play(COUNT_OUT, seed=seed), 2, 12):
            level = replace(game.view(game.turn), target=21, hands_left=None)
            close = replace(level, totals=(20, 20))
            codes = [pack_move(level.builds, expert.choose(view)) for view in (level, close)]
            if codes[0] != codes[1]:
                to_the_end = LEARNED._replace(horizon=48, decay=1.0)
                payoffs = Simulator(close, 2, ready(), to_the_end, True).sample(codes, Budget(effort=400))
                gains.append(np.diff(np.mean(np.array(payoffs) > GAME_WORTH / 2, axis=1)))
    assert len(gains) > 3
    assert np.mean(gains) > 0


@pytest.mark.parametrize(
    "options",
    [
        {"seconds": 0},
        {"seconds": float("nan")},
        {"seconds": "1"},
        {"effort": 0},
        {"effort": 1.5},
        {"threads": -1},
    ],
)
def test_a_bad_budget_is_refused(options):
    with pytest.raises(CassinoError, match="above 0") as refusal:
        bots.create("expert", **options)
    assert refusal.value.code == "bad_budget"


def test_an_unknown_name_lists_the_players():
    with pytest.raises(CassinoError, match=r"wizard.*novice"):
        bots.create("wizard")


@pytest.mark.parametrize("name", bots.NAMES)
def test_a_bot_refuses_to_play_out_of_turn(name):
    with pytest.raises(IllegalMove) as refusal:
        bots.create(name).choose(Game(seed=1).view(1))
    assert refusal.value.code == "not_your_turn"
