"""Cards, and sets of them as bit masks.

Bit `4 * (rank - 1) + suit` is a card, so rising bits are canonical order. Where a mask names things on
the table, bit `52 + value` is the build of that value.
"""

from collections.abc import Iterable
from functools import lru_cache

RANKS = "A23456789TJQK"
SUITS = "SHDC"
PACK = tuple(rank + suit for rank in RANKS for suit in SUITS)
BIT = {card: 1 << index for index, card in enumerate(PACK)}
CARD = {bit: card for card, bit in BIT.items()}
RANK = {bit: RANKS.index(card[0]) + 1 for card, bit in BIT.items()}

ALL_CARDS = (1 << 52) - 1
ACES = 0xF
SPADES = ALL_CARDS // 0xF
BIG_CASSINO = BIT["TD"]
LITTLE_CASSINO = BIT["2S"]
JACK_OF_SPADES = BIT["JS"]
HIGHEST_VALUE = 16

_SYMBOL = dict(zip(SUITS, "♠♥♦♣", strict=True))


def bits_of(mask: int) -> list[int]:
    """Each set bit as a mask of its own, lowest first."""
    bits = []
    while mask:
        bit = mask & -mask
        bits.append(bit)
        mask ^= bit
    return bits


def mask_of(cards: Iterable[str]) -> int:
    mask = 0
    for card in cards:
        mask |= BIT[card]
    return mask


@lru_cache(maxsize=1 << 12)
def cards_of(mask: int) -> tuple[str, ...]:
    return tuple(CARD[bit] for bit in bits_of(mask & ALL_CARDS))


def rank_mask(rank: int) -> int:
    """The four cards of a rank; none above the king."""
    return (0xF << 4 * (rank - 1)) & ALL_CARDS


def build_bit(value: int) -> int:
    return 1 << 52 + value


@lru_cache(maxsize=1 << 12)
def build_values(mask: int) -> tuple[int, ...]:
    return tuple(bit.bit_length() - 1 for bit in bits_of(mask >> 52))


def pretty(card: str) -> str:
    """A card as people read it: "TD" is "10♦"."""
    return card[0].replace("T", "10") + _SYMBOL[card[1]]


def named(cards: Iterable[str]) -> tuple[str, ...]:
    """Cards as a value for a phrase."""
    return tuple(pretty(card) for card in cards)
