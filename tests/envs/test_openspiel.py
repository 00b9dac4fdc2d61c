import copy
import math
import pickle
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts

import cassino.envs.openspiel  # noqa: F401
from cassino import Position, Rules
from cassino.core.cards.pack import PACK, mask_of
from cassino.core.hand.shuffle import may_open
from cassino.core.rules.presets import PRESETS
from cassino.envs import actions_of
from cassino.envs.openspiel import game_from
from tests.core.samples import random_rules

TABLES = [
    {"preset": preset, "players": 2 + (at + step) % 5} for at, preset in enumerate(PRESETS) for step in (0, 2)
]


def advance(state, rng):
    if state.is_chance_node():
        state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
    else:
        state.apply_action(rng.choice(state.legal_actions()))


def dealt(game, cards, *moves):
    state, first = game.new_initial_state(), [PACK.index(card) for card in cards.split()]
    for action in (*first, *(card for card in range(52) if card not in first)):
        state.apply_action(action)
    for move in moves:
        for action in actions_of(move):
            state.apply_action(action)
    return state


def knowledge(state, player):
    texts = state.information_state_string(player), state.observation_string(player)
    return *texts, state.observation_tensor(player), state.legal_actions(player)


@pytest.mark.parametrize("parameters", TABLES, ids=str)
def test_openspiels_random_simulation_passes_with_serialisation(parameters):
    pyspiel.random_sim_test(
        pyspiel.load_game("cassino", parameters), num_sims=1, serialize=True, verbose=False
    )


@pytest.mark.parametrize(("preset", "players"), [("strict", 2), ("casual", 3), ("classic", 4)])
def test_ismcts_plays_a_hand(preset, players):
    game, rng = pyspiel.load_game("cassino", {"preset": preset, "players": players}), random.Random(1)
    dice = np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, dice), 4.0, 3, random_state=dice)
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.current_player() == 0:
            state.apply_action(bot.step(state))
        else:
            advance(state, rng)
    assert sum(state.returns()) == pytest.approx(0)
    assert sum(map(len, state.view(0).captured)) == 52


def random_parameters(seed):
    switches = random_rules(random.Random(seed)).switches()
    return {"players": 2 + seed % 5, "switches": " ".join(f"{name}:{to}" for name, to in switches.items())}


@pytest.mark.parametrize("parameters", [*TABLES, *map(random_parameters, range(9))])
def test_a_resampled_state_has_other_hidden_cards_and_looks_the_same(parameters):
    game, rng = pyspiel.load_game("cassino", parameters), random.Random(2)
    state, differed = game.new_initial_state(), False
    while not state.is_terminal():
        advance(state, rng)
        if not state.is_chance_node() and rng.random() < 0.06:
            player = rng.randrange(game.num_players())
            other = state.resample_from_infostate(player, rng.random)
            assert knowledge(other, player) == knowledge(state, player)
            differed |= other.history() != state.history()
            # What it draws must not depend on the true cards either.
            again = [each.resample_from_infostate(player, lambda: 0.5).history() for each in (state, other)]
            assert again[0] == again[1]
    assert differed


def test_resampling_respects_what_trails_and_builds_prove():
    game, rng = pyspiel.load_game("cassino"), random.Random(3)
    cards = "2S 8C 8D JS  3S 8H 6D 6C  5H 9D QC KH"
    built = dealt(game, cards, "JS trails", "3S builds 8 with 5H")
    hands = [built.resample_from_infostate(0, rng.random).view(1).hand for _ in range(40)]
    assert Counter(card for hand in hands for card in hand if card[0] == "8").keys() == {"8S", "8H"}
    assert all({"8S", "8H"} & set(hand) for hand in hands)
    trailed = dealt(game, cards, "JS trails", "6D trails")
    hands = [trailed.resample_from_infostate(0, rng.random).view(1).hand for _ in range(40)]
    assert {sum(card[0] in "59JQK" for card in hand) for hand in hands} == {0, 1}  # only the card just drawn


