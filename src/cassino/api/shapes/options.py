"""What a selection of cards can do."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from cassino.api.bodies import Selection
from cassino.api.errors import ErrorAnswer, error_json
from cassino.api.shapes.cards import Cards
from cassino.core.cards.notation import parse_card
from cassino.core.cards.pack import BIT, RANK, mask_of
from cassino.core.hand.view import View
from cassino.core.referee.sums import sums_in
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import table_value, values_for


class Takeable(TypedDict):
    """All that the chosen hand card could capture."""

    loose: Cards
    builds: Sequence[int]


class OptionsJson(TypedDict):
    """`on_partner` are builds that count on partner. With no move of either kind, `refusal` says why.

    `sums` has the terms of each sum that the moves make, or with no hand card of the table cards.
    `worth` is what a lone hand card captures as.
    """

    moves: Sequence[str]
    on_partner: Sequence[str]
    refusal: ErrorAnswer | None
    total: int | None
    total_with_hand: int | None
    sums: Sequence[Sequence[int]]
    worth: Sequence[int]
    takes: Takeable


def selection_json(view: View, selection: Selection, lang: str) -> OptionsJson:
    cards, loose = ({parse_card(card) for card in chosen} for chosen in (selection.cards, selection.loose))
    options = view.options(cards, loose, selection.builds)
    takes = view.takeable(*cards) if len(cards) == 1 else ((), ())
    total = _total(view.rules, loose, sum(set(selection.builds)))
    sums = [terms for move in options.moves + options.on_partner for terms in sums_in(move, view.rules)]
    if not cards and total is not None and len(terms := _terms(loose, selection.builds)) > 1:
        sums = [terms]
    return {
        "moves": [str(move) for move in options.moves],
        "on_partner": [str(move) for move in options.on_partner],
        "refusal": error_json(options.refusal, lang) if options.refusal else None,
        "total": total,
        "total_with_hand": None if total is None else _total(view.rules, cards, total),
        "sums": list({tuple(sorted(terms)): terms for terms in sums}.values()),
        "worth": values_for(view.rules).in_hand[mask_of(cards)] if len(cards) == 1 else (),
        "takes": {"loose": takes[0], "builds": takes[1]},
    }


def _terms(loose: set[str], builds: Sequence[int]) -> list[int]:
    return [*sorted(RANK[BIT[card]] for card in loose), *sorted(set(builds))]


def _total(rules: Rules, cards: set[str], start: int) -> int | None:
    values = [table_value(card, rules) for card in cards]
    return None if None in values else start + sum(filter(None, values))
