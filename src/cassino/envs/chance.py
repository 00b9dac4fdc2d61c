"""How chance lays the cards out, one at a time, before an OpenSpiel game begins."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, islice

from cassino.core.cards.pack import PACK, RANK
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.position import Position
from cassino.core.hand.shuffle import may_open, opening
from cassino.core.rules.dealing import HAND_SIZE
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import values_for

Outcomes = list[tuple[int, float]]


def _evenly(cards: set[int]) -> Outcomes:
    return [(card, 1 / len(cards)) for card in sorted(cards)]


def _mask(cards: Sequence[int]) -> int:
    return sum(1 << card for card in cards)


class WholeDeal:
    """A hand for each seat in turn, any cards that get covered, the opening, then the stock."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.cards = frozenset(range(len(PACK)))
        self._dealing = terms.dealing
        self.plays = len(PACK) - self._dealing.opening

    def face_up(self, pack: Sequence[int]) -> range:
        """The places of the pack that everyone sees. The last of them are the opening."""
        held, size = self._dealing.held, self._dealing.opening
        end = held + size
        while len(pack) >= end and self._dealing.may_cover(end - held):
            if may_open(self.terms.rules, _mask(pack[end - size : end])):
                break
            end += size
        return range(held, end)

    def outcomes(self, pack: Sequence[int]) -> Outcomes:
        rules, left, shown = self.terms.rules, set(self.cards).difference(pack), self.face_up(pack)
        if rules.opening == "as_dealt" or len(pack) not in shown or self._dealing.may_cover(len(shown)):
            return _evenly(left)
        # Each clean opening is as likely as any other, just as when unclean ones are dealt again.
        kind_of, size = _kinds(rules), self._dealing.opening
        copies = Counter(kind_of[card] for card in left)
        turned = {kind_of[card] for card in pack[shown[-size] :]}
        ways: Counter[int] = Counter()
        for kinds in _clean_kinds(rules, size):
            if turned <= kinds:
                ways.update(dict.fromkeys(kinds - turned, math.prod(copies[kind] for kind in kinds - turned)))
        total = ways.total()
        return [
            (card, ways[kind] / copies[kind] / total) for card in sorted(left) if ways[kind := kind_of[card]]
        ]

    def position(self, pack: Sequence[int]) -> Position:
        held, end = self._dealing.held, self.face_up(pack).stop
        top = end - self._dealing.opening
        hands = tuple(_mask(pack[first : first + HAND_SIZE]) for first in range(0, held, HAND_SIZE))
        table, covered = _mask(pack[top:end]), _mask(pack[held:top])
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
def _kinds(rules: Rules) -> tuple[int, ...]:
    """For each card, the first that an opening could have in its place: of its rank and its values."""
    alike = [(RANK[card], values) for card, values in values_for(rules).in_hand.items()]
    return tuple(map(alike.index, alike))


@cache
def _clean_kinds(rules: Rules, size: int) -> tuple[frozenset[int], ...]:
    """The sets of kinds that may open the table."""
    sets = combinations(sorted(set(_kinds(rules))), size)
    return tuple(frozenset(kinds) for kinds in sets if may_open(rules, _mask(kinds)))
