"""How earlier releases laid out a network's rows. They knew a trait by its place."""

from typing import NamedTuple

_PRICED = "most_cards most_spades big_cassino little_cassino aces last_capture"
_TRAITS = """
    always players=3 players=4 partnerships courts=pair_only court_takes=one_or_three court_takes=any
    high_cards=ace high_cards=finnish refill=deal must_capture=played_card must_capture=off builds=single
    builds=off extend=anyone backing=partner take_builds=several_cards builds_in_sums=true sweeps=every
    sweeps=while_stock sweeps=none leftovers=unscored scoring=spade scoring=finnish scoring=swedish
    must_capture=pairs must_capture=all raises=not_own raises=none raise_with=loose_cards own_builds=one
    build_duty=at_once clearing_card=five_of_spades
""".split()  # noqa: SIM905
_TRAITS += [f"{award}:{price}" for award in _PRICED.split() for price in ("less", "more")]
_FACTS = 1384


class Rows(NamedTuple):
    """The first layer as a file lists it."""

    height: int
    facts: range
    traits: dict[str, int]  # each one's row


ROWS = {
    1: Rows(32 + _FACTS, range(32, 32 + _FACTS), {name: row for row, name in enumerate(_TRAITS[:25])}),
    2: Rows(_FACTS + 48, range(_FACTS), {name: row for row, name in enumerate(_TRAITS, _FACTS)}),
}
INPUT_HASH = 462695151569129239  # that format 2 was written with
