"""A limit on the work of reading moves, so that no text takes much longer than another of its length."""

import math

from cassino.core.errors import UnreadableMove
from cassino.core.referee.groups import FEW_ITEMS

_PER_CROWDED_ITEM = 25


class Effort:
    """Work is counted, not timed, so a text gets the same answer on any machine.

    The unit is about what one character of an ordinary record takes to read.
    """

    def __init__(self, allowed: float = math.inf) -> None:
        self._left = allowed

    def spend(self, units: int) -> None:
        self._left -= units
        if self._left < 0:
            raise UnreadableMove("too_much_to_read")

    def spend_on_capture(self, taken: int) -> None:
        """For checking that the items split into groups. A pack's worth costs less than a hand's text."""
        if (crowd := taken.bit_count() - FEW_ITEMS) > 0:
            self.spend(_PER_CROWDED_ITEM * crowd)
