"""Typed moves, read against a position. The wordings are model-written."""

import random
from itertools import islice

import pytest

from cassino import AmbiguousMove, IllegalMove, Move, Position, Rules
from cassino.core.cards.pack import PACK
from cassino.core.referee.reading import read_move
from tests.core.samples import played_game, random_rules, set_up

EIGHT = "[8: 3S 5H @1]"
# The hand, the table and the move, with wordings of it between bars.
WORDINGS = {
    ("7H 9D", "KH", "7H trails"): """
        discard 7H | I'll throw the seven of hearts | trail the 7 | drop seven | lay down the 7 of hearts
        put 7H on the table | play the seven to the table | 7H is discarded | H7 trails
        07h trail | trail a seven
        throw away my 7 | 🂷 trails | 垫红桃七 | 把7垫掉 | 弃牌 红心7
        我要垫一张七 | 把红桃7放到桌上 | 扔掉7 | 出红桃7""",
    ("TD 2C", "6S 4H KC", "TD takes 4H 6S"): """
        10 takes 6 and 4 | ten takes six and four | take 6+4 with the ten
        take the 6 and the 4 | DX takes S6 H4
        big cassino captures the six of spades and the four of hearts | the good ten picks up 6, 4
        with my ten I take a six and a four | 6S and 4H are taken by TD | 6 and 4 taken with 10 | TD takes
        use the 10 to capture 6 and 4 | play TD and take 6S 4H | play TD taking 4H/6S | take TD 4H 6S
        D10 takes S06-H04 | TD takes (6S 4H) | 10 takes 6+4=10 | combine 6 and 4 and take them with the ten
        TD takes ♥46♠ | ten wins 6 plus 4 | capture with big casino | TD -> 4H 6S | I took 6 & 4 using the 10
        方块十吃黑桃六和红桃四 | 用10吃6和4 | 大卡西诺吃六、四 | 用方片10把6和4吃了
        十吃六加四 | 6和4用10吃 | 吃6和4
        出方块10，吃掉黑桃6、红心4 | 拿10吃6和4 | 用手里的10收桌上的6和4 | 6和4被10吃掉 | 10拿6和4""",
    ("8C 2D", EIGHT, "8C takes [8]"): """
        8C takes 3S 5H | 8C takes the 8 build | 8 takes 8 | take the build | eight takes the build of eight
        8 takes 3 and 5 | 8C takes [3S 5H] | 8C takes [8: 3S 5H @1]
        steal the opponent's build | 8C takes build 8
        capture the 8-build with the eight of clubs | C8 takes [S3 H5] | take his eights
        8C sweeps | take the pile
        8C takes everything | clear the table with the 8 | 8C takes a build of 8
        梅花8吃组合8 | 用8吃8的组合 | 八吃三和五 | 吃掉对手的组合 | 梅花八清台 | 8全吃 | 用梅花8把组合吃了""",
    ("3S 8C", "5H KD", "3S builds 8 with 5H"): """
        3S and 5H build 8 | 5H and 3S build 8 | 3S building 8 with 5H | build 8
        building eight | 3S builds 5H
        3S builds with 5H | build 8 with 3S 5H | put the 3 on the 5 | play 3S on 5H to build 8
        3+5=8 | 3S on 5H
        add the three to the five to make eight | build 3 on 5 | build 8 on 5H with 3S
        three and five make eight
        3S builds 8 | build 8 from 3 and 5 | build an eight using my three and the five | 3S with 5H builds 8
        build 3S and 5H as 8 | lay the trey on the five, calling eight | combine 3 and 5 into 8
        make an 8 build
        build 8 with the 3 from my hand and the 5 on the table | build a 8 | 3S builds 8s with 5H
        build on the 5
        用 黑桃3 加上 红桃5，组合成 8 | 黑桃3+红桃5组合成8 | 三加五组合成八 | 组合8 | 把3放到5上 | 用3和5凑8
        把黑桃三加到红桃五上，组成八点 | 3S组合成8红桃5 | 用红桃5加上黑桃3组合成8 | 手里的3和桌上的5搭成8""",
    ("2S 8C TD", "[8: 3S 5H] 4D 6C", "2S builds 10 with [8]"): """
        2S raises [8] to 10 | raise the 8 build to ten | raise 8 to 10 with the 2 | raise to 10 | 2S raises
        little cassino increases the build to 10 | add 2S to the build of 8 | put the good two on my build
        raise the build from 8 to 10 | 2S builds 10 with 3S 5H | raise the eight by two | 8 raised to 10
        add the deuce to the 8 | 2S on [8] for 10 | 2S builds [8] up to 10 | extend my build to 10
        黑桃2 扩展成10 | 把8加到10 | 用2把组合8扩展成10 | 小卡西诺加到组合8上
        用黑桃二把八的组合加大到十 | 2增加组合到10""",
    ("2C 8D", "[8: 3S 5H] 6D", "2C builds 8 with 6D [8]"): """
        add 2C and 6D to the 8 build | 2C extends the build with 6D | 2C extends with 6D | 2C builds eights
        add 6 and 2 to my build | 2 builds 8 with 6 and 8 | 把2和6加到组合8上 | 用2加上6扩展组合8""",
    ("TH TC", "5S 5D", "TH builds 10 with 5S 5D"): """
        build tens | ten builds tens with both fives | 10 builds on the two fives | TH builds 10s with two 5s
        add a ten to the pair of fives | 10 builds 10 with 5 5 | 用10和两张5组合成10 | 把10加到一对5上""",
    ("JH QC", "AC TS", "JH takes AC TS"): """
        jack takes ace and ten | H11 takes C1 S10 | the knave takes a 10 | 11 takes 1 and X
        钩吃尖和十 | J吃A和10""",
    ("AS KH", "QD 9C", "AS builds 13 with QD"): """
        ace builds kings with the queen | as builds K with qd | put the ace on the queen | 尖加圈组合成老K""",
}


