"""Cards, moves and tables, read as people type them."""

import re
from functools import lru_cache
from typing import Any, NoReturn

from cassino.core.cards.pack import BIT, RANKS, build_bit, pretty
from cassino.core.errors import AmbiguousMove, UnreadableMove
from cassino.i18n.text import plain, quoted

LONGEST_TEXT = 1000

_SUIT_WORDS = {
    "S": "spades spade s ♠ ♤ 黑桃",
    "H": "hearts heart h ♥ ♡ ❤ 红桃 红心 紅桃 紅心",
    "D": "diamonds diamond d ♦ ♢ 方块 方片 方塊",
    "C": "clubs club c ♣ ♧ 梅花 草花",
}
_SUIT = {word: suit for suit, words in _SUIT_WORDS.items() for word in words.split()}
_RANK = {rank.lower(): rank for rank in RANKS} | {"10": "T", "ten": "T"}
_RANK |= {"ace": "A", "jack": "J", "queen": "Q", "king": "K"}
_TOKEN = re.compile("|".join([*sorted(_SUIT | _RANK, key=len, reverse=True)]))
_SEPARATOR = re.compile(r"[\s,、+;&和与及]+|\b(?:and|of|the)\b")
_BRACKETS = str.maketrans("【】〔〕〖〗", "[][][]")

_VERB = re.compile(
    r"(?P<trail>trails?|垫牌?|墊牌?)|(?P<capture>takes?|captures?|吃[牌掉]?)|(?P<build>builds?|[组組]合[成为]?)"
)
_WITH = re.compile("with|用")
_VALUE = r"(\d{1,2}(?!\d)|[tjqk])"
_BUILD = re.compile(rf"\[\s*{_VALUE}\s*\]")
_ANNOUNCED = re.compile(rf"\s*\[?{_VALUE}\]?(?:[\s,]*(?:with|用|和|与)|[\s,]+(?![shdc♠♥♦♣](?:\s|$))|$)")
_TABLE_BUILD = re.compile(rf"\[\s*{_VALUE}\s*:([^\[\]@]*)(?:@\s*(\d)\s*)?\]")


def parse_cards(text: str) -> tuple[str, ...]:
    """The cards named, in the order typed."""
    return tuple(_cards(_tidy(text)))


def parse_card(text: str) -> str:
    if text in BIT:
        return text
    cards = parse_cards(text)
    if len(cards) != 1:
        raise UnreadableMove("unreadable_card", text=quoted(text))
    return cards[0]


def parse_table(text: str) -> tuple[tuple[str, ...], list[dict[str, Any]]]:
    """Loose cards, and builds written as `[8: 3S 5H @1]`, in the form of a position's JSON."""
    text = _tidy(text)
    builds = [
        {"value": _number(value), "cards": _cards(cards), "owner": int(owner or 0)}
        for value, cards, owner in _TABLE_BUILD.findall(text)
    ]
    loose = _TABLE_BUILD.sub(" ", text)
    if bracket := re.search(r"\[[^\]]*\]?|\]", loose):
        raise UnreadableMove("unreadable_build", text=quoted(bracket[0].upper()))
    return tuple(_cards(loose)), builds


@lru_cache(maxsize=1 << 12)
def parse_move(typed: str) -> tuple[str, int, int, int]:
    """A move's verb, hand cards, table items and announced value."""
    text = _tidy(typed).strip(" .。!\"'“”")
    verbs = list(_VERB.finditer(text))
    if not verbs:
        raise UnreadableMove("unreadable_move", text=quoted(typed))
    if len(verbs) > 1:
        raise AmbiguousMove("ambiguous_move.verbs", text=quoted(typed))
    verb = str(verbs[0].lastgroup)
    played, taken = text[: verbs[0].start()].removeprefix("用").strip(), text[verbs[0].end() :]
    value = 0
    if verb == "build":
        announced = _ANNOUNCED.match(taken)
        if not announced:
            raise AmbiguousMove("ambiguous_move.value", text=quoted(typed))
        value, taken = _number(announced[1]), taken[announced.end() :]
    elif not played and verb == "trail":
        played, taken = taken, ""
    elif not played and len(sides := _WITH.split(taken)) == 2:
        taken, played = sides
    hand_cards = _distinct(_cards(played))
    if not hand_cards:
        raise AmbiguousMove("ambiguous_move.hand_card", text=quoted(typed))
    builds = {_number(found) for found in _BUILD.findall(taken)}
    return verb, hand_cards, _distinct(_cards(_BUILD.sub(" ", taken))) | sum(map(build_bit, builds)), value


def _tidy(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise UnreadableMove("text_too_long", limit=LONGEST_TEXT)
    return " ".join(plain(text).lower().translate(_BRACKETS).split())


def _number(value: str) -> int:
    return int(value) if value.isdigit() else RANKS.index(value.upper()) + 1


def _distinct(cards: list[str]) -> int:
    mask = 0
    for card in cards:
        if mask & BIT[card]:
            raise UnreadableMove("repeated_card", card=pretty(card))
        mask |= BIT[card]
    return mask


def _cards(text: str) -> list[str]:
    cards = []
    waiting = ""  # half a card, as in "10 d"
    for word in filter(None, _SEPARATOR.split(text)):
        tokens = _TOKEN.findall(word)
        if "".join(tokens) != word or (len(tokens) > 1 and len(tokens) % 2):
            raise UnreadableMove("unreadable_card", text=quoted(word.upper()))
        if len(tokens) == 1 and not waiting:
            waiting = word
        elif len(tokens) == 1:
            cards.append(_card(waiting, word) or _refuse_half(waiting))
            waiting = ""
        elif waiting:
            _refuse_half(waiting)
        else:
            for first, second in zip(tokens[::2], tokens[1::2], strict=True):
                if not (card := _card(first, second)):
                    raise UnreadableMove("unreadable_card", text=quoted(word.upper()))
                cards.append(card)
    if waiting:
        _refuse_half(waiting)
    return cards


def _card(first: str, second: str) -> str | None:
    rank, suit = (first, second) if first in _RANK else (second, first)
    return _RANK[rank] + _SUIT[suit] if rank in _RANK and suit in _SUIT else None


def _refuse_half(token: str) -> NoReturn:
    if token in _RANK:
        raise AmbiguousMove("ambiguous_move.suit", text=token.upper())
    raise UnreadableMove("unreadable_card", text=token.upper())
