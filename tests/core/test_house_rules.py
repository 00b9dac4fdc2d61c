"""What the random comparisons with the slow referee do not reach: words, limits and stored forms."""

import random
from itertools import islice

import pytest

from cassino import Game, IllegalMove, InvalidRules, Position, Record, Rules
from cassino.core.cards.pack import PACK, mask_of
from cassino.core.hand.shuffle import may_open
from tests.core.samples import played_game, set_up

NO_AWARDS = {f"{award}_points": 0 for award in ("cards", "spades", "big", "little", "ace", "last")}


@pytest.mark.parametrize(
    ("switches", "hand", "table", "move", "code", "named"),
    [
        ({"must_capture": "pairs"}, "7S 9D", "7H 4C 5C", "7S trails", "must_capture", "7♠ 7♥"),
        ({"must_capture": "all"}, "9D", "9H 4C 5C", "9D takes 9H", "must_take_all", "9♦ 4♣ 5♣"),
        ({"raises": "none"}, "2S 8C TD", "[8: 3S 5H]", "2S builds 10 with [8]", "no_raising", "2♠ 8"),
        ({"raises": "not_own"}, "2S 8C TD", "[8: 3S 5H]", "2S builds 10 with [8]", "no_raising", "2♠ 8"),
        ({"own_builds": "one"}, "2S 8C 6D", "4H [8: 3S 5H]", "2S builds 6 with 4H", "one_own_build", "2♠ 8"),
        ({"build_duty": "at_once"}, "4S 8C", "4H [8: 3S 5H @1]", "4S takes 4H", "build_duty", "8♣"),
    ],
)
def test_a_refusal_names_these_very_cards(switches, hand, table, move, code, named):
    with pytest.raises(IllegalMove) as refusal:
        set_up(hand, table, Rules(**switches)).check(move)
    assert refusal.value.code == code
    for lang in ("en", "zh"):
        assert [name for name in named.split() if name not in refusal.value.message(lang)] == []


@pytest.mark.parametrize(
    "switches", [{"sweeps": "none"}, {"sweep_limit": 0}, {"sweeps": "every", "sweep_limit": 5}]
)
def test_a_game_that_could_never_reach_its_target_is_refused(switches):
    rules = Rules.preset(**NO_AWARDS, **switches)
    with pytest.raises(InvalidRules) as refusal:
        Game(rules)
    assert refusal.value.code == "endless"
    assert not Game(rules, hands=1).is_over


@pytest.mark.parametrize("seed", range(5))
def test_a_crowded_table_under_must_capture_all_lists_only_full_captures(seed):
    pack = random.Random(seed).sample(PACK, 48)
    position = Position.from_json({"hands": [pack[:4], pack[4:8]], "table": pack[8:]}, Rules.preset("misere"))
    moves = list(islice(position.legal_moves(), 200))
    assert moves
    for move in moves[::20]:
        left = {"hands": [list(move.cards), pack[4:8]], "table": position.play(move).table}
        again = Position.from_json(left, position.rules).legal_moves()
        assert move.verb == "trail" or [each.verb for each in again] == ["trail"]


@pytest.mark.parametrize("players", [2, 5, 6])
@pytest.mark.parametrize("preset", ["by_the_book", "dominican", "finnish_pot"])
def test_a_record_is_written_in_the_newest_format_and_verifies(preset, players):
    game = played_game(3, Rules.preset(preset), players, target=8)
    text = str(game.record())
    assert text.startswith("Cassino record 3\n")
    assert "Position:" not in text
    record = Record.parse(text)
    record.verify()
    assert (str(record), record.scoreboard) == (text, game.scoreboard)


@pytest.mark.parametrize(("players", "opening", "deals"), [(5, 2, [4, 4, 2]), (6, 4, [4, 4])])
def test_five_and_six_are_dealt_the_whole_pack_and_play_each_for_themselves(players, opening, deals):
    game = played_game(1, Rules.preset("classic"), players, hands=1)
    [hand] = game.hands
    dealt = [
        hand.start,
        *(at for at, last in zip(hand.positions[1:], hand.history, strict=False) if last.dealt),
    ]
    assert [set(map(len, position.hands)) for position in dealt] == [{size} for size in deals]
    assert (len(hand.start.table), len(game.totals)) == (opening, players)


def test_five_cover_an_unclean_opening_two_cards_at_a_time():
    starts = [Game(Rules(opening="covered"), 5, seed).position for seed in range(150)]
    assert {len(start.covered) for start in starts} >= {0, 2}
    assert all(len({card[0] for card in start.table}) == len(start.table) == 2 for start in starts)


@pytest.mark.parametrize(
    ("table", "clean"),
    [("2S 6H 9C KD", False), ("2H 6H 9C KD", True), ("AH 2C 6H TD", False), ("AH 2C 6H TH", True)],
)
def test_high_values_make_an_opening_unclean(table, clean):
    assert may_open(Rules(high_cards="either"), mask_of(table.split())) == clean
