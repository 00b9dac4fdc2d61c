"""The kernel is a second copy of the rules, so it is held to the referee move for move."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import pytest

from cassino import CassinoError, Game, Move, Position, Rules, bots
from cassino.bots.evaluator import ready
from cassino.bots.kernel import layout
from cassino.bots.kernel.compiler.jit import entry
from cassino.bots.kernel.layout import RULES, STATE, WORK
from cassino.bots.kernel.network.passes import play
from cassino.bots.kernel.rules.dealing import deal, is_clean
from cassino.bots.kernel.rules.scoring import score, winner
from cassino.bots.kernel.search.builder import builder_rank
from cassino.bots.packed_rules import pack_rules
from cassino.bots.packing import pack_move, pack_view, unpack_move, workspace
from cassino.core.cards.pack import ALL_CARDS, PACK, mask_of
from cassino.core.hand.shuffle import may_open
from cassino.core.rules.dealing import dealing_of
from cassino.core.rules.endings import ENDINGS, Ending, ScoreSoFar
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.seating import PLAYER_COUNTS, SEATINGS
from cassino.core.rules.switches import SWITCHES
from tests.bots.support import unused_cards
from tests.core.samples import random_position, random_rules
from tests.core.test_referee import high_card_position


@entry(STATE, RULES, WORK, int)
def advance(state, rules, work, move):
    play(state, rules, move)
    won = winner(state, rules, work)
    score(state, rules, work)
    return won


@entry(STATE, RULES, WORK, int)
def open_hand(state, rules, work, table):
    deal(state, rules, work, rules.players - 1)
    return is_clean(rules, table)


@entry(STATE, RULES, int)
def rank(state, rules, move):
    return builder_rank(state, rules, move)


def packed(position, began=None):
    view = position.view(position.turn)
    hidden = [card for seat, hand in enumerate(position.hands) if seat != view.seat for card in hand]
    rules = pack_rules(position.rules, position.players, position.partnerships, True, began or view.began)
    return pack_view(view, [*hidden, *position.stock]), rules


def kernel_moves(position, limit=layout.MOST_PER_VALUE):
    work, view = workspace(), position.view(position.turn)
    codes = work.moves[: ready().call("list_candidates", *packed(position), work, limit)]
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


def plain(field):
    return field if isinstance(field, int) else bytes(field)


def checked_play(position, move):
    (state, rules), work = packed(position), workspace()
    advance(state, rules, work, pack_move(position.builds, move))
    after = position.play(move)
    expected, _ = packed(after)
    fields = set(dict(layout.STATE._fields_)) - {"turn", "owners", "owned", "passed", "stock", "counted_out"}
    assert state.counted_out == after.counted_out
    for field in fields - ({"live", "stock_count", "hands"} if after.counted_out else set()):
        assert plain(getattr(state, field)) == plain(getattr(expected, field)), (field, position, move)
    assert [state.owners[build.value] for build in after.builds] == [build.owner for build in after.builds]
    assert [owned & state.built for owned in state.owned] == expected.owned[:]
    assert after.is_over or state.turn == after.turn
    assert work.points[: len(after.sides)] == [each.total for each in after.scores()]
    return after


def play_through(position, rng):
    while not position.is_over:
        position = checked_play(position, rng.choice(checked_moves(position)))


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("players", "partnerships"), SEATINGS)
def test_hands_of_each_preset(preset, players, partnerships):
    rng = random.Random(f"{preset} {players}")
    for seed in range(2):
        play_through(Game(Rules.preset(preset), players, seed, partnerships=partnerships).position, rng)


def checked_game(game, rng):
    while not game.is_over:
        position, board, work = game.position, game.scoreboard, workspace()
        move = rng.choice(checked_moves(position))
        game.play(move)
        if checked_play(position, move).is_over:
            began = ScoreSoFar(board.totals, board.terms.target, board.pots)
            won = advance(*packed(position, began), work, pack_move(position.builds, move))
            judged = () if game.rules.ending == "in_order" else game.winners  # which the referee alone judges
            assert judged == (() if won == layout.NOBODY else (won,))
            assert game.totals == [*map(sum, zip(board.totals, work.points, strict=False))]
    return game


def test_whole_games_under_random_switches():
    rng, seen = random.Random(1), Counter()
    for seed in range(90):
        players, partnerships = rng.choice(SEATINGS)
        target = rng.choice([3, 6, 9, 12] if players < 5 else [3, 6])
        game = checked_game(
            Game(random_rules(rng), players, seed, partnerships=partnerships, target=target), rng
        )
        seen["pot"] += any(hand.start.view(0).pots for hand in game.record().hands)
        seen[game.rules.ending] += bool(game.scoreboard.verdict)
    assert all(seen[rarity] > 1 for rarity in ("pot", "in_order", "count_out", "dominican")), seen


@pytest.mark.parametrize(
    "rules",
    [Rules(courts="pair_only"), *(Rules(high_cards=each) for each in SWITCHES["high_cards"])],
    ids=str,
)
def test_the_same_openings_are_clean(rules):
    state, packed_rules = layout.STATE(), pack_rules(rules, 2, False)
    for ranks in combinations_with_replacement(range(13), 4):
        for turn in range(4 if rules.high_cards == "either" else 1):  # where suits matter
            table = mask_of(PACK[4 * rank + (suit + turn) % 4] for suit, rank in enumerate(ranks))
            assert open_hand(state, packed_rules, workspace(), table) == may_open(rules, table), ranks


@pytest.mark.parametrize("opening", ["as_dealt", "clean", "covered"])
@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_deals_are_the_referees(opening, players):
    rules, state, deals = Rules(opening=opening), layout.STATE(), 400
    covers = Counter()
    for seed in range(deals):
        open_hand(state, pack_rules(rules, players, False), workspace(seed), 0)
        stock = sum(1 << card for card in state.stock[: state.stock_count])
        assert [cards.bit_count() for cards in (state.table, *state.hands[:players])] == [
            2 if players == 5 else 4
        ] + [4] * players
        assert sum(state.hands) + stock == state.live == ALL_CARDS - state.table - state.covered
        assert may_open(rules, state.table)
        assert dealing_of(rules, players).may_cover(state.covered.bit_count())
        covers[state.covered.bit_count()] += 1
        covers[len(Game(rules, players, seed).position.covered)] -= 1
    assert max(map(abs, covers.values())) < deals / 10


@pytest.mark.parametrize(("cards", "counted_out"), [(26, False), (27, True)])
def test_half_of_the_pack_is_no_sure_majority(cards, counted_out):
    worthless = [card for card in PACK if card[0] not in "A9K" and card[1] != "S" and card != "TD"]
    data = {
        "hands": [["9H", "KH"], ["KD", "KC"]],
        "table": ["9C"],
        "captured": [worthless[: cards - 2], []],
        "score": {"totals": [18, 0], "target": 21},
    }
    position = Position.from_json(data, Rules(ending="count_out", sweeps="none"))
    assert checked_play(position, Move.parse("9H takes 9C")).counted_out is counted_out


def test_playouts_rank_moves_as_builder_does():
    rng = random.Random(4)
    for seed in range(300):
        position = random_position(rng, replace(random_rules(rng), backing="own"))
        ranks = {
            move: rank(*packed(position), pack_move(position.builds, move)) for move in position.legal_moves()
        }
        assert ranks[bots.create("builder", seed=seed).choose(position.view(position.turn))] == max(
            ranks.values()
        )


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


def test_cards_of_two_values_in_sums_and_builds():
    rng = random.Random(5)
    for _ in range(500):
        position = high_card_position(rng)
        checked_moves(position, rng.choice([1, 3]))
        play_through(position, rng)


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


def test_every_setting_of_every_switch_is_known():
    for switch, settings in SWITCHES.items():
        for setting in settings:
            assert pack_rules(Rules.preset("strict", **{switch: setting}), 2, False).players == 2


@pytest.fixture
def with_setting(monkeypatch):
    """Rules with a value that the referee has been taught, and the kernel has not."""

    def rules(switch, setting):
        monkeypatch.setitem(SWITCHES, switch, (*SWITCHES[switch], setting))
        taught = Rules()
        object.__setattr__(taught, switch, setting)
        return taught

    yield rules
    pack_rules.cache_clear()


@dataclass(frozen=True, kw_only=True)
class ByTwoPoints(Ending):
    lead: int = 2


@pytest.mark.parametrize(
    "ending",
    [ByTwoPoints(), Ending(favours_lowest=True, stops_early=True), Ending(needs=((1, "sweeps"),))],
    ids=str,
)
def test_an_ending_that_the_kernel_does_not_know_is_refused(ending, with_setting, monkeypatch):
    monkeypatch.setitem(ENDINGS, "new", ending)
    with pytest.raises(CassinoError, match="ending=new"):
        pack_rules(with_setting("ending", "new"), 2, False)


def test_a_setting_that_the_kernel_does_not_know_is_refused(with_setting):
    with pytest.raises(CassinoError, match="refill=new"):
        pack_rules(with_setting("refill", "new"), 2, False)


def test_a_new_ending_made_of_what_the_kernel_knows_is_played_rightly(with_setting, monkeypatch):
    monkeypatch.setitem(ENDINGS, "new", Ending(needs=((3, "little_cassino"), (4, "most_spades"))))
    rules, rng = with_setting("ending", "new"), random.Random(1)
    games = [checked_game(Game(rules, 3, seed, target=rng.choice([3, 4])), rng) for seed in range(6)]
    assert {game.scoreboard.verdict.award for game in games} == {"little_cassino", "most_spades"}
