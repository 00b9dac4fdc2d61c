"""A whole position from the few cards that someone has typed, so that it can be analysed and played on."""

from random import Random
from typing import NamedTuple

from cassino.core.cards.pack import BIT, PACK, cards_of, mask_of
from cassino.core.errors import InvalidPosition
from cassino.core.hand.position import Position
from cassino.core.rules.dealing import HAND_SIZE
from cassino.core.rules.values import values_for
from cassino.i18n.phrases import Phrase


class Assumed(NamedTuple):
    position: Position
    sentence: Phrase


def with_the_rest(layout: Position, random: Random) -> Assumed:
    """Every card not named is unseen: the other hands are as large as seat 0's, and the rest is the stock.

    Seat 0's view is the same whatever `random` deals. Whoever must hold a card for a build is given one.
    """
    size = len(layout.hands[0])
    if not 1 <= size <= HAND_SIZE:
        raise InvalidPosition("bad_layout.hand", most=HAND_SIZE)
    named = mask_of([*layout.hands[0], *layout.table, *(card for b in layout.builds for card in b.cards)])
    unseen = [card for card in PACK if not BIT[card] & named]
    random.shuffle(unseen)
    hands = [list(layout.hands[0]), *([] for _ in layout.hands[1:])]
    backers = values_for(layout.rules).backers
    for build in layout.builds:
        owner, fitting = hands[build.owner], cards_of(backers[build.value])
        if build.owner and not set(owner) & set(fitting):
            card = next((card for card in unseen if card in fitting), None)
            if card is None or len(owner) == size:
                raise InvalidPosition("bad_layout.backing", value=build.value)
            unseen.remove(card)
            owner.append(card)
    for hand in hands:
        while len(hand) < size and unseen:
            hand.append(unseen.pop())
    random.shuffle(unseen)
    position = Position.from_json(layout.to_json() | {"hands": hands, "stock": unseen}, layout.rules)
    company = "partners" if position.partnerships else "two"
    return Assumed(position, Phrase(f"coach.assumed.{company}", count=size, stock=len(unseen)))
