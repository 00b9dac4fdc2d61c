import random
from itertools import islice

import numpy as np
import pytest

from cassino import Game, Position, Rules, bots
from cassino.bots import analysis
from cassino.bots.budget import Budget
from cassino.bots.evaluator import ready
from cassino.bots.search.simulator import ADAPTIVE, FLAT, Simulator
from cassino.core.cards.pack import PACK, cards_of, mask_of, rank_mask
from cassino.core.rules.seating import PLAYER_COUNTS
from tests.bots.support import after_moves, games_in_play
from tests.core.samples import random_rules


def dealt(hands, table, rules=None, **fields):
    """A position whose stock is the rest of the pack."""
    hands, table = [hand.split() for hand in hands], table.split()
    used = {*table, *(card for hand in hands for card in hand)}
    stock = [card for card in reversed(PACK) if card not in used]
    return Position.from_json({"hands": hands, "table": table, "stock": stock, **fields}, rules)


def share(view, seat, cards, deals=400):
    return np.mean([bool(hands[seat] & cards) for hands in analysis.imagine(view, deals)])


def test_deals_hold_just_the_unseen_cards():
    rng = random.Random(1)
    for seed in range(12):
        for game in islice(
            games_in_play(random_rules(rng), rng.choice(PLAYER_COUNTS), seed, "random"), 0, None, 5
        ):
            view = game.view(rng.randrange(len(game.position.hands)))
            for deal in Simulator(view, seed, ready()).deals(0, 4):
                hands = [cards_of(hand) for hand in deal.hands[: view.players]]
                stock = [PACK[card] for card in deal.stock[: deal.stock_count]]
                assert tuple(map(len, hands)) == view.hand_counts
                assert hands.pop(view.seat) == view.hand
                assert sorted(sum(hands, tuple(stock))) == sorted(view.unseen)


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_the_referee_accepts_every_past_move_with_the_imagined_cards(players):
    """Without drawing, a hand at any earlier turn of the deal is the hand now and the cards played since."""
    rng = random.Random(players)
    for seed in range(8):
        rules = Rules.preset("strict", **random_rules(rng).switches() | {"refill": "deal"})
        for game in islice(games_in_play(rules, players, seed, "random"), 0, None, 3):
            view = game.view(game.turn)
            for hands in map(list, analysis.imagine(view, 3, seed=seed)):
                for play in reversed(view.history):
                    if play.dealt:
                        break
                    hands[play.seat] |= play.move.played
                    data = {"hands": [cards_of(hand) for hand in hands], "table": play.table_before}
                    data |= {"turn": play.seat, "builds": [build.to_json() for build in play.builds_before]}
                    assert Position.from_json(data, rules).check(play.move)


def test_a_trail_leaves_only_the_drawn_card_able_to_capture():
    view = after_moves(dealt(["2H 2D 3C 6H", "KS QS JS 8D"], "4H 5H 7C"), "2H trails")
    able = sum(map(rank_mask, (4, 5, 7, 9, 11, 12)))
    assert {(hands[0] & able).bit_count() for hands in analysis.imagine(view, 300)} == {0, 1}


def test_proofs_alone_give_the_exact_odds():
    """After a trail, the drawn card is any card but the three that were kept."""
    view = after_moves(dealt(["2H 2D 3C 6H", "KS QS JS 8D"], "4H 5H 7C"), "2H trails")
    simulator = Simulator(view, 1, ready(), FLAT)
    hands = np.array([deal.hands[0] for batch in range(150) for deal in simulator.deals(batch, 32)])
    assert np.mean(hands & rank_mask(9) != 0) == pytest.approx(4 / (len(view.unseen) - 3), abs=0.02)


def test_a_build_proves_its_backing_card():
    view = after_moves(dealt(["3C 8H 2D 6H", "KS QS JS 9D"], "5H TC"), "3C builds 8 with 5H")
    assert share(view, 0, rank_mask(8)) == 1


def test_a_refusal_proves_that_the_partner_lacks_the_card():
    rules = Rules.preset("strict", backing="partner", refill="deal")
    position = dealt(["3C 2H 2D 6H", "KS QS JS 9D", "7S 7H 7D 7C", "KH QH JH 9H"], "5H", rules)
    view = after_moves(position, "3C builds 8 with 5H (refused)", "2H trails")
    assert share(view, 2, rank_mask(8)) == share(view, 0, rank_mask(8)) == 0
    assert share(view, 0, mask_of(["3C"])) == 1
    assert share(view, 3, rank_mask(8)) > 0.2


def test_what_a_partner_passed_over_is_unlikely_to_be_held():
    position = dealt(
        ["3C 2H 6D 6H", "KS QS JS 9D", "7S 7H 8D 8C", "KH QH JH 9H"], "TD", Rules.preset("classic")
    )
    view = after_moves(position, "3C trails", "KS trails")
    assert share(view, 0, rank_mask(10)) < 0.4 * share(view, 3, rank_mask(10))


def test_a_build_with_no_history_is_probably_backed():
    build = {"value": 8, "cards": ["3S", "5H"], "owner": 1}
    data = {"hands": [["2C"], ["KS", "KH"]], "table": [], "builds": [build]}
    assert share(Position.from_json(data).view(0), 1, rank_mask(8)) > 0.9
    data["captured"] = [["8S", "8H", "8D", "8C"], []]
    assert share(Position.from_json(data).view(0), 1, rank_mask(8), deals=32) == 0


@pytest.mark.parametrize("preset", ["strict", "classic"])
def test_beliefs_are_calibrated_against_the_true_hands(preset):
    said, true = [], []
    for seed in range(25):
        for game in islice(games_in_play(Rules.preset(preset), seed=seed), 3, 40, 5):
            view = game.view(game.turn)
            hands = np.array(analysis.imagine(view, 64))[:, 1 - view.seat]
            for rank in map(rank_mask, range(1, 14)):
                said.append(np.mean(hands & rank != 0))
                true.append(bool(mask_of(game.position.hands[1 - view.seat]) & rank))
    said, true = np.array(said), np.array(true)
    for low, high in (0, 0.1), (0.1, 0.3), (0.3, 0.6), (0.6, 1.1):
        band = (said >= low) & (said < high)
        chance = said[band].mean()
        standard_error = np.sqrt(chance * (1 - chance) / band.sum())
        assert chance == pytest.approx(true[band].mean(), abs=0.02 + 2 * standard_error)


@pytest.mark.parametrize(("opponent", "low", "high"), [("builder", 0.6, 1), ("strong", 0, 0.2)])
def test_the_expert_tells_a_grabbing_player_from_a_careful_one(opponent, low, high):
    styles = []
    for seed in range(8):
        game = Game(Rules(), seed=seed, hands=1)
        for name in ["strong", opponent] * 15:
            game.play(bots.create(name, seed=1).choose(game.view(game.turn)))
        simulator = Simulator(game.view(0), seed, ready(), ADAPTIVE)
        simulator.study_players(Budget())
        styles.append(simulator.story.styles[1])
    assert low <= np.mean(styles) <= high
