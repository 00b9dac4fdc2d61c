"""The shuffle and the deal, fixed by a seed alone. The manual specifies each step."""

import hashlib
import os
import struct
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count, islice
from typing import NamedTuple

from cassino.core.cards.pack import BIT, RANK, bits_of
from cassino.core.hand.position import Position
from cassino.core.referee.groups import high_sums, sums_of
from cassino.core.referee.state import State
from cassino.core.rules.dealing import DEALT_AT_A_TIME, HAND_SIZE, Dealing, dealing_of
from cassino.core.rules.endings import ScoreSoFar
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import HIGH_VALUES, values_for

_EVEN_RANGE = {bound: 2**32 - 2**32 % bound for bound in range(1, len(BIT) + 1)}
_WORDS_OF_BLOCK = struct.Struct(">8I").unpack
# For a whole pack: the place of each swap, its bound, and where the uneven top of the range starts.
_SWAPS = [(bound - 1, bound, _EVEN_RANGE[bound]) for bound in range(len(BIT), 1, -1)]


class Setup(NamedTuple):
    """All that is settled about a hand before its cards are dealt."""

    rules: Rules
    players: int
    partnerships: bool
    dealer: int
    began: ScoreSoFar | None = None

    @property
    def dealing(self) -> Dealing:
        return dealing_of(self.rules, self.players)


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


@lru_cache(4096)  # Each state of a table repeats two commitments.
def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def new_secret() -> str:
    """256 bits from the system's secure source."""
    return os.urandom(32).hex()


def deal(setup: Setup, seed: str) -> Position:
    """The opening position of a hand."""
    words = _words(seed)
    pack = list(BIT.values())
    _shuffle(pack, words)
    cut = _below(len(pack), words)
    cards = iter(pack[cut:] + pack[:cut])
    players, dealer, dealing = setup.players, setup.dealer, setup.dealing
    hands = [0] * players
    table: list[int] = []
    for _ in range(HAND_SIZE // DEALT_AT_A_TIME):
        for step in range(1, players + 1):
            if step == players and len(table) < dealing.opening:
                table += islice(cards, DEALT_AT_A_TIME)
            hands[(dealer + step) % players] |= sum(islice(cards, DEALT_AT_A_TIME))
    stock = list(cards)
    covered: list[int] = []
    while not may_open(setup.rules, sum(table)):
        if len(covered) < dealing.covers * dealing.opening:
            covered += table
        else:
            stock = table + stock
            _shuffle(stock, words)
        table, stock = stock[: dealing.opening], stock[dealing.opening :]
    return opening(setup, tuple(hands), sum(table), tuple(stock), sum(covered))


def opening(
    setup: Setup, hands: tuple[int, ...], table: int, stock: tuple[int, ...], covered: int = 0
) -> Position:
    """The position in which these cards have just been dealt."""
    dealer = setup.dealer
    turn = (dealer + 1) % setup.players
    nothing = (0,) * setup.players
    dealt = setup.rules, setup.partnerships, dealer, turn, hands, table, (), stock
    return Position(State(*dealt, nothing, nothing, None, covered, setup.began))


def may_open(rules: Rules, table: int) -> bool:
    """Whether the rules accept these cards as the opening table."""
    if rules.opening == "as_dealt":
        return True
    values = values_for(rules)
    ranks, sums = 0, 1
    for card in bits_of(table):  # by rising rank, so only the cards before can add up to one
        rank = RANK[card]
        if (sums if card & values.valued else ranks) >> rank & 1:
            return False
        ranks |= 1 << rank
        sums |= sums << rank
    for card in bits_of(table & values.two_valued):
        if (sums_of(table ^ card) | high_sums(table ^ card)) >> HIGH_VALUES[card] & 1:
            return False
    return True


def _words(seed: str) -> Iterator[int]:
    start = f"{seed}:".encode()
    blocks = (hashlib.sha256(b"%b%d" % (start, block)).digest() for block in count())
    return chain.from_iterable(map(_WORDS_OF_BLOCK, blocks))


def _below(bound: int, words: Iterator[int]) -> int:
    """A uniform number below the bound: words from the uneven top of the range are passed over."""
    return next(word for word in words if word < _EVEN_RANGE[bound]) % bound


def _shuffle(cards: list[int], words: Iterator[int]) -> None:
    for (last, bound, uneven), word in zip(_SWAPS[len(BIT) - len(cards) :], words, strict=False):
        other = word % bound if word < uneven else _below(bound, words)
        cards[last], cards[other] = cards[other], cards[last]
