"""Where each thing stands in an observation. Seats and sides are counted from the observer's own."""

from collections.abc import Mapping
from itertools import accumulate
from types import MappingProxyType

from cassino.core.cards.pack import HIGHEST_VALUE, PACK

SEATS = 4
_CARDS = len(PACK)
_SIZES = {
    "hand": _CARDS,
    "loose": _CARDS,
    "in_build": _CARDS,
    "unseen": _CARDS,
    "captured": SEATS * _CARDS,
    "selected": _CARDS + HIGHEST_VALUE,
    "build_owner": SEATS * HIGHEST_VALUE,
    "build_multiple": HIGHEST_VALUE,
    "turn": SEATS,
    "dealer": SEATS,
    "last_capturer": SEATS,
    "hand_counts": SEATS,
    "stock_count": 1,
    "sweeps": SEATS,
    "totals": SEATS,
}
SIZE = sum(_SIZES.values())


def slices(sizes: Mapping[str, int]) -> Mapping[str, slice]:
    """Where each part stands, if they are laid end to end."""
    ends = zip(sizes, accumulate(sizes.values()), strict=True)
    return MappingProxyType({name: slice(end - sizes[name], end) for name, end in ends})


OBSERVATION = slices(_SIZES)
MOVE_FEATURES = slices({"played": _CARDS, "taken": _CARDS, "verb": 3, "value": HIGHEST_VALUE})
