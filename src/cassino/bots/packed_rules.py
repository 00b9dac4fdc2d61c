"""Translates the referee's rules into the kernel's record, and refuses any that the kernel cannot play."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from cassino.bots.kernel import layout
from cassino.bots.kernel.layout import Record, blank, fill
from cassino.bots.traits import traits_of
from cassino.core.cards.pack import BIT, RANK
from cassino.core.errors import CassinoError
from cassino.core.hand.view import View
from cassino.core.rules.awards import AWARDS, Award, award_named, awards_of, points_of_cards
from cassino.core.rules.dealing import DEALT_AT_A_TIME, HAND_SIZE, dealing_of
from cassino.core.rules.endings import Ending, ScoreSoFar, ending_of, sweeps_are_closed
from cassino.core.rules.presets import Setting
from cassino.core.rules.seating import Seating
from cassino.core.rules.switches import SWITCHES, Rules, spelled
from cassino.core.rules.values import CLEARING_CARDS, COURT_COUNTS, values_for

Fields = Mapping[str, object]

# Each setting that the kernel knows, and the fields that it sets. A switch's first value needs no entry.
_SETTINGS: dict[str, dict[Setting, Fields]] = {
    "courts": {"pair_only": {}},
    "high_cards": {"ace": {}, "finnish": {}, "either": {}},
    "refill": {"deal": {"redeals": True}},
    "opening": {"as_dealt": {"any_opening": True}, "covered": {}},
    "must_capture": {
        "played_card": {"must_capture": layout.PLAYED_CARD},
        "off": {"must_capture": layout.OFF},
        "pairs": {"must_capture": layout.PAIRS},
        "all": {"must_capture": layout.ALL_GROUPS},
    },
    "builds": {"single": {"builds": layout.SINGLE_BUILDS}, "off": {"builds": layout.NO_BUILDS}},
    "extend": {"anyone": {"extend_anyone": True}},
    "backing": {"partner": {"partner_backs": True}},
    "take_builds": {"several_cards": {"several_cards": True}},
    "builds_in_sums": {True: {"builds_in_sums": True}},
    "raises": {"not_own": {"raises": layout.NOT_OWN}, "none": {"raises": layout.NO_RAISES}},
    "raise_with": {"loose_cards": {"raise_with_loose": True}},
    "own_builds": {"one": {"one_build": True}},
    "build_duty": {"at_once": {"at_once": True}, "none": {"guard_may_trail": True}},
    "sweeps": {
        "every": {"sweeps": layout.EVERY_SWEEP},
        "while_stock": {"sweeps": layout.WHILE_STOCK},
        "none": {"sweeps": layout.NO_SWEEPS},
    },
    "cancel_sweeps": {True: {"cancel_sweeps": True}},
    "leftovers": {"unscored": {"leftovers_unscored": True}},
}
# These reach the kernel as the referee's own values: cards, awards, or what an ending does.
_AS_VALUES = {"court_takes", "clearing_card", "scoring", "ties", "sweep_limit", "ending"}
_AS_VALUES |= {award.switch for award in AWARDS if award.switch}
_ENDINGS: dict[Ending, Fields] = {
    Ending(): {"goal": 1},
    Ending(favours_lowest=True): {"goal": -1},
    Ending(counts_in_turn=True): {"goal": 1, "target": 0},  # Knowing the order wins no more games.
    Ending(stops_early=True): {"goal": 1, "count_out": True},
}
_DEEDS = {"sweeps": layout.EACH_SWEEP, "last_capture": layout.LAST_CAPTURE}
_SHARERS = {"nobody": (1,), "carry": (1,), "two_share": (1, 2), "split": range(1, layout.SEATS + 1)}
_HIGHEST_TARGET = 1 << 30


@lru_cache(maxsize=256)
def pack_rules(
    rules: Rules,
    players: int,
    partnerships: bool,
    count_on_partner: bool = False,
    began: ScoreSoFar | None = None,
) -> Record:
    """The rules of a hand that `began` at this score."""
    if players > layout.SEATS:
        raise _unknown("players", players)
    seating, dealing = Seating(players, partnerships), dealing_of(rules, players)
    began = began or ScoreSoFar((0,) * len(seating.sides))
    sweeps_closed = sweeps_are_closed(rules, began.totals)
    traits = traits_of(rules, seating, sweeps_closed)
    packed = blank(layout.RULES)
    table = {
        "players": players,
        "sides": len(seating.sides),
        "hand_size": HAND_SIZE,
        "dealt_at_a_time": DEALT_AT_A_TIME,
        "opening_size": dealing.opening,
        "covers": dealing.covers,
        "target": min(began.target or 0, _HIGHEST_TARGET),
        "totals": began.totals,
        "traits": traits,
        "trait_count": len(traits),
    }
    for fields in table, _settings(rules), _card_values(rules), _ending(rules):
        fill(packed, fields)
    packed.partner_backs &= partnerships
    packed.counts_on_partner = packed.partner_backs & count_on_partner
    packed.count_out &= began.target is not None
    if sweeps_closed:
        packed.sweeps = layout.NO_SWEEPS
    _pack_awards(packed, rules, began)
    return packed


def pack_rules_of(view: View) -> Record:
    began = ScoreSoFar(view.totals, view.target, view.pots)
    return pack_rules(view.rules, view.players, view.partnerships, False, began)


def _unknown(switch: str, setting: object) -> CassinoError:
    return CassinoError("unplayable_rules", setting=f"{switch}={setting}")


def _settings(rules: Rules) -> Fields:
    fields: dict[str, object] = {}
    for switch, setting in rules.switches().items():
        if switch not in _AS_VALUES and setting != SWITCHES[switch][0]:
            if setting not in _SETTINGS.get(switch, ()):
                raise _unknown(switch, spelled(setting))
            fields |= _SETTINGS[switch][setting]
    return fields


def _card_values(rules: Rules) -> Fields:
    values = values_for(rules)
    return {
        "valued": values.valued,
        "two_valued": values.two_valued,
        "pairing": sum(card for card, takes in values.in_hand.items() if not takes or RANK[card] in takes),
        "takers": values.backers,
        "equals": values.equals,
        "takes": [values.value_sets[card] for card in BIT.values()],
        "court_takes": sum(1 << count for count in COURT_COUNTS[rules.court_takes]),
        "clearing_card": CLEARING_CARDS[rules.clearing_card],
    }


def _ending(rules: Rules) -> Fields:
    """The kernel can hold a side to a contest or to one card, if the ending does nothing else."""
    ending = ending_of(rules)
    needed = [award_named(rules, name) for _, name in ending.needs]
    can_hold = all(award.contest or award.cards.bit_count() == 1 for award in needed)
    if ending in _ENDINGS:
        return _ENDINGS[ending]
    if can_hold and replace(ending, needs=()) == Ending():
        return _ENDINGS[Ending()]
    raise _unknown("ending", rules.ending)


def _kind(award: Award) -> int:
    if award.ties in _SHARERS and award.cards:
        return layout.CONTEST if award.contest else layout.EACH_CARD
    if award.field in _DEEDS and not award.contest:
        return _DEEDS[award.field]
    raise _unknown("award", award.name)


def _pack_awards(packed: Record, rules: Rules, began: ScoreSoFar) -> None:
    held = ending_of(rules).held_to(began)
    needed = list(dict.fromkeys(held.values()))
    awards = list(awards_of(rules))
    # An award that scores nothing can still be the one that a side needs.
    awards += [award for name in needed if (award := award_named(rules, name)) not in awards]
    points = {card: points_of_cards(rules, card) for card in BIT.values()}
    if len(awards) > layout.MOST_AWARDS or max(points.values()) >> layout.POINT_BITS:
        raise _unknown("scoring", rules.scoring)
    for index, award in enumerate(awards):
        needing = sum(1 << side for side, name in held.items() if name == award.name)
        fields = {
            "kind": _kind(award),
            "cards": award.cards,
            "points": award.points + dict(began.pots).get(award.name, 0),
            "sharers": sum(1 << count for count in _SHARERS[award.ties]),
            "barred": sum(1 << side for side in held) & ~needing,
            "decides_for": needing,
        }
        fill(packed.awards[index], fields)
    names = [award.name for award in awards]
    summary = {
        "award_count": len(awards),
        "decider_count": len(needed),
        "deciders": [names.index(name) for name in needed],
        "sweep_points": award_named(rules, "sweeps").points,
        "point_cards": [
            sum(card for card in points if points[card] >> bit & 1) for bit in range(layout.POINT_BITS)
        ],
    }
    fill(packed, summary)
