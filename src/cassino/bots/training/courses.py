"""How each network is trained, and on which games."""

from collections.abc import Mapping
from functools import cache
from random import Random
from typing import NamedTuple

from cassino.bots.kernel.layout import Record
from cassino.bots.packed_rules import pack_rules
from cassino.bots.traits import TRAITS, setting_of
from cassino.bots.weights import families
from cassino.core.errors import InvalidRules
from cassino.core.rules.endings import ScoreSoFar
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.seating import SEATINGS, Seating
from cassino.core.rules.switches import SWITCHES, Rules


class Course(NamedTuple):
    """How one network is trained."""

    hands: int
    start: str | None = None  # the network that it begins as if there are no weights to go on from
    further: int | None = None  # the hands for weights that have learned their game already, if fewer do
    learning_rate: float = 1.3e-3  # at first; it falls evenly to nothing
    trace_decay: float = 0.4
    temperature: float = 0.06  # points; how far self-play strays from the best move


COURSES = {
    "forced_two": Course(8_000_000, further=3_000_000),
    "free_two": Course(2_500_000),
    "forced_more": Course(3_000_000, "forced_two", further=2_000_000),
    "free_more": Course(1_000_000, "free_two"),
    "classic_two": Course(5_000_000, "free_two", further=2_000_000),
    "lowest_two": Course(2_000_000, learning_rate=2e-3),
    "lowest_more": Course(700_000, "lowest_two"),
}
NEW_TRAITS = Course(20_000, learning_rate=5e-4)  # for a network that learns nothing else
GOING_ON = 0.4  # of the learning rate, for weights that have learned their game already
HOUSE_RULES = 0.2  # the share of games with switches changed at random
_GAMES = 300


@cache
def games_of(name: str, traits: frozenset[int] | None) -> list[Record]:
    """A fixed sample of the rules and tables that a network is for: if `traits` are given, those with one."""
    random = Random(name)
    more = [*(seating for seating in SEATINGS if seating.players > 2), *[Seating(4, True)] * 4]
    seatings = [Seating(2, False)] if name.endswith("two") else more
    presets = [Rules.preset(each) for each in PRESETS] + 2 * [Rules.preset("classic", sweeps="every")]
    presets += 4 * [Rules()]
    presets = [rules for rules in presets if name in families(rules, seatings[0].players)]
    games: list[Record] = []
    for _ in range(_GAMES):
        rules, seating = random.choice(presets), random.choice(seatings)
        if random.random() < HOUSE_RULES:
            rules = _changed(
                rules, {switch: random.choice(SWITCHES[switch]) for switch in random.sample([*SWITCHES], 8)}
            )
        if traits:
            rules = _changed(rules, setting_of(TRAITS[random.choice(sorted(traits))]))
        if name in families(rules, seating.players):
            # A limit on sweeps has been reached in about half of a game's hands.
            totals = (random.choice([0, rules.target - 1]),) * len(seating.sides)
            games.append(pack_rules(rules, *seating, began=ScoreSoFar(totals)))
    return [game for game in games if traits is None or traits & {*game.traits[: game.trait_count]}]


def _changed(rules: Rules, changes: Mapping[str, object]) -> Rules:
    try:
        return Rules.preset("strict", **{**rules.switches(), **changes})
    except InvalidRules:
        return rules
