"""Cards, plays and scores as the API writes them. A hand in play is written only from a seat's view."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, TypeVar

from pydantic_core import to_json

from cassino.core.cards.notation import parse_card
from cassino.core.cards.pack import PACK, cards_of, mask_of
from cassino.core.hand.history import Play
from cassino.core.hand.view import View
from cassino.core.rules.scoring import Score
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import table_value
from cassino.server.bodies import Selection
from cassino.server.limits import LISTED_MOVES
from cassino.server.table import FinishedHand

T = TypeVar("T")
_CROWDED = 14  # Loose cards, past which listing moves can take more than a millisecond or two.


async def off_loop_if_crowded(view: View, work: Callable[[], T]) -> T:
    return await asyncio.to_thread(work) if len(view.table) > _CROWDED and view.turn == view.seat else work()


def rules_json(rules: Rules) -> dict[str, Any]:
    return {"preset": rules.name, "switches": rules.switches(), "changes": rules.changes()}


def score_json(score: Score) -> dict[str, Any]:
    data = score.to_json()
    data["counts"] = data.pop("tally")
    return data


def play_json(play: Play, name: str, lang: str) -> dict[str, Any]:
    move = play.move
    return play.to_json() | {
        "text": play.describe(name).text(lang),
        "verb": move.verb,
        "played": move.cards,
        "loose": move.loose,
        "builds": move.builds,
        "value": move.value,
        "cards": play.cards,
    }


def view_json(view: View, names: Sequence[str], lang: str) -> dict[str, Any]:
    return cards_json(view) | {
        "seat": view.seat,
        "turn": view.turn if any(view.hand_counts) else None,
        "sides": view.sides,
        "side": view.side,
        "totals": view.totals,
        "history": [play_json(play, names[play.seat], lang) for play in view.history],
    }


def cards_json(view: View) -> dict[str, Any]:
    return {
        "dealer": view.dealer,
        "hand": view.hand,
        "table": view.table,
        "builds": [build.to_json() for build in view.builds],
        "moves": [str(move) for move in islice(view.legal_moves(), LISTED_MOVES)],
        "hand_counts": view.hand_counts,
        "stock_count": view.stock_count,
        "last_capturer": view.last_capturer,
        "last_deal": view.rules.refill == "deal" and not view.stock_count,
        "counts": [tally._asdict() for tally in view.tallies],
    }


def selection_json(view: View, selection: Selection, lang: str) -> dict[str, Any]:
    cards, loose = ({parse_card(card) for card in chosen} for chosen in (selection.cards, selection.loose))
    options = view.options(cards, loose, selection.builds)
    refusal = options.refusal
    takes = view.takeable(*cards) if len(cards) == 1 else ((), ())
    total = _total(view.rules, loose, sum(set(selection.builds)))
    return {
        "moves": [str(move) for move in options.moves],
        "on_partner": [str(move) for move in options.on_partner],
        "refusal": refusal and {"code": refusal.code, "message": refusal.message(lang)},
        "total": total,
        "total_with_hand": None if total is None else _total(view.rules, cards, total),
        "takes": {"loose": takes[0], "builds": takes[1]},
    }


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


class HistoryText:
    """A hand's history as JSON text. Each play is written once a language, not once a message."""

    def __init__(self) -> None:
        self._written: dict[str, tuple[Sequence[str], tuple[Play, ...], list[str]]] = {}

    def of(self, history: tuple[Play, ...], names: Sequence[str], lang: str) -> str:
        known_names, known, texts = self._written.get(lang, ((), (), []))
        shared = min(len(known), len(history))
        if known_names != names or known[:shared] != history[:shared]:
            known, texts = (), []
        if len(history) > len(known):
            texts += [to_json(play_json(p, names[p.seat], lang)).decode() for p in history[len(known) :]]
            self._written[lang] = (names, history, texts)
        return f"[{','.join(texts[: len(history)])}]"


def _total(rules: Rules, cards: set[str], start: int) -> int | None:
    values = [table_value(card, rules) for card in cards]
    return None if None in values else start + sum(filter(None, values))


def _leftovers(finished: FinishedHand) -> dict[str, Any]:
    end = finished.hand.position
    left: set[str] = set()
    for last in finished.hand.history[-1:]:
        left.update(last.table_before, last.move.cards, *(build.cards for build in last.builds_before))
        if last.move.verb == "capture":
            left.difference_update(last.cards, last.move.cards)
    awarded = left and not end.table and not end.builds
    return {"cards": [card for card in PACK if card in left], "seat": end.last_capturer if awarded else None}
