"""What the other seats could do to a table, judged from one seat's view alone."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random

from cassino import bots
from cassino.core.cards.move import Build, Move
from cassino.core.cards.pack import (
    ACES,
    ALL_CARDS,
    BIG_CASSINO,
    HAND_SIZE,
    JACK_OF_SPADES,
    LITTLE_CASSINO,
    RANK,
    bits_of,
    build_bit,
    build_values,
    mask_of,
    rank_mask,
)
from cassino.core.hand.view import View
from cassino.core.referee.check import could_take
from cassino.core.referee.groups import count_groups, selections, sums_of
from cassino.core.referee.situation import Situation
from cassino.core.referee.state import State, after
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import COURT_COUNTS, values_for
from cassino.i18n.phrases import Phrase

IMAGINED_DEALS = 400


def prizes(rules: Rules) -> int:
    """The cards that score by themselves, whatever else is won."""
    return ACES | BIG_CASSINO | LITTLE_CASSINO | (JACK_OF_SPADES if rules.scoring == "spade" else 0)


class Outlook:
    """The table as it stands, or just after one of the seat's moves."""

    def __init__(self, view: View, move: Move | None = None) -> None:
        before = stand_in(view)
        state = after(before, move) if move else before
        self.view = view
        self.rules = view.rules
        self.values = values_for(view.rules)
        self.unseen = mask_of(view.unseen)
        self.hand = mask_of(view.hand) & ~(move.played if move else 0)
        self.table = state.table
        self.builds = state.builds
        self.won = state.captured[view.seat] ^ before.captured[view.seat]
        self.swept = state.sweeps != before.sweeps
        self._turn = state.turn
        self._counts = [hand.bit_count() for hand in state.hands]
        self._stock_count = len(state.stock)
        self._situation = Situation(self.rules, self.values, view.seat, None, 0, self.table, self.builds, 0)

    def rivals_before(self, seat: int) -> list[int]:
        """The seat's opponents who play before it does again."""
        players, sides = self.view.players, len(self.view.sides)
        waiting = [(self._turn + step) % players for step in range((seat - self._turn) % players)]
        return [other for other in waiting if (other - seat) % sides and self._counts[other]]

    def next_rival(self) -> list[int]:
        """The first opponent to play before this seat does again, if there is one."""
        return self.rivals_before(self.view.seat)[:1]

    def chance(self, seats: list[int], test: Callable[[int], object]) -> float:
        """How likely it is that one of these seats holds a hand that passes the test."""
        deals = imagined_deals(self.view)
        return sum(any(test(deal[seat]) for seat in seats) for deal in deals) / len(deals)

    def percent(self, chance: float) -> Phrase:
        """To the nearest 5%. A sample never shows that something is certain, so its ends are left open."""
        percent = 5 * round(20 * chance)
        others = [count for seat, count in enumerate(self.view.hand_counts) if seat != self.view.seat]
        if self.unseen.bit_count() in others:
            return Phrase("coach.chance.known", percent=percent)
        if 0 < percent < 100:
            return Phrase("coach.chance.about", percent=percent)
        return Phrase("coach.chance.high" if percent else "coach.chance.low")

    def groups(self, card: int) -> Iterator[int]:
        """Each single group that a hand card could take, matching cards and builds first."""
        if not card & self.values.valued:
            yield from bits_of(self.table & rank_mask(RANK[card]))
        for value in self.values.in_hand[card]:
            yield from bits_of(self.table & self.values.equals[value])
            yield from (build_bit(value) for build in self.builds if build.value == value)
            parts = self._situation.parts(self._situation.summable(), value) & ~rank_mask(value)
            for group in filter(None, selections(parts, 0, value, False)):
                if count_groups(group, value, False) > 1:
                    break
                yield group

    def takers(self, item: int) -> int:
        """Every card in the pack that could take this loose card or build."""
        if item & ALL_CARDS & ~self.values.valued:
            return rank_mask(RANK[item])
        own = RANK[item] if item & ALL_CARDS else build_values(item)[0]
        summable = self._situation.summable()
        totals = sums_of(summable ^ item) << own if summable & item else 1 << own
        takers = 0
        for value, backers in enumerate(self.values.backers):
            if totals >> value & 1 or item & self.values.equals[value]:
                takers |= backers
        return takers

    def capturers(self) -> int:
        """Every unseen card that could take anything."""
        return sum(card for card in bits_of(self.unseen) if could_take(self._situation, card))

    def sweepers(self) -> int:
        """Every unseen card with which the next player would score a sweep."""
        last_play = not self._stock_count and sum(self._counts) == 1
        scores = {"every": True, "while_stock": self._stock_count > 0, "final_play": last_play, "none": False}
        if not scores[self.rules.sweeps] or not (self.table or self.builds):
            return 0
        return sum(card for card in bits_of(self.unseen) if self._clears(card))

    def threatens(self, hand: int, build: Build) -> bool:
        """Whether an opponent of the build's owner could take it, or raise it, with this hand."""
        if hand & self.takers(build_bit(build.value)):
            return True
        smaller = hand & self.values.parts[build.value - 1]
        if self.rules.take_builds == "several_cards" and sums_of(smaller) >> build.value & 1:
            return True
        if self.rules.extend != "anyone" or self.rules.builds == "off" or build.multiple:
            return False
        barred = {other.value for other in self.builds} if self.rules.builds == "single" else set()
        return any(
            (hand ^ card) & backers
            for card in bits_of(hand & self.values.valued)
            for value, backers in enumerate(self.values.backers)
            if value == build.value + RANK[card] and value not in barred
        )

    def survival(self, build: Build) -> float:
        """The chance that no opponent can take or raise the build before its owner plays again."""
        test = lru_cache(lambda hand: self.threatens(hand, build))
        return 1 - self.chance(self.rivals_before(build.owner), test)

    def is_untouchable(self, build: Build) -> bool:
        """Whether the build is safe wherever the unseen cards are, and whatever is trailed meanwhile."""
        may_join_a_sum = self.rules.builds_in_sums and not build.multiple
        return not may_join_a_sum and not self.threatens(self.unseen, build)

    def _clears(self, card: int) -> bool:
        if not card & self.values.valued:
            counts = COURT_COUNTS[self.rules.court_takes]
            return (
                not (self.builds or self.table & ~rank_mask(RANK[card])) and self.table.bit_count() in counts
            )
        everything = self.table | sum(build_bit(build.value) for build in self.builds)
        for value in self.values.in_hand[card]:
            summed = everything & ~build_bit(value)
            if not summed & ~self._situation.parts(self._situation.summable(), value) and (
                not summed or count_groups(summed, value, self.values.high_ace)
            ):
                return True
        return False


