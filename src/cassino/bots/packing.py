"""Translates the referee's moves and views into the kernel's records."""

import threading
from collections.abc import Iterable, Sequence

from cassino.bots.baselines import gathered
from cassino.bots.kernel import layout
from cassino.bots.kernel.layout import Record, blank, fill
from cassino.core.cards.move import Build, Move
from cassino.core.cards.pack import BIT, build_bit, mask_of
from cassino.core.hand.view import View
from cassino.core.referee.groups import is_multiple

_scratch = threading.local()


def workspace(seed: int = 0) -> Record:
    """This thread's scratch space, freshly seeded."""
    if not hasattr(_scratch, "work"):
        _scratch.work = blank(layout.WORK)
    _scratch.work.random = seed % 2**64
    return _scratch.work


def pack_move(builds: Iterable[Build], move: Move) -> int:
    cards = gathered(builds, move)
    if move.verb == "build":
        multiple = layout.MULTIPLE * is_multiple(cards, move.value)
        return layout.BUILD | multiple | move.value << layout.VALUE_SHIFT | cards
    return cards | layout.CAPTURE * (move.verb == "capture")


def unpack_move(view: View, code: int) -> Move:
    verb = "build" if code & layout.BUILD else "capture" if code & layout.CAPTURE else "trail"
    taken = code & mask_of(view.table) | sum(build_bit(b.value) for b in view.builds if b.mask & code)
    return Move(verb, code & mask_of(view.hand), taken, code >> layout.VALUE_SHIFT & 31)


def by_side(view: View, by_seat: Sequence[int]) -> list[int]:
    return [sum(by_seat[seat] for seat in side) for side in view.sides]


def set_table(state: Record, table: int, builds: Iterable[Build]) -> None:
    """Lays out a state that has no builds yet."""
    state.table = table
    for build in builds:
        state.built |= 1 << build.value
        state.multiple |= build.multiple << build.value
        state.build_cards[build.value] = build.mask
        state.owners[build.value] = build.owner
        state.owned[build.owner] |= 1 << build.value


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
        "hands": hands,
        "captured": by_side(view, [mask_of(pile) for pile in view.captured]),
        "sweeps": by_side(view, view.sweeps),
    }
    fill(state, fields)
    state.stock[: len(stock)] = [card.bit_length() - 1 for card in reversed(stock)]
    set_table(state, mask_of(view.table), view.builds)
    return state
