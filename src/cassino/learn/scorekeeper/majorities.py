"""Sides that say "most cards" and do not count: numbers that fit what they say, to be scored in its place."""

from collections.abc import Sequence
from typing import NamedTuple

from cassino.core.errors import CassinoError
from cassino.core.rules.awards import highest
from cassino.i18n.phrases import Phrase


class Column(NamedTuple):
    """What the sides say of their cards, or of their spades."""

    what: Phrase
    whole: int
    counts: Sequence[int | None]
    most: Sequence[int | None]  # 1 for a side that says it has the most, 0 for one that has not
    tied: Sequence[int | None]

    def leaders(self) -> tuple[int, ...]:
        """Who has the most. A side that leaves it open has them, if all the others say that they have not."""
        claims = tuple(side for side, says in enumerate(self.most) if says)
        level = tuple(side for side, says in enumerate(self.tied) if says)
        silent = tuple(side for side, says in enumerate(self.most) if says is None and side not in level)
        if len(claims) > 1 or (claims and level):
            raise CassinoError("impossible_count.most_twice", what=self.what)
        if len(level) == 1:
            others = (1 - level[0],) if len(self.most) == 2 else silent
            if len(others) != 1:
                raise CassinoError("missing_count.tied_with", what=self.what)
            return tuple(sorted(level + others))
        return claims or level or (silent if len(silent) == 1 and None in self.counts else ())

    def check(self, counts: Sequence[int]) -> None:
        said = any(self.most) or any(self.tied)
        if said and highest(counts) != self.leaders():
            raise CassinoError("impossible_count.most", what=self.what)

    def standing_in(self, least: Sequence[int], most: Sequence[int]) -> list[int]:
        """A number for each blank, within its bounds, that makes the leaders the ones who were named."""
        leaders = self.leaders()
        if not leaders:
            raise CassinoError("missing_count.most", what=self.what)
        low, high = (
            [bound if count is None else count for count, bound in zip(self.counts, bounds, strict=True)]
            for bounds in (least, most)
        )
        for top in range(self.whole, 0, -1):
            counts = [top if side in leaders else count for side, count in enumerate(low)]
            tops = [top if side in leaders else min(count, top - 1) for side, count in enumerate(high)]
            fits = all(low[side] <= count <= min(tops[side], high[side]) for side, count in enumerate(counts))
            if fits and sum(counts) <= self.whole <= sum(tops):
                for side, limit in enumerate(tops):
                    counts[side] = min(limit, counts[side] + self.whole - sum(counts))
                return counts
        raise CassinoError("impossible_count.most", what=self.what)
