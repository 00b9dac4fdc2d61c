"""Scores and finished hands as the API writes them."""

from collections.abc import Sequence
from typing import Any

from cassino.api.shapes.plays import play_json
from cassino.core.cards.pack import PACK, cards_of, mask_of
from cassino.core.rules.scoring import Score
from cassino.tables.table import FinishedHand


def score_json(score: Score) -> dict[str, Any]:
    data = score.to_json()
    data["counts"] = data.pop("tally")
    return data


def result_json(finished: FinishedHand) -> dict[str, Any]:
    hand, end = finished.hand, finished.hand.position
    shuffle = hand.shuffle and {
        **hand.shuffle._asdict(),
        "commitment": hand.shuffle.commitment,
        "contributors": finished.contributors,
        "seed": hand.shuffle.seed,
    }
    piles = [sum(mask_of(end.captured[seat]) for seat in side) for side in end.sides]
    return {
        "index": finished.index,
        "dealer": end.dealer,
        "scores": [score_json(score) for score in end.scores()],
        "winners": end.count().winners,
        "totals": finished.totals,
        "leftovers": _leftovers(finished),
        "captured": [cards_of(pile) for pile in piles],
        "shuffle": shuffle,
    }


def replay_json(finished: FinishedHand, names: Sequence[str], lang: str) -> dict[str, Any]:
    hand = finished.hand
    return result_json(finished) | {
        "history": [play_json(play, names[play.seat], lang) for play in hand.history],
        "positions": [position.to_json() for position in (*hand.positions, hand.position)],
    }


def _leftovers(finished: FinishedHand) -> dict[str, Any]:
    end = finished.hand.position
    left: set[str] = set()
    for last in finished.hand.history[-1:]:
        left.update(last.table_before, last.move.cards, *(build.cards for build in last.builds_before))
        if last.move.verb == "capture":
            left.difference_update(last.cards, last.move.cards)
    awarded = left and not end.table and not end.builds
    return {"cards": [card for card in PACK if card in left], "seat": end.last_capturer if awarded else None}
