"""A seat's going from one device to another in the course of a game."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from cassino.i18n.phrases import Phrase

# By its holder's own link; by the others' invitation, in its holder's absence; back to that holder.
How = Literal["moved", "invited", "reclaimed"]


class Handover(NamedTuple):
    seat: int
    how: How
    hand_index: int
    plays: int  # How long that hand's history was.

    def describe(self, names: Sequence[str | Phrase]) -> Phrase:
        """`names` has one name a seat."""
        return Phrase(f"handover.{self.how}", name=names[self.seat], hand=self.hand_index + 1)
