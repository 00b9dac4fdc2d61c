"""The records that hold a network's weights."""

from ctypes import c_float, c_int16, c_int64

from cassino.bots.kernel.layout import NARROW, WIDTH, record
from cassino.bots.kernel.network.rows import INPUTS

_LATER_LAYERS = [
    ("second", c_float * (WIDTH * NARROW)),
    ("bias", c_float * NARROW),
    ("third", c_float * NARROW),
]
LAYERS = record("Layers", [("first", c_int16 * (INPUTS * WIDTH)), *_LATER_LAYERS])
# What a player judges by. With `has_late`, the last plays are rated by layers of their own.
NETWORK = record("Network", [("main", LAYERS), ("late", LAYERS), ("has_late", c_int64)])
# One set of layers unrounded, as training moves them and as a file lists them.
LEARNER = record("Learner", [("first", c_float * (INPUTS * WIDTH)), *_LATER_LAYERS])
