"""What each card counts for under a rule set, as look-up tables."""

from dataclasses import dataclass
from functools import cache

from cassino.core.cards.move import Move
from cassino.core.cards.pack import (
    ACES,
    ALL_CARDS,
    BIG_CASSINO,
    BIT,
    HIGHEST_VALUE,
    LITTLE_CASSINO,
    RANK,
    bits_of,
    build_bit,
    rank_mask,
)
from cassino.core.rules.switches import Rules

HIGH_ACE = 14
ACE_GAIN = HIGH_ACE - 1  # what an ace adds to a sum by counting high
HIGH_VALUES = {**dict.fromkeys(bits_of(ACES), HIGH_ACE), LITTLE_CASSINO: 15, BIG_CASSINO: 16}
# By `high_cards`: the cards that have a high value, and whether they have both values anywhere.
_HIGH_CARDS = {
    "none": (0, False),
    "ace": (ACES, True),
    "finnish": (sum(HIGH_VALUES), False),
    "either": (sum(HIGH_VALUES), True),
}
CLEARING_CARDS = {"none": 0, "five_of_spades": BIT["5S"]}
COURT_COUNTS = {"one": (1,), "one_or_three": (1, 3), "any": (1, 2, 3)}

Held = tuple[int, int, int, Move]  # a hand card, its rank, its value set, and the move that trails it


@dataclass(frozen=True, slots=True)
class Values:
    """On the table and in a build a card counts its rank and, with `high_ace`, an ace may count 14.

    A cassino's high value never matters there. Only that very card takes 15 or 16, so it is in a hand;
    and 2S with an ace makes 16 whichever of them counts high.
    """

    valued: int  # the cards that may join sums and builds: always the lowest ranks
    high_ace: bool
    two_valued: int  # the cards that have a low and a high value
    in_hand: dict[int, tuple[int, ...]]  # by card: the values it captures or backs
    value_sets: dict[int, int]  # the same, with bit `n` set for the value `n`
    by_length: tuple[Held, ...]  # by a card's bit length, since powers of two collide as the keys of a dict
    backers: tuple[int, ...]  # by value: the cards that capture or back it
    equals: tuple[int, ...]  # by value: the loose cards that are a group alone
    parts: tuple[int, ...]  # by value: the loose cards and the lesser builds that can be in a group


def values_for(rules: Rules) -> Values:
    return values_of(rules.courts, rules.high_cards)


def table_value(card: str, rules: Rules) -> int | None:
    """What a loose card adds to a sum; None for a court that only pairs."""
    return RANK[BIT[card]] if BIT[card] & values_for(rules).valued else None


@cache
def values_of(courts: str, high_cards: str) -> Values:
    valued = ALL_CARDS if courts == "valued" else (1 << 4 * 10) - 1
    high, both = _HIGH_CARDS[high_cards]
    in_hand = {card: _hand_values(card, high, both) if card & valued else () for card in RANK}
    values = range(1, HIGHEST_VALUE + 1)
    backers = [sum(card for card in RANK if value in in_hand[card]) for value in values]
    equals = [ACES if both and value == HIGH_ACE else rank_mask(value) for value in values]
    value_sets = {card: sum(1 << value for value in in_hand[card]) for card in RANK}
    return Values(
        valued=valued,
        high_ace=both,
        two_valued=high if both else 0,
        in_hand=in_hand,
        value_sets=value_sets,
        by_length=tuple(
            (card, RANK.get(card, 0), value_sets.get(card, 0), Move("trail", card)) for card in (0, *RANK)
        ),
        backers=(0, *backers),
        equals=(0, *(cards & valued for cards in equals)),
        parts=(0, *((1 << 4 * value) - 1 & valued | build_bit(value) - build_bit(0) for value in values)),
    )


def _hand_values(card: int, high: int, both: bool) -> tuple[int, ...]:
    if not card & high:
        return (RANK[card],)
    return (RANK[card], HIGH_VALUES[card]) if both else (HIGH_VALUES[card],)