@lru_cache(maxsize=16)
def imagined_deals(view: View) -> list[tuple[int, ...]]:
    """Hands that fit all that the seat has seen. A seat that is waiting for a deal gets its next hand."""
    bots.warm_up()
    from cassino.bots import analysis  # loads Numba

    deals = analysis.imagine(view, IMAGINED_DEALS, seed=0)
    if all(view.hand_counts) or not view.stock_count or view.rules.refill == "draw":
        return deals
    random, unseen = Random(0), mask_of(view.unseen)
    refilled = []
    for deal in deals:
        stock = bits_of(unseen & ~sum(deal))
        random.shuffle(stock)
        fresh = (sum(stock[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]) for seat in range(view.players))
        refilled.append(tuple(hand or dealt for hand, dealt in zip(deal, fresh, strict=True)))
    return refilled


def stand_in(view: View) -> State:
    """A state that the referee can move in, with the unseen cards laid out in order in the hidden places."""
    unseen = bits_of(mask_of(view.unseen))
    hands = [
        mask_of(view.hand) if seat == view.seat else sum(unseen.pop() for _ in range(count))
        for seat, count in enumerate(view.hand_counts)
    ]
    return State(
        rules=view.rules,
        partnerships=view.partnerships,
        dealer=view.dealer,
        turn=view.turn,
        hands=tuple(hands),
        table=mask_of(view.table),
        builds=view.builds,
        stock=tuple(unseen[: view.stock_count]),
        captured=tuple(map(mask_of, view.captured)),
        sweeps=view.sweeps,
        last_capturer=view.last_capturer,
    )
