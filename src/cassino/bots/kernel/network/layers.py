"""The records that hold a network's weights."""

from ctypes import c_float, c_int16

from cassino.bots.kernel.layout import NARROW, WIDTH, record
from cassino.bots.kernel.network.rows import INPUTS

_LATER_LAYERS = [
    ("second", c_float * (WIDTH * NARROW)),
    ("bias", c_float * NARROW),
    ("third", c_float * NARROW),
]
NETWORK = record("Network", [("first", c_int16 * (INPUTS * WIDTH)), *_LATER_LAYERS])
# The same weights unrounded, as training moves them and as a file lists them.
LEARNER = record("Learner", [("first", c_float * (INPUTS * WIDTH)), *_LATER_LAYERS])
