"""A position that can arise, from the few cards that someone has typed, to be analysed and played on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from cassino.coach.points import stand_in
from cassino.coach.wording import in_sequence
from cassino.core.cards.move import Move
from cassino.core.cards.pack import BIT, PACK, cards_of, mask_of
from cassino.core.errors import InvalidPosition
from cassino.core.game.game import Game
from cassino.core.hand.position import Position
from cassino.core.referee.state import State, after
from cassino.core.rules.dealing import HAND_SIZE
from cassino.core.rules.values import values_for
from cassino.i18n.phrases import Phrase


class Known(NamedTuple):
    """What the person says beyond the cards in sight. What is left unsaid is assumed."""

    players: int | None = None
    stock: int | None = None
    won: Sequence[str] = ()  # by the person's side
    lost: Sequence[str] = ()  # to the opponents
    captured_last: bool = False


class Assumed(NamedTuple):
    position: Position
    sentence: Phrase


class _Turn(NamedTuple):
    """A turn of any hand, with the mover as seat 0."""

    plays: int  # made so far
    hand_counts: list[int]
    stock: int
    dealer: int


def with_the_rest(layout: Position, random: Random, known: Known = Known()) -> Assumed:  # noqa: B008
    """The earliest turn of a hand that fits. Captured cards that are not named are out of play, and unseen.

    Seat 0's view is the same whatever `random` deals. Whoever must hold a card for a build is given one.
    """
    if not 1 <= len(layout.hands[0]) <= HAND_SIZE:
        raise InvalidPosition("bad_layout.hand", most=HAND_SIZE)
    players = layout.players if known.players is None else known.players
    turns = [*_turns_of_a_hand(layout, players)]
    if any(build.owner >= players for build in layout.builds):
        raise InvalidPosition("bad_layout.owner", players=players)
    empty: list[Sequence[str]] = [()] * players
    data = {"table": layout.table, "builds": [build.to_json() for build in layout.builds]}
    data |= {"hands": [layout.hands[0], *empty[1:]], "captured": [known.won, known.lost, *empty[2:]]}
    named = Position.from_json(data, layout.rules)
    unseen = [*named.view(0).unseen]
    turn, unnamed = _earliest_fitting(turns, named, known.stock)
    random.shuffle(unseen)
    hands = _dealt(named, turn.hand_counts, unseen)
    has_captures = bool(unnamed or known.won or known.lost)
    is_ours = known.captured_last or (bool(known.won) and not unnamed and not known.lost)
    last = (0 if is_ours else 1) if has_captures else None
    filled = {"hands": hands, "stock": random.sample(unseen, turn.stock), "dealer": turn.dealer}
    position = Position.from_json(data | filled | {"last_capturer": last}, layout.rules)
    return Assumed(position, in_sequence(*_said(position, unnamed)))


def _turns_of_a_hand(layout: Position, players: int) -> Iterator[_Turn]:
    """Found by letting the referee deal and draw."""
    game = Game(replace(layout.rules, opening="as_dealt"), players, seed=0, hands=1)
    state: State = stand_in(game.view(0))
    for plays in range(len(PACK)):
        seat, counts = state.turn, [hand.bit_count() for hand in state.hands]
        if not counts[seat]:
            return
        yield _Turn(plays, counts[seat:] + counts[:seat], len(state.stock), (state.dealer - seat) % players)
        state = after(state, Move("trail", state.hands[seat] & -state.hands[seat]))


def _earliest_fitting(turns: Sequence[_Turn], named: Position, stock: int | None) -> tuple[_Turn, int]:
    """And how many captured cards it leaves unnamed."""
    unseen, piled = len(named.view(0).unseen), sum(map(len, named.captured))
    owned = Counter(build.owner for build in named.builds)
    fitting = []
    for turn in (each for each in turns if each.hand_counts[0] == len(named.hands[0])):
        unnamed = unseen - sum(turn.hand_counts[1:]) - turn.stock
        have_played = all(turn.plays >= count * named.players - owner for owner, count in owned.items())
        captured = unnamed + piled
        if unnamed >= 0 and have_played and captured != 1 and (turn.plays or not captured):
            fitting.append((turn, unnamed))
    if not fitting:
        raise InvalidPosition("bad_layout.too_many")
    for turn, unnamed in fitting:
        if stock in (None, turn.stock):
            return turn, unnamed
    stocks = sorted({turn.stock for turn, _ in fitting})
    if len(stocks) > 2 and stocks[-1] - stocks[0] < len(stocks):
        raise InvalidPosition("bad_layout.stock_range", fewest=stocks[0], most=stocks[-1])
    raise InvalidPosition("bad_layout.stock", counts=", ".join(map(str, stocks)))


def _dealt(named: Position, counts: Sequence[int], unseen: list[str]) -> list[list[str]]:
    """Every hand, taken out of `unseen`."""
    hands = [[*hand] for hand in named.hands]
    backers = values_for(named.rules).backers
    for build in named.builds:
        owner, fitting = hands[build.owner], backers[build.value]
        if build.owner and not mask_of(owner) & fitting:
            card = next((card for card in unseen if BIT[card] & fitting), None)
            if card is None or len(owner) == counts[build.owner]:
                raise InvalidPosition("bad_layout.backing", value=build.value)
            unseen.remove(card)
            owner.append(card)
    for hand, count in zip(hands, counts, strict=True):
        hand += [unseen.pop() for _ in range(count - len(hand))]
    return [[*cards_of(mask_of(hand))] for hand in hands]


def _said(position: Position, unnamed: int) -> Iterator[Phrase]:
    yield Phrase(
        "coach.assumed.partners" if position.partnerships else "coach.assumed.players", count=position.players
    )
    stock = len(position.stock)
    yield Phrase("coach.assumed.stock" if stock else "coach.assumed.no_stock", count=stock)
    yield Phrase("coach.assumed.held", count=sum(map(len, position.hands[1:])))
    if unnamed:
        yield Phrase("coach.assumed.unnamed", count=unnamed)
    last = {None: "no_captures", 0: "own_last", 1: "their_last"}[position.last_capturer]
    yield Phrase(f"coach.assumed.{last}")
