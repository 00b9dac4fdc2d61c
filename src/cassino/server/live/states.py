"""A seat's state as a node sends it."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic_core import to_json

from cassino.api.shapes.results import result_json
from cassino.api.shapes.state import next_commitment, summary_json
from cassino.api.shapes.views import cards_json
from cassino.core.hand.view import View
from cassino.core.rules.awards import Tally
from cassino.server.live.room import Room
from cassino.tables import playing
from cassino.tables.names import seat_names
from cassino.tables.table import Table

T = TypeVar("T")
_CROWDED = 14  # Loose cards, past which listing moves can take more than a millisecond or two.


async def off_loop_if_crowded(view: View, work: Callable[[], T]) -> T:
    return await asyncio.to_thread(work) if len(view.table) > _CROWDED and view.turn == view.seat else work()


async def state_text(room: Room, table: Table, seat: int, lang: str) -> str:
    state = summary_json(table, seat, lang)
    for shown, presence in zip(state["seats"], room.attendance.by_seat(table), strict=True):
        shown["away"], shown["can_stand_in"] = presence
    hand, finished = table.hand, table.last_hand
    if hand is None:
        state.update(_no_cards(table))
    else:
        view = table.scoreboard.view(hand, seat)
        state.update(await off_loop_if_crowded(view, lambda: cards_json(view)))
    state.update(
        type="state",
        hand_index=hand and (finished.index if finished else table.hands_played),
        result=finished and result_json(finished),
        commitment=hand and hand.shuffle and hand.shuffle.commitment,
        next_commitment=next_commitment(table),
        can_undo=playing.can_undo(table, seat),
    )
    history = room.history.of(hand.history if hand else (), seat_names(table, lang), lang)
    return f'{to_json(state).decode()[:-1]},"history":{history}}}'


def _no_cards(table: Table) -> dict[str, Any]:
    return dict.fromkeys(("hand", "table", "builds", "moves"), ()) | {
        "dealer": table.terms.dealer(0),
        "hand_counts": [0] * len(table.seats),
        "stock_count": 0,
        "last_capturer": None,
        "last_deal": False,
        "counts": [Tally()._asdict()] * len(table.totals),
    }
