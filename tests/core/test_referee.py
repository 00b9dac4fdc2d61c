import gc
import json
import pickle
import random
import re
from collections import Counter
from itertools import islice, product
from pathlib import Path

import pytest

from cassino import IllegalMove, Move, Position, Rules
from cassino.core.cards.pack import PACK, build_bit, mask_of
from cassino.core.referee.selection import refusal_of
from tests.core.samples import high_card_position, random_position, random_rules, set_up
from tests.core.slow_referee import SlowReferee, subsets

CASES = [
    case
    for name in ("cases.json", "more_cases.json", "new_cases.json")
    for case in json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
]


def is_legal(position, move):
    try:
        position.check(move)
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['preset']}: {case['move']}")
def test_worked_positions(case):
    position = Position.from_json(case["position"], Rules.preset(case["preset"], **case.get("switches", {})))
    assert (case["move"] in map(str, position.legal_moves())) == case["legal"]
    if case["legal"]:
        assert position.play(case["move"]) != position
        return
    with pytest.raises(IllegalMove) as refusal:
        position.play(case["move"])
    assert refusal.value.code == case.get("code", refusal.value.code)
    assert refusal.value.message("zh") != refusal.value.message("en")


@pytest.mark.parametrize("batch", range(8))
def test_listed_moves_are_the_slow_referees(batch):
    rng = random.Random(batch)
    for _ in range(100):
        position = random_position(rng, random_rules(rng))
        expected = SlowReferee(position.to_json(), position.rules).legal_moves()
        assert sorted(map(str, position.legal_moves())) == sorted(expected), repr(position)
        assert expected


def test_cards_of_two_values_are_listed_and_checked_as_the_slow_referee_says():
    rng = random.Random(1)
    for _ in range(120):
        position = high_card_position(rng)
        expected = SlowReferee(position.to_json(), position.rules).legal_moves()
        assert sorted(map(str, position.legal_moves())) == sorted(expected), repr(position)
        view = position.view(0)
        selections = product(view.hand, subsets(view.table), subsets([b.value for b in view.builds]))
        offered = {str(move) for card, *taken in selections for move in view.options([card], *taken).moves}
        assert offered == {move for move in expected if "+" not in move}, repr(position)


def test_a_cassino_may_take_the_build_that_it_guards_in_a_sum_at_its_high_value():
    position = set_up("TD 3C", "6H [10: AH 9C]", Rules(high_cards="either", builds_in_sums=True))
    assert {"TD takes [10]", "TD takes 6H [10]"} <= set(map(str, position.legal_moves()))


def suggested_by(refusal, move, position):
    """The move that a refusal's sentence tells the player to make, read from its very words."""
    sentence = (
        str(refusal).replace("10♠", "TS").replace("10♥", "TH").replace("10♦", "TD").replace("10♣", "TC")
    )
    cards = re.findall(r"\b[2-9ATJQK][SHDC]\b", sentence.translate(str.maketrans("♠♥♦♣", "SHDC")))
    items = mask_of(cards[1:]) | sum(
        build_bit(int(value)) for value in re.findall(r"build of (\d+)", sentence)
    )
    if refusal.code == "must_capture":
        return Move("capture", mask_of(cards[:1]), items)
    if refusal.code == "must_take_all" or "include that build" in sentence:
        return move._replace(taken=move.taken | items)
    if refusal.code == "guarding_build":
        return next(each for each in position.legal_moves() if each.verb == "capture" and each.taken & items)
    return None


def test_any_move_that_a_refusal_suggests_is_legal():
    rng, suggested = random.Random(2), Counter()
    for _ in range(200):
        position = random_position(rng, random_rules(rng)) if rng.random() < 0.7 else high_card_position(rng)
        view = position.view(position.turn)
        items = [*(mask_of([card]) for card in view.table), *(build_bit(b.value) for b in view.builds)]
        for card, taken in product(view.hand, map(sum, subsets(items)[:20])):
            tries = [Move("capture" if taken else "trail", mask_of([card]), taken)]
            tries += [Move("build", mask_of([card]), taken, build.value) for build in view.builds]
            for move in tries:
                refusal = refusal_of(view.situation(), move)
                if refusal and (suggestion := suggested_by(refusal, move, position)):
                    suggested[refusal.code] += 1
                    assert is_legal(view, suggestion), (str(refusal), move, position)
    assert set(suggested) == {"must_capture", "must_take_all", "must_merge", "guarding_build"}


