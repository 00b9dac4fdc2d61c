"""Finished hands as the API writes them."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from cassino.api.shapes.cards import Cards, PositionJson, position_json
from cassino.api.shapes.plays import PlayJson, plays_json
from cassino.api.shapes.scores import ScoreJson, VerdictJson, score_json, verdict_json
from cassino.core.cards.pack import PACK, cards_of, mask_of
from cassino.core.game.notes import notes_for_hand, notes_on_count
from cassino.tables.names import side_names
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
    """A finished hand. `scores`, `totals` and `captured` are by side, and `winners` won this hand.

    `pots` are carried to the next hand, by award. `notes` explain the count.
    """

    index: int
    dealer: int
    scores: Sequence[ScoreJson]
    winners: Sequence[int]
    totals: Sequence[int]
    pots: Mapping[str, int]
    verdict: VerdictJson | None
    counted_out: bool
    notes: Sequence[str]
    leftovers: Leftovers
    captured: Sequence[Cards]
    shuffle: ShuffleJson | None


class ReplayedHand(Result):
    """With the position before each play, and after the last."""

    opening_notes: Sequence[str]
    history: Sequence[PlayJson]
    positions: Sequence[PositionJson]


def result_json(finished: FinishedHand, names: Sequence[str], lang: str) -> Result:
    end = finished.hand.position
    count = end.count()
    notes = notes_on_count(finished.before, count, side_names(end.sides, names, lang))
    piles = [sum(mask_of(end.captured[seat]) for seat in side) for side in end.sides]
    return {
        "index": finished.index,
        "dealer": end.dealer,
        "scores": [score_json(score) for score in count.scores],
        "winners": count.winners,
        "totals": finished.after.totals,
        "pots": dict(count.pots),
        "verdict": verdict_json(finished.after.winning_verdict),
        "counted_out": end.counted_out,
        "notes": [note.text(lang) for note in notes],
        "leftovers": _leftovers(finished),
        "captured": [cards_of(pile) for pile in piles],
        "shuffle": _shuffle(finished),
    }


def replay_json(finished: FinishedHand, names: Sequence[str], lang: str) -> ReplayedHand:
    hand = finished.hand
    notes = notes_for_hand(finished.before, side_names(hand.start.sides, names, lang))
    return {
        **result_json(finished, names, lang),
        "opening_notes": [note.text(lang) for note in notes],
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
    if end.counted_out:
        return {"cards": (), "seat": None}
    left = set(finished.hand.start.covered)
    for last in finished.hand.history[-1:]:
        left.update(last.table_before, last.move.cards, *(build.cards for build in last.builds_before))
        if last.move.verb == "capture":
            left.difference_update(last.cards, last.move.cards)
    awarded = left and not (end.table or end.builds or end.covered)
    return {"cards": [card for card in PACK if card in left], "seat": end.last_capturer if awarded else None}
