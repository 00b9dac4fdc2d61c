"""What a sentence is checked against: the true cards, and the public referee."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, combinations, islice
from typing import NamedTuple

from cassino import IllegalMove, Move, Position
from cassino.core.cards.pack import PACK, mask_of
from cassino.core.game.hand import Hand
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.referee.state import settled
from cassino.i18n.phrases import text_of

MEANINGS = {}
MOST_LISTED = 5000
CONTESTS = {"most_cards": "cards", "most_spades": "spades"}
_RANKS = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings".split()  # noqa: SIM905
_SUITS = dict(zip("♠♥♦♣", "SHDC", strict=True))


def means(*keys):
    """Declares what sentences mean. The function gets a scene and a sentence's values.

    It answers whether the sentence is true, or gives a `Forecast`, or yields several of either.
    """

    def declare(function):
        MEANINGS.update({f"coach.{key}": function for key in keys})
        return function

    return declare


class Forecast(NamedTuple):
    """A figure that can only be right on average, and what came of it this time."""

    stated: float
    actual: float
    is_chance: bool = True


def forecast(chance, happened):
    """A chance in the coach's words. One that is stated as known must simply be right."""
    if chance.key == "coach.chance.known":
        return chance.values["percent"] == 100 * bool(happened)
    ends = {"coach.chance.low": 1, "coach.chance.high": 99}
    return Forecast((ends.get(chance.key) or chance.values["percent"]) / 100, float(bool(happened)))


def named(words, among=()):
    """The cards and build values that some English names. A rank, such as "fours", means those `among`."""
    text = text_of(words, "en")
    cards = {rank.replace("10", "T") + _SUITS[suit] for rank, suit in re.findall(r"(10|\w)([♠♥♦♣])", text)}
    ranks = {card for card in among if re.search(rf"\b{_RANKS[PACK.index(card) // 4]}\b", text)}
    return cards | ranks | set(map(int, re.findall(r"build of (\d+)", text)))


def one(words):
    [item] = named(words)
    return item


def used(move):
    return {*move.loose, *move.builds}


def moves_of(position):
    return [*islice(position.legal_moves(), MOST_LISTED)]


@lru_cache(maxsize=1024)
def captures(position):
    return [move for move in moves_of(position) if move.verb == "capture"]


def takes(position, cards, items):
    """Whether the cards may take exactly these loose cards and builds."""
    words = (f"[{item}]" if isinstance(item, int) else item for item in items)
    try:
        position.check(f"{' '.join(cards)} takes {' '.join(words)}")
    except IllegalMove:
        return False
    return True


def can_take(position, cards, items):
    """Whether one capture holds them all. Where there are too many to list, one is grown group by group."""
    listed = moves_of(position)
    if any(each.verb == "capture" and {*each.cards} == cards and items <= used(each) for each in listed):
        return True

    def grows(taken):
        if items <= taken:
            return True
        core = taken | {min(items - taken, key=str)}
        spare = [each for each in position.table if each not in core]
        helpers = chain.from_iterable(combinations(spare, size) for size in range(4))
        return any(takes(position, cards, core | {*more}) and grows(core | {*more}) for more in helpers)

    return len(listed) == MOST_LISTED and grows(set())


def to_play(position, seat, hand=None):
    """The same cards with another seat to play. Given a `hand`, it holds that, and nobody holds more."""
    state = position._state._replace(turn=seat, counted_out=False)
    if hand is not None:
        hands = tuple(mask_of(hand) * (each == seat) for each in range(position.players))
        state = state._replace(hands=hands, stock=(), captured=(0,) * position.players)
    return Position(settled(state))


def can_touch(position, seat, item):
    """Whether the seat's true cards could take the item or build on it, as the table stands."""
    return bool(position.hands[seat]) and any(
        item in used(move) for move in moves_of(to_play(position, seat))
    )


def side_of(position, seat):
    return seat % len(position.sides)


def pile_of(position, side):
    return {card for seat in position.sides[side] for card in position.captured[seat]}


def build_of(position, value):
    [build] = (build for build in position.builds if build.value == value)
    return build


def rivals_before(position, owner, leaves_it=False):
    """The other sides' seats that play before the owner does, or before its turn after this one."""
    order = [(position.turn + step) % position.players for step in range(leaves_it, position.players + 1)]
    return [seat for seat in order[: order.index(owner)] if side_of(position, seat - owner)]


@lru_cache(maxsize=1024)
def _scored_alone(card, rules):
    data = {"hands": [["KC" if card != "KC" else "KD"], []], "table": [], "captured": [[card], []]}
    return dict(Position.from_json(data, rules).scores()[0].items)


@dataclass(frozen=True)
class Scene:
    """A seat at a moment of a hand and, where a sentence is about one, its move."""

    board: Scoreboard  # as the hand began
    hand: Hand
    seat: int
    move: Move | None = None
    against: Move | None = None  # the move that it is compared with

    def with_move(self, move, against=None):
        return replace(self, move=move, against=against)

    @property
    def before(self):
        return self.hand.position

    @property
    def rules(self):
        return self.before.rules

    @property
    def side(self):
        return side_of(self.before, self.seat)

    @property
    def held(self):
        return set(self.before.hands[self.seat])

    @cached_property
    def view(self):
        return self.board.view(self.hand, self.seat)

    @cached_property
    def unseen(self):
        before = self.before
        built = [build.cards for build in before.builds]
        return set(PACK).difference(self.held, before.table, before.covered, *before.captured, *built)

    @cached_property
    def after(self):
        return self.before.play(self.move)

    @cached_property
    def replies(self):
        """The next player's legal moves. It must be an opponent."""
        assert side_of(self.after, self.after.turn) != self.side
        assert not self.after.is_over
        return moves_of(self.after)

    @cached_property
    def gathered(self):
        inside = [build_of(self.before, value).cards for value in self.move.builds]
        return set().union(self.move.cards, self.move.loose, *inside)

    def short_by(self, side):
        """How far a side is from the target, where that limits it to one award."""
        target = self.board.terms.target
        short = target - self.board.totals[side] if target and self.rules.ending == "dominican" else 0
        return short if short in (1, 2, 3) else 0

    def scores(self, card, side):
        """Whether a card is worth points to a side by itself."""
        items = _scored_alone(card, self.rules)
        if short := self.short_by(side):
            return short == 2 and "big_cassino" in items
        return bool(items.keys() - CONTESTS.keys())

    def winners(self, end):
        return self.board.after(end.count()).winners