def test_a_card_that_must_wait_for_a_build_is_not_told_to_capture():
    with pytest.raises(IllegalMove, match="your 8♣ can take the build of 8"):
        set_up("5C 6C 8C JS", "6D [8: 3S 5H]", Rules.preset("by_the_book")).check("6C trails")


@pytest.mark.parametrize("batch", range(4))
def test_check_and_options_allow_exactly_the_listed_moves(batch):
    rng = random.Random(100 + batch)
    for _ in range(40):
        position = random_position(rng, random_rules(rng))
        view = position.view(position.turn)
        allowed, offered, on_partner = set(), set(), set()
        for cards in filter(None, subsets(view.hand)):
            for loose in subsets(view.table if len(cards) == 1 else view.table[:1]):
                for builds in subsets([build.value for build in view.builds]):
                    played, taken = mask_of(cards), mask_of(loose) | sum(map(build_bit, builds))
                    tries = [Move(verb, played, taken) for verb in ("trail", "capture")]
                    tries += [Move("build", played, taken, value) for value in range(19)]
                    allowed.update(move for move in tries if is_legal(position, move))
                    options = view.options(cards, loose, builds)
                    offered.update(options.moves)
                    on_partner.update(options.on_partner)
                    assert options.moves or options.on_partner or options.refusal.message("zh")
        assert allowed == set(position.legal_moves()), repr(position)
        assert offered == set(view.legal_moves()), repr(position)
        assert on_partner == set(view.partner_moves()), repr(position)
        for card in view.hand:
            captures = [move for move in allowed if move.verb == "capture" and move.cards == (card,)]
            loose, builds = view.takeable(card)
            assert set(loose) == {each for move in captures for each in move.loose}, repr(position)
            assert set(builds) == {each for move in captures for each in move.builds}, repr(position)
        assert offered <= allowed <= offered | on_partner


@pytest.mark.parametrize(
    ("rules", "hand", "table", "move", "code", "sentence"),
    [
        ("strict", "9S 2C", "9H", "2C trails", "must_capture", "You can't trail: your 9♠ can take the 9♥."),
        ("strict", "9S 2C", "4H 5D", "2C trails", "must_capture", "your 9♠ can take the 4♥ and the 5♦"),
        ("strict", "8S 2C", "[8: 3S 5H]", "2C trails", "must_capture", "can take the build of 8"),
        ("casual", "8S 2C", "[8: 3S 5H]", "2C trails", "guarding_build", "your build of 8"),
        ("casual", "8S 2C", "8H [8: 3S 5H]", "8S takes 8H", "must_keep_backing", "build of 8"),
        ("strict", "9S", "9H", "8S takes 9H", "not_in_hand", "8♠"),
        ("strict", "9S", "9H", "9S takes 9D", "not_on_table", "9♦"),
        ("strict", "9S", "9H", "9S takes [9]", "no_such_build", "build of 9"),
        ("strict", "5S", "[8: 3S 5H @1]", "5S takes 5H", "card_in_build", "5♥"),
        ("strict", "9S", "4H 6D", "9S takes 4H 6D", "wrong_sum", "4♥ and 6♦ add up to 10, not 9"),
        ("strict", "9S", "6H 6D 6C", "9S takes 6H 6D 6C", "wrong_sum", "groups of 9"),
        ("strict", "7S", "3H 4C 7D", "7S takes 3H 4C", "must_take_all", "7♦"),
        ("strict", "3S 5D", "8H", "3S+5D takes 8H", "one_card_a_turn", "3♠ and 5♦"),
        ("casual", "3S 5D", "8H [8: 2S 6S @1]", "3S+5D takes 8H [8]", "build_only", "nothing else"),
        ("strict", "TS", "2H [8: 3S 5H @1]", "TS takes 2H [8]", "build_in_sum", "10♠"),
        ("strict", "5S", "[8: 3S 5H @1]", "5S takes [8]", "wrong_build_value", "counts 5"),
        ("strict", "2S TS", "[8: 3S 5H @1]", "2S builds 10 with [8]", "opponents_build", "opponent"),
        ("strict", "2S 8S", "6H [8: 3S 5H @1]", "2S builds 8 with 6H", "must_merge", "opponent's"),
        ("strict", "AS 8S TS", "AH [8: 3S 5H]", "AS builds 10 with AH [8]", "wrong_raise", "never help"),
        ("strict", "2S 5D 7S", "[5: 5S 5H]", "2S builds 7 with [5]", "multiple_build_fixed", "keeps"),
        ("strict", "KS 2C", "QH", "KS builds 25 with QH", "no_backing_card", "25"),
        ("classic", "QS", "QH QD", "QS takes QH QD", "court_count", "one card of its rank"),
        ("classic", "JS", "5H 6D", "JS takes 5H 6D", "court_has_no_value", "J♠"),
        ("finnish", "3S 8S", "5H", "3S builds 8 with 5H", "no_builds", "no building"),
    ],
)
def test_a_refusal_names_these_very_cards(rules, hand, table, move, code, sentence):
    with pytest.raises(IllegalMove) as refusal:
        set_up(hand, table, Rules.preset(rules)).play(move)
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert copy.code == code
    assert sentence in str(copy)
    assert "{" not in copy.message("zh")


