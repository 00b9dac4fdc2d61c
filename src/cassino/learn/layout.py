"""A real table as someone describes it: one hand, the loose cards and the builds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from cassino.core.cards.move import Build, in_words
from cassino.core.cards.notation import WrittenBuild, listed_cards, listed_table
from cassino.core.cards.pack import BIT, HIGHEST_VALUE, RANKS, cards_of, mask_of, pretty
from cassino.core.cards.sentence import interpretations
from cassino.core.errors import AmbiguousMove, InvalidPosition, UnreadableMove
from cassino.core.hand.position import Position
from cassino.core.referee.groups import count_groups, total_of
from cassino.core.referee.suits import powers
from cassino.core.rules.seating import MOST_PLAYERS, PARTNERSHIP_PLAYERS, sides_of
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import ACE_GAIN, Values, values_for
from cassino.i18n.phrases import Phrase

_PLAINEST_FIRST = "HCDS"


class Layout(NamedTuple):
    position: Position
    unsuited: int  # the cards that were given by rank alone, and whose suits are made up


def read_layout(rules: Rules, hand: str, table: str, move: str = "") -> Layout:
    """Seat 0's turn, with the other hands unknown.

    A rank alone gets the suit that `move` gives it, or else the plainest that is free.
    """
    held, (loose, builds) = listed_cards(hand), listed_table(table)
    values = values_for(rules)
    written = [*held, *loose, *(card for build in builds for card in build.cards)]
    suits = _Suits(rules, mask_of(card for card in written if card in BIT), move)
    hands = [suits.given_to(held, "hand"), *[[]] * (_players_for(builds) - 1)]
    data: dict[str, Any] = {"hands": hands, "table": suits.given_to(loose, "table"), "builds": []}
    for build in builds:
        cards = suits.given_to(build.cards, "table")
        value = _value(build, mask_of(cards), values) if build.value is None else build.value
        data["builds"].append({"value": value, "cards": cards, "owner": build.owner})
    return Layout(Position.from_json(data, rules), suits.made_up)


def _players_for(builds: Sequence[WrittenBuild]) -> int:
    """Two, else partners if that gives every owner a seat, else as many as do."""
    last = max((build.owner for build in builds), default=0)
    return next(
        (players for players in (2, PARTNERSHIP_PLAYERS) if last < players), min(last + 1, MOST_PLAYERS)
    )


def with_proven_backing(position: Position) -> Position:
    """If the partner's hand is not given: with the card that a build of the side proves to be in it."""
    return with_partner_holding(
        position, [build.value for build in _unbacked(position, sides_of(PARTNERSHIP_PLAYERS, True)[0])]
    )


def may_count_on_partner(position: Position) -> bool:
    """On one whose hand is not given. Two seats are also how a table is given when nothing shows more."""
    others_known = position.turn or any(position.hands[1:])
    has_partner = position.partnerships or position.players == 2
    return position.rules.backing == "partner" and has_partner and not others_known


def with_partner_holding(position: Position, values: Sequence[int]) -> Position:
    """The layout with a partner who holds a card to take each value, where one is still unseen."""
    backers, unseen = values_for(position.rules).backers, mask_of(position.view(0).unseen)
    held = {
        card for value in values if value <= HIGHEST_VALUE for card in cards_of(backers[value] & unseen)[:1]
    }
    if not held or not may_count_on_partner(position):
        return position
    builds = [build.to_json() for build in position.builds]
    data = {"hands": [position.hands[0], [], sorted(held), []], "table": position.table, "builds": builds}
    return Position.from_json(data, position.rules)


def warnings_about(position: Position) -> Iterator[Phrase]:
    """What makes a layout one that play could not have led to."""
    rules = position.rules
    for build in unbuildable(position):
        yield Phrase(f"ruling.warning.builds_{rules.builds}", value=build.value)
    if position.hands[position.turn] and rules.backing == "own":
        for build in _unbacked(position, (position.turn,)):
            yield Phrase("ruling.warning.unbacked", value=build.value)


def unbuildable(position: Position) -> list[Build]:
    """The builds of a kind that the rules do not have."""
    kinds = position.rules.builds
    return [build for build in position.builds if kinds == "off" or (kinds == "single" and build.multiple)]


def _unbacked(position: Position, owners: Sequence[int]) -> list[Build]:
    backers, hand = values_for(position.rules).backers, mask_of(position.hands[position.turn])
    return [build for build in position.builds if build.owner in owners and not hand & backers[build.value]]


class _Suits:
    """Hands out suits to ranks that were given none."""

    def __init__(self, rules: Rules, used: int, move: str) -> None:
        self._rules, self._used = rules, used
        self._named: list[tuple[str, str]] = []
        self.made_up = 0
        with suppress(UnreadableMove):
            self._named = [(each.card, each.place) for each in interpretations(move)[0].mentions if each.suit]

    def given_to(self, cards: Sequence[str], place: str) -> list[str]:
        return [card if card in BIT else self._card(card, place) for card in cards]

    def _card(self, rank: str, place: str) -> str:
        free = [rank + suit for suit in _PLAINEST_FIRST if not BIT[rank + suit] & self._used]
        if not free:
            raise InvalidPosition("repeated_card.rank", rank=rank.replace("T", "10"))
        elsewhere = "table" if place == "hand" else "hand"
        named = [card for card, where in self._named if card in free and where != elsewhere]
        if not named:
            free.sort(key=lambda card: any(card == each for each, _ in self._named))
            self.made_up |= BIT[free[0]]
            if place == "hand":
                self._require_alike(free)
        card = (named or free)[0]
        self._used |= BIT[card]
        return card

    def _require_alike(self, cards: Sequence[str]) -> None:
        """In the hand, a suit can change what a card may do."""
        for card in cards[1:]:
            if powers(self._rules, BIT[card]) != powers(self._rules, BIT[cards[0]]):
                raise AmbiguousMove("ambiguous_move.hand_suit", first=pretty(cards[0]), second=pretty(card))


def _value(build: WrittenBuild, cards: int, values: Values) -> int:
    """Brackets with no value hold one group, and each pair of inner brackets one group of several."""
    sums = [sum(RANKS.index(card[0]) + 1 for card in group) for group in build.groups]
    if sums:
        low = max(sums) - ACE_GAIN  # what a group adds up to if its ace must count high
        if len({total + ACE_GAIN * (total == low <= HIGHEST_VALUE - ACE_GAIN) for total in sums}) > 1:
            raise InvalidPosition("bad_build.groups", cards=in_words(cards), sums=tuple(sums))
        return max(sums)
    fitting = [
        value
        for value in range(HIGHEST_VALUE, 0, -1)
        if values.backers[value] and count_groups(cards, value, values.high_ace)
    ]
    if not fitting:
        raise InvalidPosition("bad_build.value", value=total_of(cards))
    if len(fitting) > 1 and total_of(cards) not in fitting:
        raise AmbiguousMove("ambiguous_move.build_value", cards=in_words(cards), values=tuple(fitting))
    return total_of(cards) if total_of(cards) in fitting else fitting[0]
