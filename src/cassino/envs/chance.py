"""How chance lays the cards out, one at a time, before an OpenSpiel game begins."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, islice

from cassino.core.cards.pack import HAND_SIZE, PACK, RANKS, SUITS, mask_of
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.position import Position
from cassino.core.hand.shuffle import may_cover, may_open, opening
from cassino.core.rules.switches import Rules

Outcomes = list[tuple[int, float]]


def _evenly(cards: set[int]) -> Outcomes:
    return [(card, 1 / len(cards)) for card in sorted(cards)]


def _mask(cards: Sequence[int]) -> int:
    return sum(1 << card for card in cards)


class WholeDeal:
    """Four cards for each seat in turn, any that get covered, four for the table, then the stock."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.cards = frozenset(range(len(PACK)))
        self.plays = len(PACK) - HAND_SIZE
        self._held = HAND_SIZE * terms.players

    def face_up(self, pack: Sequence[int]) -> range:
        """The places of the pack that everyone sees. The last four are the opening."""
        end = self._held + HAND_SIZE
        while len(pack) >= end and may_cover(self.terms.rules, end - self._held):
            if may_open(self.terms.rules, _mask(pack[end - HAND_SIZE : end])):
                break
            end += HAND_SIZE
        return range(self._held, end)

    def outcomes(self, pack: Sequence[int]) -> Outcomes:
        rules, left, shown = self.terms.rules, set(self.cards).difference(pack), self.face_up(pack)
        if rules.opening == "as_dealt" or len(pack) not in shown or may_cover(rules, len(shown)):
            return _evenly(left)
        # Each clean opening is as likely as any other, just as when unclean ones are dealt again.
        copies = Counter(card // len(SUITS) for card in left)
        turned = {card // len(SUITS) for card in pack[shown[-HAND_SIZE] :]}
        ways: Counter[int] = Counter()
        for ranks in _clean_ranks(rules):
            if turned <= ranks:
                ways.update(dict.fromkeys(ranks - turned, math.prod(copies[rank] for rank in ranks - turned)))
        total = ways.total()
        return [
            (card, ways[rank] / copies[rank] / total)
            for card in sorted(left)
            if ways[rank := card // len(SUITS)]
        ]

    def position(self, pack: Sequence[int]) -> Position:
        end = self.face_up(pack).stop
        hands = tuple(_mask(pack[first : first + HAND_SIZE]) for first in range(0, self._held, HAND_SIZE))
        table, covered = _mask(pack[end - HAND_SIZE : end]), _mask(pack[self._held : end - HAND_SIZE])
        stock = tuple(1 << card for card in pack[end:])
        return opening(Scoreboard.blank(self.terms).setup, hands, table, stock, covered)


class FromPosition:
    """A given position. If it is `shuffled`, the cards of its hands and stock are dealt into them anew."""

    def __init__(self, start: Position, shuffled: bool) -> None:
        self.terms = Terms(start.rules, start.players, start.partnerships, hands=1)
        hidden = [card for place in (*start.hands, start.stock) for card in place]
        self.cards = frozenset(map(PACK.index, hidden if shuffled else ()))
        self.plays = len(hidden)
        self._start = start

    def face_up(self, pack: Sequence[int]) -> range:
        return range(0)

    def outcomes(self, pack: Sequence[int]) -> Outcomes:
        return _evenly(set(self.cards).difference(pack))

    def position(self, pack: Sequence[int]) -> Position:
        if not pack:
            return self._start
        cards = (PACK[card] for card in pack)
        hands = [list(islice(cards, len(hand))) for hand in self._start.hands]
        return Position.from_json(
            self._start.to_json() | {"hands": hands, "stock": [*cards]}, self.terms.rules
        )


@cache
def _clean_ranks(rules: Rules) -> tuple[frozenset[int], ...]:
    """The sets of four ranks, counted from 0, that may open the table."""
    return tuple(
        frozenset(ranks)
        for ranks in combinations(range(len(RANKS)), HAND_SIZE)
        if may_open(rules, mask_of(RANKS[rank] + SUITS[0] for rank in ranks))
    )
