"""What a selection of cards can do."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from cassino.api.bodies import Selection
from cassino.api.errors import ErrorAnswer, error_json
from cassino.api.shapes.cards import Cards
from cassino.core.cards.notation import parse_card
from cassino.core.hand.view import View
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import table_value


class Takeable(TypedDict):
    """All that the chosen hand card could capture."""

    loose: Cards
    builds: Sequence[int]


class OptionsJson(TypedDict):
    """`on_partner` are builds that count on partner. With no move of either kind, `refusal` says why."""

    moves: Sequence[str]
    on_partner: Sequence[str]
    refusal: ErrorAnswer | None
    total: int | None
    total_with_hand: int | None
    takes: Takeable


def selection_json(view: View, selection: Selection, lang: str) -> OptionsJson:
    cards, loose = ({parse_card(card) for card in chosen} for chosen in (selection.cards, selection.loose))
    options = view.options(cards, loose, selection.builds)
    takes = view.takeable(*cards) if len(cards) == 1 else ((), ())
    total = _total(view.rules, loose, sum(set(selection.builds)))
    return {
        "moves": [str(move) for move in options.moves],
        "on_partner": [str(move) for move in options.on_partner],
        "refusal": error_json(options.refusal, lang) if options.refusal else None,
        "total": total,
        "total_with_hand": None if total is None else _total(view.rules, cards, total),
        "takes": {"loose": takes[0], "builds": takes[1]},
    }


def _total(rules: Rules, cards: set[str], start: int) -> int | None:
    values = [table_value(card, rules) for card in cards]
    return None if None in values else start + sum(filter(None, values))
