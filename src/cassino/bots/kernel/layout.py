"""The records that compiled code works on. They are C structures, so Python fills them in without NumPy,
and they are passed by reference.

A set of cards is the referee's mask: bit 4 * (rank - 1) + suit. A move is one integer: every card it
touches (those played, loose cards, the cards of builds), its verb, and a build's value. A trail has no verb.
"""

import ctypes
from collections.abc import Mapping
from ctypes import c_double, c_float, c_int8, c_int16, c_int32, c_int64, c_uint64
from functools import lru_cache
from typing import Any, TypeAlias

from cassino.bots.traits import TRAITS

Record: TypeAlias = Any
Array: TypeAlias = Any

CARDS = (1 << 52) - 1
SPADES = CARDS // 15
ACES = 15
LITTLE_CASSINO = 1 << 4
BIG_CASSINO = 1 << 38
PRIZES = ACES | LITTLE_CASSINO | BIG_CASSINO

VALUE_SHIFT = 52
BUILD = 1 << 57
MULTIPLE = 1 << 58
CAPTURE = 1 << 59

VALUES = 17
LOWEST_HIGH_VALUE = 14  # so a group has at most one card that counts high
SEATS = 6
TRAIT_COUNT = len(TRAITS)
NOBODY = -1
SCRAMBLE = 0x2545F4914F6CDD1D  # multiplying by it mixes a number into its own high bits

# The first of each is `strict`'s, so a blank record starts from those rules.
MUST_CAPTURE = ANY_CARD, PLAYED_CARD, OFF, PAIRS, ALL_GROUPS = range(5)
BUILDS = MULTIPLE_BUILDS, SINGLE_BUILDS, NO_BUILDS = range(3)
SWEEPS = FINAL_PLAY, EVERY_SWEEP, WHILE_STOCK, NO_SWEEPS = range(4)
RAISES = ANY_RAISE, NOT_OWN, NO_RAISES = range(3)
AWARD_KINDS = EACH_CARD, CONTEST, EACH_SWEEP, LAST_CAPTURE = range(4)
MOST_AWARDS = 16
POINT_BITS = 3  # no card is worth 8 points by itself

GAME_WORTH = 20.0  # in points

MOST_SUBSETS = 1024
MOST_PER_VALUE = 256
QUICK_LIMIT = 16  # the moves of one value that a playout looks at before it settles for the biggest
MOST_MOVES = 4096
MOST_FEATURES = 128 + TRAIT_COUNT
WIDTH = 128  # of the network's first layer
NARROW = 32  # of its second
UNIT = 256  # the first layer is in whole numbers, and this one stands for 1


class Structure(ctypes.Structure):
    """The base of every record."""

    def copy(self) -> Record:
        return type(self).from_buffer_copy(self)


def record(name: str, fields: list[tuple[str, Any]]) -> Any:
    return type(name, (Structure,), {"_fields_": fields})


def _integers(names: str) -> list[tuple[str, Any]]:
    return [(name, c_int64) for name in names.split()]


AWARD = record(
    "Award",
    [
        *_integers("kind cards points"),  # the points include a pot
        ("sharers", c_int64),  # bit n: n sides that are level in a contest share it
        ("barred", c_int64),  # bit s: side s may not score it
        ("decides_for", c_int64),  # bit s: side s scores it only outright, and then wins the game
        ("urgency", c_double),  # what each of its cards is worth for the game, beyond its points
    ],
)

# The rules of one hand: the switches, the awards, and the score that it began at.
RULES = record(
    "Rules",
    [
        *_integers("players sides must_capture builds sweeps raises"),
        *_integers("hand_size dealt_at_a_time opening_size"),
        *_integers("redeals extend_anyone partner_backs several_cards builds_in_sums"),
        *_integers("raise_with_loose one_build at_once guard_may_trail"),
        *_integers("cancel_sweeps leftovers_unscored any_opening"),
        ("covers", c_int64),  # how often an unclean opening is covered
        ("clearing_card", c_int64),
        ("counts_on_partner", c_int64),  # list builds that only partner backs, as the referee does
        ("valued", c_int64),  # cards that have a value: all but courts that only pair
        ("two_valued", c_int64),  # cards that may count their high value on the table too
        ("pairing", c_int64),  # cards that take a loose card of their own rank
        ("court_takes", c_int64),  # bit n: a court may take n of its rank
        ("takers", c_int64 * VALUES),  # cards that capture and back each value
        ("equals", c_int64 * VALUES),  # cards that are a group of each value alone
        ("takes", c_int64 * 52),  # each card's values, as bits
        ("trait_count", c_int64),
        ("traits", c_int64 * TRAIT_COUNT),  # the switches as the network sees them, as places in `TRAITS`
        ("goal", c_int64),  # 1 where points are wanted, -1 where the lowest wins
        *_integers("count_out sweep_points award_count decider_count"),
        ("urgent", c_int64),  # whether moves are rated with the awards' urgency
        ("target", c_int64),  # 0 where the kernel is not to say who wins the game
        ("totals", c_int64 * SEATS),
        ("point_cards", c_int64 * POINT_BITS),  # the cards whose own points have each bit set
        ("deciders", c_int64 * SEATS),  # the awards that win the game for a side, the strongest first
        ("awards", AWARD * MOST_AWARDS),  # in the order of the count
    ],
)

