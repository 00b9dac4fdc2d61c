"""Finished hands as the API writes them."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from cassino.api.shapes.cards import Cards, PositionJson, position_json
from cassino.api.shapes.plays import PlayJson, plays_json
from cassino.api.shapes.scores import ScoreJson, score_json
from cassino.core.cards.pack import PACK, cards_of, mask_of
from cassino.tables.table import FinishedHand


class ShuffleJson(TypedDict):
    """`contributors` are the seats that sent each `randomness`."""

    commitment: str
    secret: str
    randomness: Sequence[str]
    contributors: Sequence[int]
    seed: str


class Leftovers(TypedDict):
    """What the last play left on the table, and who got it."""

    cards: Cards
    seat: int | None


class Result(TypedDict):
    """A finished hand. `scores`, `totals` and `captured` are by side, and `winners` won this hand."""

    index: int
    dealer: int
    scores: Sequence[ScoreJson]
    winners: Sequence[int]
    totals: Sequence[int]
    leftovers: Leftovers
    captured: Sequence[Cards]
    shuffle: ShuffleJson | None


class ReplayedHand(Result):
    """With the position before each play, and after the last."""

    history: Sequence[PlayJson]
    positions: Sequence[PositionJson]


def result_json(finished: FinishedHand) -> Result:
    end = finished.hand.position
    piles = [sum(mask_of(end.captured[seat]) for seat in side) for side in end.sides]
    return {
        "index": finished.index,
        "dealer": end.dealer,
        "scores": [score_json(score) for score in end.scores()],
        "winners": end.count().winners,
        "totals": finished.totals,
        "leftovers": _leftovers(finished),
        "captured": [cards_of(pile) for pile in piles],
        "shuffle": _shuffle(finished),
    }


def replay_json(finished: FinishedHand, names: Sequence[str], lang: str) -> ReplayedHand:
    hand = finished.hand
    return {
        **result_json(finished),
        "history": plays_json(hand.history, names, lang),
        "positions": [position_json(position) for position in (*hand.positions, hand.position)],
    }


def _shuffle(finished: FinishedHand) -> ShuffleJson | None:
    shuffle = finished.hand.shuffle
    if shuffle is None:
        return None
    return {
        "commitment": shuffle.commitment,
        "secret": shuffle.secret,
        "randomness": shuffle.randomness,
        "contributors": finished.contributors,
        "seed": shuffle.seed,
    }


def _leftovers(finished: FinishedHand) -> Leftovers:
    end = finished.hand.position
    left: set[str] = set()
    for last in finished.hand.history[-1:]:
        left.update(last.table_before, last.move.cards, *(build.cards for build in last.builds_before))
        if last.move.verb == "capture":
            left.difference_update(last.cards, last.move.cards)
    awarded = left and not end.table and not end.builds
    return {"cards": [card for card in PACK if card in left], "seat": end.last_capturer if awarded else None}
