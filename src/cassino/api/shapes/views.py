"""A hand in play, which is written only from a seat's view or from what is public."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from typing_extensions import TypedDict

from cassino.api.limits import LISTED_MOVES
from cassino.api.shapes.cards import BuildJson, Cards, Sides, builds_json
from cassino.api.shapes.plays import PlayJson, plays_json
from cassino.api.shapes.scores import Counts, counts_json
from cassino.core.cards.pack import mask_of
from cassino.core.hand.position import Position
from cassino.core.hand.view import View
from cassino.core.rules.awards import side_tallies

CROWDED = 14  # Loose cards, past which listing moves can take more than a millisecond or two.


class VisibleCards(TypedDict):
    """What one seat sees of the cards. `counts` are what each side has captured."""

    dealer: int
    hand: Cards
    table: Cards
    covered: Cards
    builds: Sequence[BuildJson]
    hand_counts: Sequence[int]
    stock_count: int
    last_capturer: int | None
    last_deal: bool
    counts: Sequence[Counts]


class SeatView(VisibleCards):
    seat: int
    turn: int | None
    sides: Sides
    side: int


class ViewJson(SeatView):
    """A seat's view of a hand that is at no stored table."""

    moves: Sequence[str]
    totals: Sequence[int]
    history: Sequence[PlayJson]


def is_crowded(view: View) -> bool:
    return len(view.table) > CROWDED and view.turn == view.seat


def listed_moves(view: View) -> list[str]:
    return [str(move) for move in islice(view.legal_moves(), LISTED_MOVES)]


def cards_json(view: View) -> VisibleCards:
    return {
        "dealer": view.dealer,
        "hand": view.hand,
        "table": view.table,
        "covered": view.covered,
        "builds": builds_json(view.builds),
        "hand_counts": view.hand_counts,
        "stock_count": view.stock_count,
        "last_capturer": view.last_capturer,
        "last_deal": view.rules.refill == "deal" and not view.stock_count,
        "counts": _counts(view.sides, view.captured, view.sweeps, view.last_capturer),
    }


def public_cards_json(position: Position) -> VisibleCards:
    """What someone standing by the table sees. Of hands and stock it reads only how many cards they hold."""
    stock_count = len(position.stock)
    return {
        "dealer": position.dealer,
        "hand": (),
        "table": position.table,
        "covered": position.covered,
        "builds": builds_json(position.builds),
        "hand_counts": [len(hand) for hand in position.hands],
        "stock_count": stock_count,
        "last_capturer": position.last_capturer,
        "last_deal": position.rules.refill == "deal" and not stock_count,
        "counts": _counts(position.sides, position.captured, position.sweeps, position.last_capturer),
    }


@lru_cache(4096)  # Only a capture changes them.
def _counts(
    sides: Sides, captured: Sequence[Cards], sweeps: Sequence[int], last: int | None
) -> Sequence[Counts]:
    return [counts_json(tally) for tally in side_tallies(sides, list(map(mask_of, captured)), sweeps, last)]


def seat_view_json(view: View) -> SeatView:
    turn = view.turn if any(view.hand_counts) else None
    return {**cards_json(view), "seat": view.seat, "turn": turn, "sides": view.sides, "side": view.side}


def view_json(view: View, names: Sequence[str], lang: str) -> ViewJson:
    return {
        **seat_view_json(view),
        "moves": listed_moves(view),
        "totals": view.totals,
        "history": plays_json(view.history, names, lang),
    }
