"""A hand as the people at its table have seen it, for a device that is not told the rest."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from cassino.core.cards.move import Move
from cassino.core.cards.pack import ALL_CARDS, bits_of, cards_of, mask_of
from cassino.core.game.hand import Hand
from cassino.core.hand.history import Play
from cassino.core.hand.position import Position
from cassino.core.referee.selection import refusal_of
from cassino.core.referee.state import State, after
from cassino.core.rules.switches import Rules

_FACE_UP = ("table", "covered", "dealer", "turn", "partnerships", "score")


def seen_json(hand: Hand) -> dict[str, Any]:
    """What a watcher knows. Of hands and stock it reads only how many cards they held."""
    start = hand.start.to_json()
    return {
        "opening": {field: start[field] for field in _FACE_UP if field in start},
        "hand_counts": [len(cards) for cards in hand.start.hands],
        "stock_count": len(hand.start.stock),
        "moves": [str(play.move) for play in hand.history],
        "refused": [index for index, play in enumerate(hand.history) if play.refused],
    }


class _Unfinished(Position):
    """After a move that the dealer has yet to follow with new cards, or with the count."""

    @property
    def is_over(self) -> bool:
        return False


class SeenHand(Hand):
    """Gives the seats in `held` their true views. Unseen cards stand in for the rest, in no telling order.

    A move played on it is one on its way to the dealer, after which the hand `is_ahead`.
    """

    is_ahead = False

    def __init__(self, seen: Mapping[str, Any], rules: Rules, held: Mapping[int, Sequence[str]]) -> None:
        opening = seen["opening"]
        unseen = iter(cards_of(ALL_CARDS ^ mask_of([*opening["table"], *opening.get("covered", ())])))
        hands = [list(islice(unseen, count)) for count in seen["hand_counts"]]
        stock = list(islice(unseen, seen["stock_count"]))
        super().__init__(Position.from_json({**opening, "hands": hands, "stock": stock}, rules))
        for index, text in enumerate(seen["moves"]):
            self._witness(Move.parse(text), refused=index in seen["refused"])
        known = {seat: mask_of(cards) for seat, cards in held.items()}
        self.position = Position(_holding(self.position._state, known))

    def play(self, move: Move | str) -> Play:
        before = self.position._state
        view = self.position.view(before.turn, self.history)
        move = view.check(move)
        self.is_ahead = True
        if refusal_of(view.situation(), move):  # Only the dealer knows whether partner can back it.
            return Play(before.turn, move, before.table, before.builds)
        play = self._note(before, move, after(before, move), dealing=False)
        hands = tuple(cards & ~move.played for cards in before.hands)
        self.position = _Unfinished(self.position._state._replace(hands=hands, stock=before.stock))
        return play

    def undo(self, seat: int) -> None:
        self.is_ahead = True

    def _witness(self, move: Move, *, refused: bool) -> None:
        """The referee cannot judge it without the cards. It does once the hand is over and they are shown."""
        before = self.position._state
        if refused:
            self._append(Play(before.turn, move, before.table, before.builds, refused=True), before)
            return
        if not {*move.loose} <= {*self.position.table} or self.position.is_over:
            raise ValueError(f"{move} cannot have been played")
        before = _holding(before, {before.turn: move.played})
        self._note(before, move, after(before, move), dealing=True)

    def _note(self, before: State, move: Move, now: State, *, dealing: bool) -> Play:
        drew = len(before.stock) - len(now.stock) if dealing else 0
        dealt = drew > 0 and before.rules.refill == "deal"
        sweep = now.sweeps != before.sweeps
        play = Play(before.turn, move, before.table, before.builds, 0 if dealt else drew, sweep, dealt)
        self._append(play, before)
        self.position = Position(now)
        return play


def _holding(state: State, known: Mapping[int, int]) -> State:
    """With these cards in these seats' hands, and the other unseen ones in the places that are left."""
    shown = state.table | state.covered | sum(state.captured) | sum(build.mask for build in state.builds)
    for seat, cards in known.items():
        if cards & shown or cards.bit_count() > state.hands[seat].bit_count():
            raise ValueError(f"seat {seat} cannot hold {cards_of(cards)}")
        shown |= cards
    unseen = iter(bits_of(ALL_CARDS & ~shown))
    hands = tuple(
        known.get(seat, 0) | sum(islice(unseen, cards.bit_count() - known.get(seat, 0).bit_count()))
        for seat, cards in enumerate(state.hands)
    )
    return state._replace(hands=hands, stock=tuple(islice(unseen, len(state.stock))))
