"""The Chinese has one word for each thing, and no stray spaces."""

import re
from pathlib import Path

import pytest

from cassino.core.cards.move import Move, in_words
from cassino.i18n.phrases import Phrase, catalogue

ROOT = Path(__file__).parents[2]
# The word that the product uses, and others for the same thing.
VOCABULARY = {
    "对应牌": "作保 担保 后备牌 支撑牌 保底牌",
    "出法": "走法 着法 招法",
    "垫牌": "弃牌 贴牌",
    "吃牌": "捕获 俘获 收牌",
    "组合": "搭建 建堆 建牌",
    "单牌": "散牌",
    "牌堆": "牌库",
    "清台": "扫台 清桌 横扫 扫荡",
    "发牌者": "庄家 发牌人 荷官",
    "搭档": "队友 同伴",
    "最后吃牌": "最后一吃",
    "合法": "合规",
    "人头牌": "花牌 宫廷牌",
    "牌谱": "棋谱",
    "悔牌": "悔棋",
    "红桃": "红心",
    "方块": "方片",
    "梅花": "草花",
}


def entries():
    for key, entry in catalogue("zh").items():
        yield from ((key, form) for form in (entry.values() if isinstance(entry, dict) else [entry]))


def test_each_thing_has_one_word():
    pages = [
        (path.name, path.read_text("utf-8"))
        for path in [*ROOT.glob("*.zh.md"), *ROOT.glob("docs/**/*.zh.md")]
    ]
    strays = [
        f"{where}: write {word}, not {other}"
        for where, text in [*entries(), *pages]
        for word, others in VOCABULARY.items()
        for other in others.split()
        if other in text
    ]
    assert strays == []


def test_no_space_parts_two_chinese_words():
    # A move to be typed, in quotation marks, keeps the spaces that show its parts.
    spaced = re.compile(r"[\u4e00-\u9fff，。、；：] [\u4e00-\u9fff，。、；：]")
    assert [key for key, text in entries() if spaced.search(re.sub("“.*?”", "", text))] == []


@pytest.mark.parametrize(
    ("name", "move", "sentence"),
    [
        ("小明", "8C takes [8]", "小明用 8♣ 吃了组合 8。"),
        ("小 明", "8C takes 8H [8]", "小 明用 8♣ 吃了 8♥ 和组合 8。"),
    ],
)
def test_a_value_brings_no_stray_space_and_a_name_keeps_its_own(name, move, sentence):
    _, played, taken, _ = Move.parse(move)
    assert (
        Phrase("play.capture", name=name, card=in_words(played), cards=in_words(taken)).text("zh") == sentence
    )
