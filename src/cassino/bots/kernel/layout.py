"""The records that compiled code works on. Numba passes a record by reference.

A set of cards is the referee's mask: bit 4 * (rank - 1) + suit. A move is one integer: every card it
touches (those played, loose cards, the cards of builds), its verb, and a build's value. A trail has no verb.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Record: TypeAlias = Any
Array: TypeAlias = NDArray[Any]

CARDS = (1 << 52) - 1
SPADES = CARDS // 15
ACES = 15
LITTLE_CASSINO = 1 << 4
BIG_CASSINO = 1 << 38
JACK_OF_SPADES = 1 << 40
PRIZES = ACES | LITTLE_CASSINO | BIG_CASSINO

VALUE_SHIFT = 52
BUILD = 1 << 57
MULTIPLE = 1 << 58
CAPTURE = 1 << 59

VALUES = 17
HIGH_ACE = 14
HAND_SIZE = 4
NOBODY = -1

MUST_CAPTURE = OFF, PLAYED_CARD, ANY_CARD = range(3)
BUILDS = NO_BUILDS, SINGLE_BUILDS, MULTIPLE_BUILDS = range(3)
SWEEPS = NO_SWEEPS, FINAL_PLAY, WHILE_STOCK, EVERY_SWEEP = range(4)

MOST_SUBSETS = 1024
MOST_PER_VALUE = 256
MOST_MOVES = 4096
MOST_FEATURES = 160
WIDTH = 128  # of the network's first layer
NARROW = 32  # of its second


def _integers(names: str) -> list[tuple[str, type]]:
    return [(name, np.int64) for name in names.split()]


RULES = np.dtype(
    [
        *_integers("players sides must_capture builds sweeps"),
        *_integers("high_ace redeals extend_anyone partner_backs several_cards builds_in_sums"),
        *_integers("cancel_sweeps leftovers_score clean_opening"),
        *_integers("most_cards most_spades shared_spades last_capture"),  # the points for each
        ("counts_on_partner", np.int64),  # list builds that only partner backs, as the referee does
        ("scoring_spades", np.int64),  # cards with a point for being spades
        ("valued", np.int64),  # cards that have a value: all but courts that only pair
        ("court_takes", np.int64),  # bit n: a court may take n of its rank
        ("takers", np.int64, VALUES),  # cards that capture and back each value
        ("takes", np.int64, 52),  # each card's values, as bits
        ("traits", np.int64),  # the switches as the network sees them, as bits
    ],
    align=True,
)

STATE = np.dtype(
    [
        *_integers("turn dealer last_capturer stock_count"),
        ("table", np.int64),  # loose cards
        ("live", np.int64),  # cards still to be played
        ("built", np.int64),  # bit v: there is a build of value v
        ("multiple", np.int64),
        ("grabbers", np.int64),  # bit s: in a playout, seat s plays as `builder` does
        ("hands", np.int64, 4),
        ("passed", np.int64, 16),  # see passes.py
        ("captured", np.int64, 4),  # by side
        ("build_cards", np.int64, VALUES),
        ("owners", np.int8, VALUES),
        ("sweeps", np.int8, 4),  # by side
        ("stock", np.int8, 52),  # the top card is last
    ],
    align=True,
)

# One thread's scratch space.
WORK = np.dtype(
    [
        ("base", np.float32, WIDTH),
        ("wide", np.float32, WIDTH),
        ("narrow", np.float32, NARROW),
        ("state", STATE),
        ("after", STATE),
        ("random", np.uint64),
        *_integers("move_count subset_count feature_count"),
        ("complete", np.int64),  # whether `moves` holds every legal move
        ("budget", np.int64),  # moves that the endgame search may still list
        ("points", np.int64, 4),
        ("totals", np.float64, 4),
        ("features", np.int64, MOST_FEATURES),
        ("sums", np.int64, 53),
        ("subsets", np.int64, MOST_SUBSETS),
        ("unions", np.int64, MOST_PER_VALUE),
        ("moves", np.int64, MOST_MOVES),
        ("values", np.float64, MOST_MOVES),
    ],
    align=True,
)

# What a hand is played for: its margin, or the game.
STAKES = np.dtype(
    [*_integers("for_game target hands_left"), ("totals", np.int64, 4), ("hand_points", np.float64)],
    align=True,
)


def aligned(kind: np.dtype[Any]) -> Array:
    """An array of one zeroed record that starts on a cache line."""
    memory = np.zeros(kind.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + kind.itemsize].view(kind)


def blank(kind: np.dtype[Any]) -> Record:
    return aligned(kind)[0]
