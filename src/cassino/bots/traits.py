"""What the network is told of the rules. The order is part of the weights' format, so add at the end."""

from collections.abc import Sequence

from cassino.bots.kernel.rows import MOST_TRAITS
from cassino.core.rules.awards import award_named
from cassino.core.rules.switches import Rules

SETTINGS = (
    ("courts", "pair_only"),
    ("court_takes", "one_or_three"),
    ("court_takes", "any"),
    ("high_cards", "ace"),
    ("high_cards", "finnish"),
    ("refill", "deal"),
    ("must_capture", "played_card"),
    ("must_capture", "off"),
    ("builds", "single"),
    ("builds", "off"),
    ("extend", "anyone"),
    ("backing", "partner"),
    ("take_builds", "several_cards"),
    ("builds_in_sums", True),
    ("sweeps", "every"),
    ("sweeps", "while_stock"),
    ("sweeps", "none"),
    ("leftovers", "unscored"),
    ("scoring", "spade"),
    ("scoring", "finnish"),
    ("scoring", "swedish"),
    ("must_capture", "pairs"),
    ("must_capture", "all"),
    ("raises", "not_own"),
    ("raises", "none"),
    ("raise_with", "loose_cards"),
    ("own_builds", "one"),
    ("build_duty", "at_once"),
    ("clearing_card", "five_of_spades"),
)
# For each, whether the rules give it fewer points than their scheme does, and whether more.
REPRICED = ("most_cards", "most_spades", "big_cassino", "little_cassino", "aces", "last_capture")


def traits_of(rules: Rules, players: int, partnerships: bool, sweeps_closed: bool) -> int:
    settings = rules.switches() | ({"sweeps": "none"} if sweeps_closed else {})
    traits = [True, players == 3, players == 4, partnerships]
    traits += [settings[switch] == value for switch, value in SETTINGS]
    usual = Rules(scoring=rules.scoring)
    for name in REPRICED:
        change = award_named(rules, name).points - award_named(usual, name).points
        traits += [change < 0, change > 0]
    return trait_bits(traits)


def trait_bits(traits: Sequence[bool]) -> int:
    if len(traits) > MOST_TRAITS:
        raise OverflowError(f"the network has inputs for {MOST_TRAITS} traits, not {len(traits)}")
    return sum(trait << bit for bit, trait in enumerate(traits))
