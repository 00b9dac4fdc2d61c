"""Translates the referee's rules, moves and views into the kernel's records."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from cassino.bots.baselines import gathered, goal_of
from cassino.bots.kernel import layout
from cassino.bots.kernel.layout import Record, blank
from cassino.bots.traits import traits_of
from cassino.core.cards.move import Build, Move
from cassino.core.cards.pack import BIT, RANK, build_bit, mask_of
from cassino.core.hand.view import View
from cassino.core.referee.groups import total_of
from cassino.core.rules.awards import award_named, awards_of, points_in_hand, points_of_cards
from cassino.core.rules.dealing import dealing_of
from cassino.core.rules.endings import ScoreSoFar, ending_of, sweeps_are_closed
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import CLEARING_CARDS, COURT_COUNTS, values_for

_MUST_CAPTURE = {
    "off": layout.OFF,
    "played_card": layout.PLAYED_CARD,
    "any": layout.ANY_CARD,
    "pairs": layout.PAIRS,
    "all": layout.ALL_GROUPS,
}
_RAISES = {"any": layout.ANY_RAISE, "not_own": layout.NOT_OWN, "none": layout.NO_RAISES}
_DEEDS = {"sweeps": layout.EACH_SWEEP, "last_capture": layout.LAST_CAPTURE}
_SHARERS = {"nobody": (1,), "carry": (1,), "two_share": (1, 2), "split": (1, 2, 3, 4)}
_HIGHEST_TARGET = 1 << 30
DECIDER_URGENCY = 8.0  # in points: what an award that wins the game is worth to a player that does not search
SURE_URGENCY = 1.0  # and a sure point, in a race to count out
_BUILDS = {"off": layout.NO_BUILDS, "single": layout.SINGLE_BUILDS, "multiple": layout.MULTIPLE_BUILDS}
_SWEEPS = {
    "none": layout.NO_SWEEPS,
    "final_play": layout.FINAL_PLAY,
    "while_stock": layout.WHILE_STOCK,
    "every": layout.EVERY_SWEEP,
}
_scratch = threading.local()


def workspace(seed: int = 0) -> Record:
    """This thread's scratch space, freshly seeded."""
    if not hasattr(_scratch, "work"):
        _scratch.work = blank(layout.WORK)
    _scratch.work.random = seed % 2**64
    return _scratch.work


def fill(record: Record, fields: Mapping[str, object]) -> None:
    for name, value in fields.items():
        if isinstance(value, list | tuple):
            getattr(record, name)[:] = value
        else:
            setattr(record, name, value)


@lru_cache(maxsize=256)
def pack_rules(
    rules: Rules,
    players: int,
    partnerships: bool,
    count_on_partner: bool = False,
    began: ScoreSoFar | None = None,
    for_game: bool = False,
) -> Record:
    """The rules of a hand that `began` at this score. `for_game` makes game-winning awards urgent."""
    packed = blank(layout.RULES)
    values = values_for(rules)
    partner_backs = partnerships and rules.backing == "partner"
    sides = 2 if partnerships else players
    began = began or ScoreSoFar((0,) * sides)
    sweeps_closed = sweeps_are_closed(rules, began.totals)
    fields = {
        "players": players,
        "sides": sides,
        "must_capture": _MUST_CAPTURE[rules.must_capture],
        "builds": _BUILDS[rules.builds],
        "sweeps": layout.NO_SWEEPS if sweeps_closed else _SWEEPS[rules.sweeps],
        "raises": _RAISES[rules.raises],
        "high_ace": rules.high_cards == "ace",
        "redeals": rules.refill == "deal",
        "extend_anyone": rules.extend == "anyone",
        "partner_backs": partner_backs,
        "counts_on_partner": partner_backs and count_on_partner,
        "several_cards": rules.take_builds == "several_cards",
        "builds_in_sums": rules.builds_in_sums,
        "raise_with_loose": rules.raise_with == "loose_cards",
        "one_build": rules.own_builds == "one",
        "at_once": rules.build_duty == "at_once",
        "cancel_sweeps": rules.cancel_sweeps,
        "leftovers_score": rules.leftovers == "last_capturer",
        "clean_opening": rules.opening != "as_dealt",
        "covers": dealing_of(rules, players).covers,
        "clearing_card": CLEARING_CARDS[rules.clearing_card],
        "court_takes": sum(1 << count for count in COURT_COUNTS[rules.court_takes]),
        "valued": values.valued,
        "pairing": sum(card for card, takes in values.in_hand.items() if not takes or RANK[card] in takes),
        "takers": values.backers,
        "takes": [sum(1 << value for value in values.in_hand[card]) for card in BIT.values()],
        "goal": goal_of(rules),
        "in_order": rules.ending == "in_order",
        "count_out": rules.ending == "count_out" and began.target is not None,
        "target": min(began.target or 0, _HIGHEST_TARGET),
        "totals": _four(began.totals),
    }
    fill(packed, fields)
    _pack_awards(packed, rules, began, for_game)
    packed.traits = traits_of(rules, players, partnerships, sweeps_closed)
    return packed


