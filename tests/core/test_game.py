import json
import random
from collections import Counter
from itertools import combinations, islice

import pytest

from cassino import Game, IllegalMove, PartnerRefusal, Position, Record, Rules, View
from cassino.core.cards.pack import PACK
from cassino.core.game.terms import Terms
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.seating import SEATINGS
from tests.core.samples import played_game, random_move, random_rules, set_up
from tests.core.slow_game import SlowGame
from tests.core.slow_referee import SlowReferee, rank

RULE_SETS = [*map(Rules.preset, PRESETS), *(random_rules(random.Random(seed)) for seed in range(8))]


def every_card(position):
    piles = [*position.hands, position.table, position.covered, position.stock, *position.captured]
    return [card for pile in piles + [build.cards for build in position.builds] for card in pile]


def with_hidden_cards_swapped(position, seat, rng):
    data = position.to_json()
    piles = [hand for other, hand in enumerate(data["hands"]) if other != seat] + [data["stock"]]
    hidden = [card for pile in piles for card in pile]
    rng.shuffle(hidden)
    for pile in piles:
        pile[:] = [hidden.pop() for _ in pile]
    return Position.from_json(data, position.rules)


def all_that_is_seen(view):
    return view.to_json(), list(islice(view.legal_moves(), 50)), list(islice(view.partner_moves(), 50))


@pytest.mark.parametrize(("players", "partnerships"), SEATINGS)
@pytest.mark.parametrize("rules", RULE_SETS, ids=[*PRESETS, *range(8)])
def test_invariants(rules, players, partnerships):
    rng = random.Random(f"{rules} {players}")
    game = Game(rules, players, seed=rng.random(), hands=2, partnerships=partnerships)
    while not game.is_over:
        position = game.position
        assert sorted(every_card(position)) == sorted(PACK)
        assert next(game.view(game.turn).legal_moves(), None)
        seat = rng.choice([game.turn, rng.randrange(players)])
        swapped = with_hidden_cards_swapped(position, seat, rng)
        assert all_that_is_seen(swapped.view(seat)) == all_that_is_seen(position.view(seat))
        game.play(random_move(rng, position))
    scores = [hand.position.scores() for hand in game.hands]
    assert game.totals == [first.total + second.total for first, second in zip(*scores, strict=True)]
    again = Game.from_record(Record.parse(str(game.record())))
    assert [hand.positions for hand in again.hands] == [hand.positions for hand in game.hands]
    assert (again.totals, again.is_over, again.terms) == (game.totals, True, game.terms)


@pytest.mark.parametrize("batch", range(4))
def test_whole_games_go_as_the_slow_referee_says(batch):
    rng = random.Random(batch)
    for rules in [*map(Rules.preset, list(PRESETS)[batch::4]), *(random_rules(rng) for _ in range(22))]:
        players, partnerships = rng.choice(SEATINGS)
        length = {"target": rng.choice([3, 6, 11, 16])} if rng.random() < 0.9 else {"hands": 2}
        game = Game(rules, players, seed=rng.random(), partnerships=partnerships, **length)
        slow = SlowGame(rules, game.terms.sides, **length)
        while not game.is_over:
            hand = game.hands[-1]
            slow.deal(hand.start.to_json())
            while not hand.position.is_over:
                assert not slow.hand_is_over, repr(hand.position)
                if len(hand.position.table) < 5 and rng.random() < 0.05:
                    expected = SlowReferee(slow.position, rules).legal_moves()
                    assert set(map(str, hand.position.legal_moves())) == expected, repr(hand.position)
                slow.play(str(game.play(random_move(rng, hand.position)).move))
            assert slow.hand_is_over, repr(hand.position)
            assert hand.position.to_json()["captured"] == slow.position["captured"], repr(hand.start)
            assert (game.totals, list(game.winners)) == (slow.totals, slow.winners or []), repr(hand.position)
        assert Record.parse(str(game.record())).scoreboard == game.scoreboard


