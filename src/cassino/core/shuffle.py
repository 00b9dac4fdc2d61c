"""The shuffle and the deal, fixed by a seed alone. docs/record-format.md specifies each step."""

import hashlib
import os
import struct
from collections.abc import Iterable, Iterator
from itertools import chain, combinations, count
from typing import NamedTuple

from cassino.core.cards import ACES, BIT, HAND_SIZE, RANK, bits_of
from cassino.core.position import Position
from cassino.core.rules import Rules
from cassino.core.state import DEALT_AT_A_TIME, State
from cassino.core.terms import Terms
from cassino.core.values import HIGH_ACE, values_for

_EVEN_RANGE = {bound: 2**32 - 2**32 % bound for bound in range(1, len(BIT) + 1)}


class Shuffle(NamedTuple):
    """A dealer's `secret` and the `randomness` that players added after seeing its commitment, in hex."""

    secret: str
    randomness: tuple[str, ...] = ()

    @property
    def commitment(self) -> str:
        return sha256(self.secret)

    @property
    def seed(self) -> str:
        return ":".join([self.secret, *self.randomness])


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def new_secret() -> str:
    """256 bits from the system's secure source."""
    return os.urandom(32).hex()


def deal(terms: Terms, hand_index: int, seed: str) -> Position:
    """The opening position of a hand."""
    words = _words(seed)
    pack = list(BIT.values())
    _shuffle(pack, words)
    (cut,) = _below([len(pack)], words)
    cards = iter(pack[cut:] + pack[:cut])
    players, dealer = terms.players, terms.dealer(hand_index)
    hands = [0] * players
    table: list[int] = []
    for _ in range(HAND_SIZE // DEALT_AT_A_TIME):
        for step in range(1, players + 1):
            if step == players:
                table += next(cards), next(cards)
            hands[(dealer + step) % players] |= next(cards) | next(cards)
    stock = list(cards)
    while not may_open(terms.rules, sum(table)):
        stock = table + stock
        _shuffle(stock, words)
        table, stock = stock[:HAND_SIZE], stock[HAND_SIZE:]
    return opening(terms, hand_index, tuple(hands), sum(table), tuple(stock))


def opening(
    terms: Terms, hand_index: int, hands: tuple[int, ...], table: int, stock: tuple[int, ...]
) -> Position:
    """The position in which these cards have just been dealt."""
    dealer = terms.dealer(hand_index)
    turn = (dealer + 1) % terms.players
    nothing = (0,) * terms.players
    return Position(
        State(terms.rules, terms.partnerships, dealer, turn, hands, table, (), stock, nothing, nothing, None)
    )


def may_open(rules: Rules, table: int) -> bool:
    """Whether the rules accept these four cards as the opening table."""
    if rules.opening == "as_dealt":
        return True
    if len({RANK[card] for card in bits_of(table)}) < table.bit_count():
        return False
    values = values_for(rules)
    ranks = [RANK[card] for card in bits_of(table & values.valued)]
    sums = {sum(some) for size in (2, 3) for some in combinations(ranks, size)}
    if values.high_ace and table & ACES:
        others = ranks[1:]
        if any(sum(some) == HIGH_ACE for size in (2, 3) for some in combinations(others, size)):
            return False
    return sums.isdisjoint(ranks)


def _words(seed: str) -> Iterator[int]:
    blocks = (hashlib.sha256(f"{seed}:{block}".encode()).digest() for block in count())
    return chain.from_iterable(map(struct.Struct(">8I").unpack, blocks))


def _below(bounds: Iterable[int], words: Iterator[int]) -> list[int]:
    """A uniform number below each bound: words from the uneven top of the range are passed over."""
    numbers = []
    for bound in bounds:
        for word in words:
            if word < _EVEN_RANGE[bound]:
                numbers.append(word % bound)
                break
    return numbers


def _shuffle(cards: list[int], words: Iterator[int]) -> None:
    last = len(cards)
    for other in _below(range(last, 1, -1), words):
        last -= 1
        cards[last], cards[other] = cards[other], cards[last]
