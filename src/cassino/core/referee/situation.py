"""What a ruling depends on, and the questions that both checking and listing moves ask of it."""

from collections.abc import Iterable
from dataclasses import dataclass

from cassino.core.cards.move import Build
from cassino.core.cards.pack import RANK, build_bit, rank_mask
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import Values


@dataclass(slots=True)  # never changed; not frozen, as that makes one much slower to build
class Situation:
    """One seat's turn. Only `partner_hand` can hold anything that the seat does not see."""

    rules: Rules
    values: Values
    seat: int
    partner: int | None
    hand: int
    table: int
    builds: tuple[Build, ...]
    partner_hand: int  # cards beyond the seat's own that may back a build

    def may_extend(self, build: Build) -> bool:
        return self.rules.extend == "anyone" or build.owner in (self.seat, self.partner)

    def may_raise(self, build: Build) -> bool:
        """Of a single build that the seat may extend."""
        return self.rules.raises == "any" or (self.rules.raises == "not_own" and build.owner != self.seat)

    def due_builds(self) -> int:
        """The builds of which this turn must use one, if there are any."""
        if self.rules.build_duty != "at_once":
            return 0
        return sum(build_bit(b.value) for b in self.builds if self.hand & self.values.backers[b.value])

    def builds_in_the_way(self) -> int:
        """The seat's own builds that would each have to become part of any build that it makes."""
        if self.rules.own_builds == "any":
            return 0
        return sum(build_bit(build.value) for build in self.builds if build.owner == self.seat)

    def everything(self) -> int:
        """The loose cards and the builds."""
        return self.table | sum(build_bit(build.value) for build in self.builds)

    def equal_to(self, card: int) -> int:
        """The loose cards that a hand card equals or, as a court with no value, pairs."""
        values = self.values
        if not values.in_hand[card]:
            return self.table & rank_mask(RANK[card])
        return self.table & values.equals[values.in_hand[card][0]]

    def guarded(self) -> list[int]:
        """The values of the builds that this seat has promised to take."""
        partner = self.partner if self.rules.backing == "partner" else None
        guarded = []
        for build in self.builds:
            if build.owner in (self.seat, partner) and self.hand & self.values.backers[build.value]:
                guarded.append(build.value)
        return guarded

    def spare_cards(self, guarded: Iterable[int], played: int, used: int) -> int | None:
        """The hand after a move, less a card for each guarded build that stays; None if one lacks it."""
        spare = self.hand ^ played
        for value in guarded:
            if not used & build_bit(value):
                backing = spare & self.values.backers[value]
                if not backing:
                    return None
                backing = backing & ~self.values.two_valued or backing  # the other may be needed high
                spare ^= backing & -backing
        return spare

    def summable(self) -> int:
        """The items that a capture may add up: valued loose cards and, if allowed, single builds."""
        items = self.table & self.values.valued
        if self.rules.builds_in_sums:
            items |= sum(build_bit(build.value) for build in self.builds if not build.multiple)
        return items

    def parts(self, summable: int, value: int) -> int:
        """Those of the summable items that can be in a group of `value`, its own build aside."""
        return summable & self.values.parts[value]