def read(typed, hand, table, **switches):
    return set_up(hand, table, Rules.preset("strict", **switches)).check(typed)


@pytest.mark.parametrize(("hand", "table", "move"), WORDINGS)
def test_a_move_is_read_however_it_is_worded(hand, table, move):
    position, misread = set_up(hand, table), {}
    for typed in WORDINGS[hand, table, move].strip().replace("\n", "|").split("|"):
        try:
            found = str(position.check(typed))
        except IllegalMove as refusal:
            found = refusal.message()
        if found != move:
            misread[typed.strip()] = found
    assert misread == {}


@pytest.mark.parametrize(
    ("typed", "hand", "table", "first", "second"),
    [
        ("10 takes 6 and 4", "TD TS", "6S 4H", "TS takes 4H 6S", "TD takes 4H 6S"),
        ("10 takes 6 and 4", "TH", "6S 6H 4H", "TH takes 4H 6S", "TH takes 4H 6H"),
        ("5 on 5", "5H 5C TD", "5D", "5H builds 10 with 5D", "5H builds 5 with 5D"),
        ("build 8", "3S 2C 8C", "5H 6H", "2C builds 8 with 6H", "3S builds 8 with 5H"),
        ("3 and 5 build 8", "3H 5C 8C", "3D 5H", "3H builds 8 with 5H", "5C builds 8 with 3D"),
        ("take the build", "8C 9C", f"{EIGHT} [9: 4D 5D @1]", "8C takes [8]", "9C takes [9]"),
        ("play 7H on 7S", "7H 7D", "7S", "7H builds 7 with 7S", "7H takes 7S"),
        ("垫牌", "7H 9D", "KH", "7H trails", "9D trails"),
    ],
)
def test_two_readings_are_both_named(typed, hand, table, first, second):
    with pytest.raises(AmbiguousMove) as refused:
        read(typed, hand, table)
    for lang in ("en", "zh"):
        assert first in refused.value.message(lang)
        assert second in refused.value.message(lang)


def test_where_suits_cannot_matter_any_will_do():
    assert str(read("10 takes 6 and 4", "TH TC", "6H 6D 4H")) == "TH takes 4H 6H"
    assert read("ace takes ace", "AH AC", "AD").verb == "capture"
    assert read("9 takes 9", "9S 9H", "9D", spades_points=0).verb == "capture"
    with pytest.raises(AmbiguousMove):
        read("ace takes ace", "AH AC", "AD", ending="in_order")
    with pytest.raises(AmbiguousMove):
        read("5 takes 5", "5S 5H", "5D", spades_points=0, clearing_card="five_of_spades")