@pytest.mark.parametrize(
    ("hand", "table", "card", "code"),
    [("4S 8C", "5H", "4S", "no_backing_card"), ("9S 2C", "4H 6D", "9S", "wrong_sum")],
)
def test_a_useless_selection_is_explained_by_its_likeliest_reading(hand, table, card, code):
    assert set_up(hand, table).view(0).options([card], table.split()).refusal.code == code


def test_a_selection_with_several_readings_offers_them_all():
    options = set_up("5S 5D TC", "5H").view(0).options(["5S"], ["5H"])
    assert list(map(str, options.moves)) == ["5S takes 5H", "5S builds 5 with 5H", "5S builds 10 with 5H"]


@pytest.mark.parametrize("preset", ["casual", "royal", "finnish"])
def test_a_crowded_table_lists_varied_legal_moves_lazily(preset):
    hand = ["AS", "9S", "KS", "KH"]
    table = [card for card in PACK if card not in hand][:44]
    position = Position.from_json({"hands": [hand, []], "table": table}, Rules.preset(preset))
    moves = list(islice(position.legal_moves(), 500))
    assert len(set(moves)) == 500
    assert all(is_legal(position, move) for move in moves)
    assert {move.cards[0] for move in moves} == set(hand)


def test_the_lazy_list_of_a_large_table_is_complete():
    position = set_up("9S 9H 4S", "AS AH 2S 2H 3D 4D 5D 6C 7C 9C", Rules.preset("casual"))
    view = position.view(0)
    options = [view.options([card], loose) for card in view.hand for loose in subsets(view.table)]
    assert sorted(position.legal_moves()) == sorted(move for each in options for move in each.moves)


@pytest.mark.parametrize("preset", ["strict", "royal", "misere"])
def test_work_on_a_crowded_table_leaves_nothing_for_the_garbage_collector(preset):
    rng = random.Random(1)
    pack = rng.sample(PACK[4:], 44)
    position = Position.from_json({"hands": [["AS", *pack[:3]], []], "table": pack[4:]}, Rules.preset(preset))
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        for card in position.hands[0] * 5:
            is_legal(position, f"{card} takes {' '.join(rng.sample(pack[4:], 25))}")
        gc.collect()
        # Other tests' threads make garbage meanwhile.
        assert [
            it for it in gc.garbage if str(getattr(it, "__module__", "")).startswith("cassino.core")
        ] == []
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