def test_a_view_with_history_names_no_hidden_card_and_survives_json():
    game, rng = Game(players=4, seed=3), random.Random(3)
    for _ in range(30):
        game.play(random_move(rng, game.position))
        view = game.view(1)
        text = json.dumps(view.to_json())
        hidden = {*game.position.stock, *(card for seat in (0, 2, 3) for card in game.position.hands[seat])}
        assert set(view.unseen) == hidden
        assert not [card for card in hidden if card in text]
        assert View.from_json(json.loads(text)) == view


def test_a_strict_opening_is_clean_and_one_as_dealt_is_so_about_a_third_of_the_time():
    def is_clean(table):
        ranks = [rank(card) for card in table]
        sums = [sum(some) for size in (2, 3) for some in combinations(ranks, size)]
        return len(set(ranks)) == 4 and not set(sums) & set(ranks)

    strict = [Game(seed=seed).position for seed in range(300)]
    as_dealt = [Game(Rules(opening="as_dealt"), seed=seed).position for seed in range(300)]
    assert all(is_clean(position.table) for position in strict)
    assert 80 < sum(is_clean(position.table) for position in as_dealt) < 130
    assert [position.hands for position in strict] == [position.hands for position in as_dealt]


def test_the_shuffle_is_even():
    rules = Rules.preset("classic")
    tops = Counter(Game(rules, seed=seed).position.stock[0] for seed in range(2600))
    assert sum((tops[card] - 50) ** 2 / 50 for card in PACK) < 88  # chi-squared, 51 degrees, p = 0.001


def test_games_without_a_seed_differ():
    assert Game().position != Game().position


def test_the_deal_passes_left_and_the_game_ends_at_its_target():
    game = played_game(players=3, target=21)
    assert [(hand.start.dealer, hand.start.turn) for hand in game.hands[:3]] == [(2, 0), (0, 1), (1, 2)]
    assert game.totals[game.winners[0]] == max(game.totals) >= 21
    with pytest.raises(IllegalMove, match="already over"):
        game.play("AS trails")


def test_level_leaders_play_on_but_a_fixed_number_of_hands_can_end_level():
    assert not Terms(Rules(), 3).is_over([22, 22, 5], 4)
    assert Terms(Rules(), 3).is_over([22, 23, 22], 4)
    assert Terms(Rules(), hands=2).is_over([11, 11], 2)
    assert Terms(Rules(), hands=2).winners([11, 11]) == (0, 1)


def partner_game(partners_cards):
    return Game.from_position(set_up("4S 2C", "5H", Rules(backing="partner"), ["KS", partners_cards, "KH"]))


def test_counting_on_partner_looks_the_same_whatever_partner_holds():
    views = [partner_game(cards).view(0) for cards in ("9D", "KD")]
    assert views[0] == views[1]
    assert list(map(str, views[0].partner_moves())) == ["2C builds 7 with 5H", "4S builds 9 with 5H"]
    assert all(move.verb == "trail" for move in views[0].legal_moves())


def test_a_refusal_is_announced_recorded_and_ends_counting_on_partner_for_the_turn():
    game = partner_game("7D")
    with pytest.raises(PartnerRefusal):
        game.play("4S builds 9 with 5H")
    assert game.position == game.hands[0].start
    assert game.view(1).history[-1].refused
    assert not list(game.view(0).partner_moves())
    for each in (game, Game.from_record(Record.parse(str(game.record()).upper()))):
        with pytest.raises(IllegalMove) as refusal:
            each.play("2C builds 7 with 5H")
        assert refusal.value.code == "partner_already_refused"
        assert each.play("2C trails").seat == 0


def test_undo_goes_back_to_the_seats_last_move_and_is_marked_in_the_record():
    game, rng = Game(seed=2), random.Random(2)
    for _ in range(4):
        game.play(random_move(rng, game.position))
    hand = game.hands[0]
    before = hand.positions[2]
    hand.undo(0)
    assert (game.position, len(game.view(0).history)) == (before, 2)
    assert "Seat 0: undo" in str(game.record())
    assert Record.parse(str(game.record())).hands[0].position == before