def test_every_clean_opening_is_equally_likely_and_no_other_happens():
    state = pyspiel.load_game("cassino").new_initial_state()
    for card in range(8):
        state.apply_action(card * 2)
    left = sorted(set(range(52)) - set(state.history()))
    by_rank = {card // 4: card for card in left}
    copies = Counter(card // 4 for card in left)
    clean = sum(
        math.prod(copies[rank] for rank in ranks)
        for ranks in combinations(by_rank, 4)
        if may_open(Rules(), sum(1 << by_rank[rank] for rank in ranks))
    )
    rng = random.Random(4)
    for _ in range(10):
        turned, chance = state.clone(), 1.0
        for _ in range(4):
            card, probability = rng.choice(turned.chance_outcomes())
            turned.apply_action(card)
            chance *= probability
        assert may_open(Rules(), sum(1 << card for card in turned.history()[-4:]))
        assert chance == pytest.approx(1 / clean / 24)


def test_a_game_string_carries_switches_and_suits_openspiels_rl_environment():
    game = pyspiel.load_game("cassino(players=4,partnerships=false,switches=extend:anyone builds:single)")
    environment = rl_environment.Environment(pyspiel.load_game(str(game)))
    step = environment.reset()
    while not step.last():
        step = environment.step([step.observations["legal_actions"][step.current_player()][0]])
    view = environment.get_state.view(0)
    assert (view.rules, len(view.sides)) == (Rules.preset(extend="anyone", builds="single"), 4)
    assert sum(step.rewards) == pytest.approx(0)


def played_out(game, seed):
    """Every state of one random playthrough."""
    state, dice = game.new_initial_state(), np.random.RandomState(seed)
    while not state.is_terminal():
        if state.is_chance_node():
            cards, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(dice.choice(cards, p=chances))
        else:
            yield state.clone()
            state.apply_action(dice.choice(state.legal_actions()))


def small_game():
    ending = {"hands": [["AS", "4H"], ["5C", "9D"]], "stock": ["TD"], "table": ["5H"]}
    return game_from(Position.from_json(ending, Rules.preset("casual", extend="own_side")), shuffled=True)


def test_the_information_tensor_tells_states_apart_exactly_as_the_string_does():
    game, tensors = small_game(), {}
    for seed in range(150):
        for state in played_out(game, seed):
            for player in range(2):
                tensor = tuple(state.information_state_tensor(player))
                assert len(tensor) == game.information_state_tensor_size()
                assert tensors.setdefault(state.information_state_string(player), tensor) == tensor
    assert len(set(tensors.values())) == len(tensors) > 300


@pytest.mark.parametrize("preset", ["strict", "by_the_book", "misere", "byggkasino"])
def test_the_information_tensor_shows_no_hidden_card(preset):
    game = pyspiel.load_game("cassino", {"preset": preset})
    for state in list(played_out(game, 3))[::25]:
        other = state.resample_from_infostate(0, random.Random(1).random)
        assert other.information_state_tensor(0) == state.information_state_tensor(0)
        assert any(state.information_state_tensor(0))


def test_chance_covers_an_unclean_opening():
    game = pyspiel.load_game("cassino", {"preset": "by_the_book"})
    views = [next(played_out(game, seed)).view(0) for seed in range(40)]
    assert {len(view.covered) for view in views} == {0, 4, 8, 12}
    assert all(may_open(view.rules, mask_of(view.table)) for view in views)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_games_and_states_can_be_copied_and_sent(copied):
    for game in (small_game(), pyspiel.load_game("cassino", {"preset": "finnish", "players": 3})):
        state = list(played_out(game, 1))[3]
        assert str(list(played_out(copied(game), 1))[3]) == str(state) == str(copied(state))
        assert copied(state).legal_actions() == state.legal_actions()
        assert str(list(played_out(pyspiel.load_game(str(game)), 1))[3]) == str(state)


def test_a_position_that_is_not_shuffled_is_played_as_it_lies():
    position = Position.from_json({"hands": [["TD"], ["3C"]], "table": ["4H", "6S"]})
    state = game_from(position).new_initial_state()
    for action in (*actions_of("TD takes 4H 6S"), *actions_of("3C trails")):
        state.apply_action(action)
    assert state.returns() == [6, -6]
