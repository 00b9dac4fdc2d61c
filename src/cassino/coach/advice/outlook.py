"""What the other seats could do to a table, from one seat's view alone. The referee lists their moves.

A chance comes from the referee's list for each imagined hand. That something *cannot* happen is never
sampled: it comes from the list for every small hand that the unseen cards make.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, reduce
from itertools import combinations, combinations_with_replacement
from operator import or_
from typing import NamedTuple

from cassino.bots.baselines import gathered
from cassino.coach.advice.imagining import imagined_states
from cassino.coach.points import stand_in
from cassino.core.cards.move import Build, Move
from cassino.core.cards.pack import ALL_CARDS, RANK, bits_of, build_bit, mask_of
from cassino.core.hand.view import View
from cassino.core.referee.legal import legal_moves
from cassino.core.referee.selection import refusal_of
from cassino.core.referee.state import State, after, situation_of
from cassino.core.rules.dealing import HAND_SIZE
from cassino.core.rules.seating import partner_of
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import ACE_GAIN, CLEARING_CARDS, values_for

CROWD = 11  # cards and builds beyond which there are too many replies to list


class Reach(NamedTuple):
    """What some legal moves can do: the items that they take, and those that they build on."""

    takes: int = 0
    builds_on: int = 0
    sweeps: bool = False

    @property
    def touches(self) -> int:
        return self.takes | self.builds_on


def kind_of(rules: Rules, card: int) -> tuple[int, tuple[int, ...], bool]:
    """The same for cards that make the same moves."""
    return RANK[card], values_for(rules).in_hand[card], card == CLEARING_CARDS[rules.clearing_card]


@lru_cache(maxsize=4)
def _kinds_in(rules: Rules) -> Callable[[int], int]:
    """Gives one number to all hands that make the same moves: a digit counts each kind of card."""
    kinds = {card: kind_of(rules, card) for card in bits_of(ALL_CARDS)}
    digits = {kind: 8**place for place, kind in enumerate(set(kinds.values()))}
    return lru_cache(maxsize=2048)(lambda hand: sum(digits[kinds[card]] for card in bits_of(hand)))


def items_of(state: State) -> int:
    """Everything on the table."""
    return state.table | sum(build_bit(build.value) for build in state.builds)


def reach_of(state: State) -> Reach:
    """Of the seat to play."""
    takes = builds_on = 0
    sweeps, everything = False, items_of(state)
    for move in legal_moves(situation_of(state)):
        verb, _, taken, _ = move
        if verb == "capture":
            takes |= taken
            sweeps |= taken == everything and after(state, move).sweeps != state.sweeps
        else:
            builds_on |= taken
    return Reach(takes, builds_on, sweeps)


class Outlook:
    """The table as it stands, or just after one of the seat's moves."""

    def __init__(self, view: View, move: Move | None = None) -> None:
        self.view = view
        self.move = move
        self.before = stand_in(view)
        self.state = after(self.before, move) if move else self.before
        self.unseen = mask_of(view.unseen)
        self.hand = mask_of(view.hand) & ~(move.played if move else 0)  # without any card drawn
        self.won = self.state.captured[view.seat] ^ self.before.captured[view.seat]
        self.gathered = gathered(view.builds, move) if move else 0  # every card that the move touches
        self.captured = self.gathered if move and move.verb == "capture" else 0  # without any leftovers
        self.is_over = not situation_of(self.state).hand
        self.is_crowded = items_of(self.state).bit_count() > CROWD
        self._reaches: dict[int, list[Reach]] = {}
        self._utmost: dict[int, Reach] = {}
        self._singly: dict[int, dict[int, Reach]] = {}

    @cached_property
    def next_rival(self) -> int | None:
        """The seat that plays next, if it is an opponent's and its replies can be listed."""
        seat = self.state.turn
        return None if self.is_over or self.is_crowded or seat in self.view.sides[self.view.side] else seat

    def rivals_before(self, seat: int) -> list[int]:
        """The opponents who play before a seat that holds cards. If it is to play now, it plays first."""
        players, sides = self.view.players, len(self.view.sides)
        steps = (seat - self.state.turn) % players or (0 if self.move else players)
        waiting = [(self.state.turn + step) % players for step in range(0 if self.is_over else steps)]
        return [other for other in waiting if (other - seat) % sides and self.state.hands[other]]

    def build(self, value: int) -> Build:
        return next(build for build in self.state.builds if build.value == value)

    @cached_property
    def next_moves(self) -> list[Move]:
        """What the seat's remaining cards could do if the table stayed so."""
        if self.is_over or self.is_crowded:
            return []
        return [*legal_moves(situation_of(self._holding(self.view.seat, self.hand)))]

    @cached_property
    def next_captures(self) -> list[Move]:
        """The smallest first."""
        captures = [
            move for move in self.next_moves if move.verb == "capture" and move.played.bit_count() == 1
        ]
        return sorted(captures, key=lambda move: move.taken.bit_count())

    def chance(self, seats: Sequence[int], test: Callable[[Reach], object]) -> float:
        """The share of imagined deals in which one of these seats has moves that pass the test."""
        deals = Counter(zip(*map(self._reaches_of, seats), strict=True))
        passing = sum(count for reaches, count in deals.items() if any(map(test, reaches)))
        return passing / len(self._hands)

    def risk(self, build: Build) -> float:
        """The chance that an opponent of its owner could take or extend a build, as the table stands."""
        item = build_bit(build.value)
        return self.chance(self.rivals_before(build.owner), lambda reach: reach.touches & item)

    def chance_to_take(self, seat: int, items: int) -> float:
        return self.chance([seat], lambda reach: reach.takes & items)

    def is_untouchable(self, seats: Sequence[int], items: int) -> bool:
        return self.is_out_of_reach(seats, lambda reach: reach.touches & items)

    def singly(self, seat: int) -> dict[int, Reach]:
        """What each unseen card could do for the seat, if it held no other."""
        if seat not in self._singly:
            reaches = [(cards, reach_of(self._holding(seat, cards[0]))) for cards in self._alike.values()]
            self._singly[seat] = {card: reach for cards, reach in reaches for card in cards}
        return self._singly[seat]

    def takers(self, items: int) -> int:
        """The unseen cards that could take any of these items, in the next player's hand."""
        return sum(card for card, reach in self._next_singly.items() if reach.takes & items)

    @property
    def takeable(self) -> int:
        """The items that have such takers."""
        return reduce(or_, (reach.takes for reach in self._next_singly.values()), 0)

    @property
    def sweepers(self) -> int:
        """The unseen cards with which the next player could sweep."""
        return sum(card for card, reach in self._next_singly.items() if reach.sweeps)

    @property
    def _next_singly(self) -> dict[int, Reach]:
        return {} if self.next_rival is None else self.singly(self.next_rival)

    def is_out_of_reach(self, seats: Sequence[int], test: Callable[[Reach], object]) -> bool:
        """Whether these seats have no moves that pass the test, whichever unseen cards they hold."""
        return not self.chance(seats, test) and not any(test(self._utmost_of(seat)) for seat in seats)

    def _utmost_of(self, seat: int) -> Reach:
        if seat not in self._utmost:
            # A build may bar a move that another seat's play then frees, so each is also tried alone.
            tables = {self.state.builds, (), *((build,) for build in self.state.builds)}
            states = [self._holding(seat, hand) for hand in self._small_hands]
            reaches = {reach_of(state._replace(builds=builds)) for builds in tables for state in states}
            self._utmost[seat] = Reach(
                *(reduce(or_, column) for column in zip(Reach(), *reaches, strict=True))
            )
        return self._utmost[seat]

    @cached_property
    def _hands(self) -> list[tuple[int, ...]]:
        """Everyone's cards, in each imagined deal."""
        dealt, seat = imagined_states(self.view), self.view.seat
        if not self.move:
            return [state.hands for state in dealt]
        if len(self.state.stock) < len(self.before.stock):
            return [after(state, self.move).hands for state in dealt]
        return [(*state.hands[:seat], self.hand, *state.hands[seat + 1 :]) for state in dealt]

    def _reaches_of(self, seat: int) -> list[Reach]:
        if seat not in self._reaches:
            known: dict[tuple[int, int], Reach] = {}
            self._reaches[seat] = reaches = []
            partner, kinds = partner_of(seat, self.state.partnerships), _kinds_in(self.view.rules)
            if self.view.rules.backing != "partner":
                partner = None
            for hands in self._hands:
                held = kinds(hands[seat]), 0 if partner is None else kinds(hands[partner])
                if held not in known:
                    known[held] = reach_of(self.state._replace(hands=hands, turn=seat))
                reaches.append(known[held])
        return self._reaches[seat]

    def _holding(self, seat: int, hand: int) -> State:
        hands = [0] * self.view.players
        hands[seat], held = hand, sum(self.state.hands)
        if held.bit_count() > hand.bit_count():  # an opponent keeps cards, or this would be the final play
            hands[seat - 1] = held & ~hand
        return self.state._replace(hands=tuple(hands), turn=seat)

    @cached_property
    def _alike(self) -> dict[object, list[int]]:
        """The unseen cards, by kind."""
        alike: dict[object, list[int]] = {}
        for card in bits_of(self.unseen):
            alike.setdefault(kind_of(self.view.rules, card), []).append(card)
        return alike

    @cached_property
    def _small_hands(self) -> list[int]:
        """Each card; a card with one to back it; and cards that add up to a build. Twins are tried once."""
        alike = self._alike
        hands = [cards[0] for cards in alike.values()]
        if self.view.rules.builds != "off":
            hands += [*map(sum, combinations(hands, 2)), *(sum(cards[:2]) for cards in alike.values())]
        if self.view.rules.take_builds == "one_card":
            return hands
        return hands + [hand for build in self.state.builds for hand in self._adding_up(alike, build.value)]

    @staticmethod
    def _adding_up(alike: dict[object, list[int]], value: int) -> Iterator[int]:
        low = [cards for cards in alike.values() if RANK[cards[0]] < value - 1]
        for size in range(3, HAND_SIZE + 1):
            for kinds in combinations_with_replacement(low, size):
                if sum(RANK[cards[0]] for cards in kinds) in (value, value - ACE_GAIN):
                    yield sum({card for cards in kinds for card in cards[: kinds.count(cards)]})


@lru_cache(maxsize=16)
def shown_lacking(view: View, seat: int) -> int:
    """The unseen cards with which the referee would have refused the seat's last move, if it was a trail."""
    last = next((play for play in reversed(view.history) if play.seat == seat), None)
    if not last or last.move.verb != "trail":
        return 0
    then = replace(view.situation(), seat=seat, partner=partner_of(seat, view.partnerships))
    then = replace(then, table=last.table_mask, builds=last.builds_before)
    holding = {card: replace(then, hand=last.move.played | card) for card in bits_of(mask_of(view.unseen))}
    return sum(card for card, situation in holding.items() if refusal_of(situation, last.move))


@lru_cache(maxsize=16)
def outlook_of(view: View, move: Move | None = None) -> Outlook:
    """One for each table, so that reasons, readings and ideas list its replies once."""
    return Outlook(view, move)