STATE = record(
    "State",
    [
        *_integers("turn dealer last_capturer stock_count counted_out"),
        ("table", c_int64),  # loose cards
        ("covered", c_int64),
        ("live", c_int64),  # cards still to be played; none once the hand is over
        ("built", c_int64),  # bit v: there is a build of value v
        ("multiple", c_int64),
        ("grabbers", c_int64),  # bit s: in a playout, seat s plays as `builder` does
        ("hands", c_int64 * SEATS),
        ("passed", c_int64 * (4 * SEATS)),  # see network/passes.py
        ("captured", c_int64 * SEATS),  # by side
        ("build_cards", c_int64 * VALUES),
        ("owned", c_int32 * SEATS),  # bit v: the seat owns the build of value v, if there is one
        ("owners", c_int8 * VALUES),
        ("sweeps", c_int8 * SEATS),  # by side
        ("stock", c_int8 * 52),  # the top card is last
    ],
)

# One thread's scratch space.
WORK = record(
    "Work",
    [
        ("base", c_int16 * WIDTH),
        ("summed", c_int16 * WIDTH),
        ("wide", c_float * WIDTH),
        ("narrow", c_float * NARROW),
        ("state", STATE),
        ("after", STATE),
        ("random", c_uint64),
        *_integers("move_count subset_count feature_count"),
        ("active", c_int64 * (WIDTH // 64)),  # the units of `wide` that are above zero, as bits
        ("complete", c_int64),  # whether `moves` holds every legal move
        ("marks", c_int64),  # a bit for the hash of each move listed
        ("stop", c_int64),  # the count past which the value in hand has too many moves to list
        ("budget", c_int64),  # moves that the endgame search may still list
        ("points", c_int64 * SEATS),
        ("totals", c_double * SEATS),
        ("features", c_int64 * MOST_FEATURES),
        ("sums", c_int64 * 53),
        ("subsets", c_int64 * MOST_SUBSETS),
        (
            "with_sum",
            c_int16 * (VALUES + 7),
        ),  # the first subset of each sum, or NOBODY; padded to clear at once
        ("next_with_sum", c_int16 * MOST_SUBSETS),
        ("unions", c_int64 * MOST_PER_VALUE),
        ("moves", c_int64 * MOST_MOVES),
        ("values", c_double * MOST_MOVES),
    ],
)

# What a hand is played for: its margin, or the game.
STAKES = record("Stakes", [*_integers("for_game"), ("hand_points", c_double)])

MOST_CLUES = 2 * 52 + VALUES  # a refusal before each play, and every build inherited
# Another seat moved; the viewer built, perhaps counting on partner; partner could not back a build;
# a build was there when the story began; nothing to learn.
PLAYED, OWN_BUILD, REFUSED, INHERITED, SILENT = range(5)

CLUE = record(
    "Clue",
    [
        ("state", STATE),  # just before it, with the story's hands
        ("kind", c_int64),
        ("move", c_int64),
        ("weighed", c_int64),  # whether the player's choice counts, or only its legality
        ("careful", c_double),  # the move's chance from a player who follows the network
        ("grabbing", c_double),  # and from one who plays as `builder` does
        ("fit", c_double),  # the log of its likelihood
        ("trial", c_double),
    ],
)

STORY = record(
    "Story",
    [
        ("clue_count", c_int64),  # one more entry holds the present
        ("unseen", c_int64),
        ("shown", c_int64),  # cards that the other seats have played
        ("temperature", c_double),  # how far, in points, a player strays from the best move
        ("whim", c_double),  # the share of moves that nothing explains
        ("learns_styles", c_int64),
        ("styles", c_double * SEATS),  # the share of each seat's moves that are grabbing
        ("style_sums", c_double * SEATS),
        ("holder", c_int64 * 52),
        ("first", c_int64 * 52),  # the first and last clue at which a card was held
        ("last", c_int64 * 52),
        ("clues", CLUE * (MOST_CLUES + 1)),
    ],
)

MOST_BRANCHES = 512
# One level of the endgame search.
FRAME = record(
    "Frame",
    [
        ("state", STATE),
        ("low", c_double),
        ("high", c_double),
        ("left", c_int64),  # moves not yet tried, the most promising last
        ("moves", c_int64 * MOST_BRANCHES),
    ],
)


def blank(kind: Any) -> Record:
    """A zeroed record that starts on a cache line."""
    memory = ctypes.create_string_buffer(ctypes.sizeof(kind) + 64)
    return kind.from_buffer(memory, -ctypes.addressof(memory) % 64)


def fill(record: Record, fields: Mapping[str, object]) -> None:
    """Sets fields by name. A list or a tuple goes at the start of its array."""
    for name, value in fields.items():
        if isinstance(value, list | tuple):
            getattr(record, name)[: len(value)] = value
        else:
            setattr(record, name, value)


@lru_cache(maxsize=1024)
def array_of(kind: Any, *shape: int) -> Any:
    """The type of an array of records or numbers. Calling it makes one, zeroed but for the values given."""
    return array_of(kind, *shape[1:]) * shape[0] if shape else kind