@pytest.mark.parametrize(
    ("typed", "hand", "table", "code"),
    [
        ("8C takes 3S", "8C 2D", EIGHT, "card_in_build"),
        ("3 takes 3", "3C 2D", EIGHT, "card_in_build"),
        ("方块3和梅花5吃组合8", "3D 5C", EIGHT, "build_needs_one_card"),
        ("3 and 5 take 8", "3D 5C", EIGHT, "build_needs_one_card"),
        ("4 on 5", "4S 2C", "5H", "no_backing_card"),
        ("build 9", "4S 2C", "5H", "no_backing_card"),
        ("discard the 4", "4S 9C", "9H", "must_capture"),
        ("raise to 10", "2S TD", EIGHT, "opponents_build"),
        ("take my build", "8C", EIGHT, "no_such_build"),
        ("9 takes 4 and 5", "8C", "4H 5H", "not_in_hand"),
        ("3S and 5H build 8", "8C", "5H", "not_in_hand"),
        ("9 takes 4 and 5", "9C", "4H", "not_on_table"),
        ("9 takes 4 and 6", "9C", "4H 6H", "wrong_sum"),
        ("build 12", "9C 4D", "KH", "no_such_move"),
        ("don't trail 9C", "9C", "KH", "unreadable_card"),
        ("trail that has cash", "AH", "KH", "unreadable_card"),
        # Nothing that is said is bent to make a move legal.
        ("3S builds 5 with 2H", "3S TD", "2H 5C", "no_backing_card"),
        ("put the 3 on the 5", "2C TD", "3H 5C", "not_in_hand"),
        ("add 2S to the build of 8", "2S 8C", "[8: 3S 5H] 6D", "no_backing_card"),
        ("7 takes 3 and 4", "7C", "3H 4H 7D", "must_take_all"),
    ],
)
def test_an_illegal_move_gets_the_referees_own_reason(typed, hand, table, code):
    with pytest.raises(IllegalMove) as refused:
        read(typed, hand, table)
    assert refused.value.code == code


def test_several_cards_take_a_build_by_rank():
    assert (
        str(read("3 and 5 take the build", "3D 5C", EIGHT, take_builds="several_cards")) == "3D+5C takes [8]"
    )


def test_a_reading_does_not_depend_on_the_partners_hand():
    def outcome(partner, typed):
        data = {"hands": [["5H", "TD"], ["2C"], [partner], ["3C"]], "table": ["5D"]}
        position = Position.from_json(data, Rules.preset("strict", backing="partner"))
        with pytest.raises(AmbiguousMove) as refused:
            position.play(typed)
        return str(refused.value)

    for typed in ("5H builds with 5D", "build"):
        assert outcome("5S", typed) == outcome("KS", typed)


def test_any_legal_move_reads_back_without_its_suits_or_is_ambiguous():
    rng = random.Random(13)
    read_back = 0
    for seed in range(6):
        [hand] = played_game(seed, random_rules(rng), 2, hands=1).hands
        for position in hand.positions:
            situation = position.view(position.turn).situation()
            for move in islice(position.legal_moves(), 4):
                bare = str(move).translate(dict.fromkeys(map(ord, "SHDC")))
                try:
                    found = read_move(bare, situation)
                except AmbiguousMove:
                    continue
                read_back += 1
                assert position.check(found)
                assert (found.verb, found.value, found.taken.bit_count()) == (
                    move.verb,
                    move.value,
                    move.taken.bit_count(),
                )
    assert read_back > 400


@pytest.mark.parametrize(
    "typed",
    [
        "K takes",
        "take",
        "build",
        "play",
        "build 12",
        "K takes " + "a 2 3 4 5 6 7 8 9 10 J " * 3,
        "a " * 400 + "on",
    ],
)
def test_a_crowded_table_gets_an_answer(typed):
    position = set_up(
        "KS QS 3S 2S",
        " ".join(card for card in PACK if card[1] != "S" or card[0] in "45678"),
        Rules.preset("casual"),
    )
    with pytest.raises(IllegalMove):
        position.play(typed)
    assert position.check("K takes 6S 7S") == Move.parse("KS takes 6S 7S")