def _pack_awards(packed: Record, rules: Rules, began: ScoreSoFar, for_game: bool) -> None:
    held = ending_of(rules).held_to(began)
    awards = list(awards_of(rules))
    # An award that scores nothing can still be the one that a side needs.
    awards += [
        award for name in dict.fromkeys(held.values()) if (award := award_named(rules, name)) not in awards
    ]
    if packed.in_order:
        awards = [award._replace(cards=cards) for award in awards for cards in award.in_turn or [award.cards]]
    racing = packed.count_out and _could_reach(rules, max(began.totals), began.target)
    for index, award in enumerate(awards):
        needing = sum(1 << side for side, name in held.items() if name == award.name)
        urgency = (
            DECIDER_URGENCY / award.majority
            if needing
            else SURE_URGENCY * award.points * (racing and not award.contest)
        )
        fields = {
            "kind": layout.CONTEST if award.contest else _DEEDS.get(award.field, layout.EACH_CARD),
            "cards": award.cards,
            "points": award.points + dict(began.pots).get(award.name, 0),
            "sharers": sum(1 << count for count in _SHARERS[award.ties]),
            "barred": sum(1 << side for side in held) & ~needing,
            "decides_for": needing,
            "joins_next": any(later.counted_with == award.name for later in awards[index + 1 : index + 2]),
            "urgency": urgency,
        }
        fill(packed.awards[index], fields)
    names = [award.name for award in awards]
    deciders = [names.index(name) for name in dict.fromkeys(held.values())]
    points = {card: points_of_cards(rules, card) for card in BIT.values()}
    if max(points.values()) >> layout.POINT_BITS:
        raise OverflowError("a card is worth more than POINT_BITS can hold")
    summary = {
        "award_count": len(awards),
        "decider_count": len(deciders),
        "deciders": _four(deciders),
        "sweep_points": award_named(rules, "sweeps").points,
        "point_cards": [
            sum(card for card in points if points[card] >> bit & 1) for bit in range(layout.POINT_BITS)
        ],
        "urgent": for_game and bool(held or packed.count_out),
    }
    fill(packed, summary)


def pack_rules_of(view: View, for_game: bool = False) -> Record:
    began = ScoreSoFar(view.totals, view.target, view.pots)
    return pack_rules(view.rules, view.players, view.partnerships, False, began, for_game)


def pack_move(builds: Iterable[Build], move: Move) -> int:
    cards = gathered(builds, move)
    if move.verb == "build":
        multiple = layout.MULTIPLE * (total_of(cards) != move.value)
        return layout.BUILD | multiple | move.value << layout.VALUE_SHIFT | cards
    return cards | layout.CAPTURE * (move.verb == "capture")


def unpack_move(view: View, code: int) -> Move:
    verb = "build" if code & layout.BUILD else "capture" if code & layout.CAPTURE else "trail"
    taken = code & mask_of(view.table) | sum(build_bit(b.value) for b in view.builds if b.mask & code)
    return Move(verb, code & mask_of(view.hand), taken, code >> layout.VALUE_SHIFT & 31)


def by_side(view: View, by_seat: Sequence[int]) -> list[int]:
    return _four(sum(by_seat[seat] for seat in side) for side in view.sides)


def _four(numbers: Iterable[int]) -> list[int]:
    return [*numbers, 0, 0, 0, 0][:4]


def set_table(state: Record, table: int, builds: Iterable[Build]) -> None:
    """Lays out a state that has no builds yet."""
    state.table = table
    for build in builds:
        state.built |= 1 << build.value
        state.multiple |= build.multiple << build.value
        state.build_cards[build.value] = build.mask
        state.owners[build.value] = build.owner


def pack_view(view: View, hidden: Iterable[str]) -> Record:
    """The state that results if the other seats, and then the stock from its top, hold the hidden cards."""
    cards = iter(hidden)
    hands = [
        mask_of(view.hand if seat == view.seat else [next(cards) for _ in range(count)])
        for seat, count in enumerate(view.hand_counts)
    ]
    stock = [BIT[next(cards)] for _ in range(view.stock_count)]
    state = layout.STATE()
    fields = {
        "turn": view.turn,
        "dealer": view.dealer,
        "last_capturer": layout.NOBODY if view.last_capturer is None else view.last_capturer,
        "stock_count": view.stock_count,
        "covered": mask_of(view.covered),
        "live": sum(hands) | sum(stock),
        "hands": _four(hands),
        "captured": by_side(view, [mask_of(pile) for pile in view.captured]),
        "sweeps": by_side(view, view.sweeps),
    }
    fill(state, fields)
    state.stock[: len(stock)] = [card.bit_length() - 1 for card in reversed(stock)]
    set_table(state, mask_of(view.table), view.builds)
    return state


def _could_reach(rules: Rules, total: int, target: int | None) -> bool:
    """Whether one hand could well bring a total to the target."""
    return target is not None and total + points_in_hand(rules) > target


def turns_on_awards(view: View) -> bool:
    """Whether the game may go by who takes which award, or when, which only a finished hand can show."""
    began = view.began
    if began is None or began.target is None:
        return False
    is_close = _could_reach(view.rules, sorted(view.totals)[-2], view.target)
    return is_close or bool(ending_of(view.rules).held_to(began))


def is_at_stake(view: View) -> bool:
    """Whether this hand could well end the game, under an ending that looks at more than the totals."""
    began = view.began
    if began is None or began.target is None:
        return False
    top = max(view.totals) + sum(points for _, points in view.pots)
    return (any(view.totals) and _could_reach(view.rules, top, began.target)) or turns_on_awards(view)


def pack_stakes(view: View, for_game: bool) -> Record:
    stakes = blank(layout.STAKES)
    stakes.for_game = for_game and is_at_stake(view)
    stakes.hand_points = max(points_in_hand(view.rules), 1)
    return stakes
