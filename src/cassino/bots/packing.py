"""Translates the referee's rules, moves and views into the kernel's records."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from cassino.bots.baselines import gathered
from cassino.bots.kernel import layout
from cassino.bots.kernel.layout import Record, blank
from cassino.core.cards.move import Build, Move
from cassino.core.cards.pack import BIT, build_bit, mask_of
from cassino.core.hand.view import View
from cassino.core.referee.groups import total_of
from cassino.core.rules.awards import award_named, points_in_hand
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import COURT_COUNTS, values_for

_MUST_CAPTURE = {"off": layout.OFF, "played_card": layout.PLAYED_CARD, "any": layout.ANY_CARD}
_BUILDS = {"off": layout.NO_BUILDS, "single": layout.SINGLE_BUILDS, "multiple": layout.MULTIPLE_BUILDS}
_SWEEPS = {
    "none": layout.NO_SWEEPS,
    "final_play": layout.FINAL_PLAY,
    "while_stock": layout.WHILE_STOCK,
    "every": layout.EVERY_SWEEP,
}
# The settings that the network is told of. Their order is part of the weights' format.
_TRAITS = (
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
)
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
def pack_rules(rules: Rules, players: int, partnerships: bool, count_on_partner: bool = False) -> Record:
    packed = blank(layout.RULES)
    values, most_spades = values_for(rules), award_named(rules, "most_spades")
    partner_backs = partnerships and rules.backing == "partner"
    fields = {
        "players": players,
        "sides": 2 if partnerships else players,
        "must_capture": _MUST_CAPTURE[rules.must_capture],
        "builds": _BUILDS[rules.builds],
        "sweeps": _SWEEPS[rules.sweeps],
        "high_ace": rules.high_cards == "ace",
        "redeals": rules.refill == "deal",
        "extend_anyone": rules.extend == "anyone",
        "partner_backs": partner_backs,
        "counts_on_partner": partner_backs and count_on_partner,
        "several_cards": rules.take_builds == "several_cards",
        "builds_in_sums": rules.builds_in_sums,
        "cancel_sweeps": rules.cancel_sweeps,
        "leftovers_score": rules.leftovers == "last_capturer",
        "clean_opening": rules.opening == "clean",
        "most_cards": award_named(rules, "most_cards").points,
        "most_spades": most_spades.points,
        "shared_spades": most_spades.points // 2 * (most_spades.ties == "two_share"),
        "last_capture": award_named(rules, "last_capture").points,
        "scoring_spades": layout.SPADES * award_named(rules, "spades").points,
        "court_takes": sum(1 << count for count in COURT_COUNTS[rules.court_takes]),
        "valued": values.valued,
        "takers": values.backers,
        "takes": [sum(1 << value for value in values.in_hand[card]) for card in BIT.values()],
    }
    fill(packed, fields)
    traits = [True, players == 3, players == 4, partnerships]
    traits += [getattr(rules, switch) == value for switch, value in _TRAITS]
    packed.traits = sum(trait << bit for bit, trait in enumerate(traits))
    return packed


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
        "live": sum(hands) | sum(stock),
        "hands": _four(hands),
        "captured": by_side(view, [mask_of(pile) for pile in view.captured]),
        "sweeps": by_side(view, view.sweeps),
    }
    fill(state, fields)
    state.stock[: len(stock)] = [card.bit_length() - 1 for card in reversed(stock)]
    set_table(state, mask_of(view.table), view.builds)
    return state


def pack_stakes(view: View, for_game: bool) -> Record:
    """The game is at stake once this hand could well end it. Until then, and at nil all, the margin is."""
    points = points_in_hand(view.rules)
    could_end = view.hands_left == 1 if view.target is None else max(view.totals) + points > view.target
    stakes = blank(layout.STAKES)
    stakes.for_game = for_game and could_end and any(view.totals)
    stakes.target = min(view.target or 0, 1 << 30)
    stakes.hands_left = min(view.hands_left or 0, 1 << 30)
    stakes.totals[:] = _four(view.totals)
    stakes.hand_points = points
    return stakes
