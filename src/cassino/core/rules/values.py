"""What each card counts for under a rule set, as look-up tables."""

from dataclasses import dataclass
from functools import cache

from cassino.core.cards.pack import (
    ACES,
    ALL_CARDS,
    BIG_CASSINO,
    BIT,
    HIGHEST_VALUE,
    LITTLE_CASSINO,
    RANK,
    build_bit,
    rank_mask,
)
from cassino.core.rules.switches import Rules

HIGH_ACE = 14
CLEARING_CARDS = {"none": 0, "five_of_spades": BIT["5S"]}
COURT_COUNTS = {"one": (1,), "one_or_three": (1, 3), "any": (1, 2, 3)}


@dataclass(frozen=True, slots=True)
class Values:
    """On the table and in a build a card counts its rank; a high ace may also be a group of 14 alone."""

    valued: int  # the cards that may join sums and builds: always the lowest ranks
    high_ace: bool
    in_hand: dict[int, tuple[int, ...]]  # by card: the values it captures or backs
    value_sets: dict[int, int]  # the same, with bit `n` set for the value `n`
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
    in_hand = {card: _hand_values(card, high_cards) if card & valued else () for card in RANK}
    values = range(1, HIGHEST_VALUE + 1)
    backers = [sum(card for card in RANK if value in in_hand[card]) for value in values]
    equals = [ACES if (value, high_cards) == (HIGH_ACE, "ace") else rank_mask(value) for value in values]
    return Values(
        valued=valued,
        high_ace=high_cards == "ace",
        in_hand=in_hand,
        value_sets={card: sum(1 << value for value in in_hand[card]) for card in RANK},
        backers=(0, *backers),
        equals=(0, *(cards & valued for cards in equals)),
        parts=(0, *((1 << 4 * value) - 1 & valued | build_bit(value) - build_bit(0) for value in values)),
    )


def _hand_values(card: int, high_cards: str) -> tuple[int, ...]:
    if card & ACES and high_cards != "none":
        return (1, HIGH_ACE) if high_cards == "ace" else (HIGH_ACE,)
    if high_cards == "finnish":
        return ({LITTLE_CASSINO: 15, BIG_CASSINO: 16}.get(card, RANK[card]),)
    return (RANK[card],)
