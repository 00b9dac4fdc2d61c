"""Where each thing stands in an observation. Seats and sides are counted from the observer's own."""

from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from types import MappingProxyType
from typing import NamedTuple

from cassino.core.cards.pack import HIGHEST_VALUE, PACK
from cassino.core.rules.seating import seating_of

_CARDS = len(PACK)
_FEWEST_SEATS = 4  # smaller tables leave seats empty, so that one network can play at all of them


class Layout(NamedTuple):
    """An observation of `size` numbers, with room for so many `seats`. `parts` has each part's slice."""

    seats: int
    size: int
    parts: Mapping[str, slice]


def slices(sizes: Mapping[str, int]) -> Mapping[str, slice]:
    """Where each part stands, if they are laid end to end."""
    ends = zip(sizes, accumulate(sizes.values()), strict=True)
    return MappingProxyType({name: slice(end - sizes[name], end) for name, end in ends})


@cache
def layout_for(players: int) -> Layout:
    """The layout of an observation at a table of so many. Two to four players share one."""
    seats = max(seating_of(players).players, _FEWEST_SEATS)
    sizes = {
        "hand": _CARDS,
        "loose": _CARDS,
        "in_build": _CARDS,
        "unseen": _CARDS,
        "captured": seats * _CARDS,
        "selected": _CARDS + HIGHEST_VALUE,
        "build_owner": seats * HIGHEST_VALUE,
        "build_multiple": HIGHEST_VALUE,
        "turn": seats,
        "dealer": seats,
        "last_capturer": seats,
        "hand_counts": seats,
        "stock_count": 1,
        "sweeps": seats,
        "totals": seats,
    }
    return Layout(seats, sum(sizes.values()), slices(sizes))


_, SIZE, OBSERVATION = layout_for(_FEWEST_SEATS)
MOVE_FEATURES = slices({"played": _CARDS, "taken": _CARDS, "verb": 3, "value": HIGHEST_VALUE})
