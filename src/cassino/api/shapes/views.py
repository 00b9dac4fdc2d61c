"""A hand in play, which is written only from a seat's view."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from cassino.api.bodies import Selection
from cassino.api.limits import LISTED_MOVES
from cassino.api.shapes.plays import play_json
from cassino.core.cards.notation import parse_card
from cassino.core.hand.view import View
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import table_value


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


def _total(rules: Rules, cards: set[str], start: int) -> int | None:
    values = [table_value(card, rules) for card in cards]
    return None if None in values else start + sum(filter(None, values))
