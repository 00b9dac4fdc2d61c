"""A table as one seat is shown it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pydantic_core import to_json

from cassino.core.hand.shuffle import Shuffle
from cassino.core.rules.awards import Tally
from cassino.i18n.phrases import Phrase
from cassino.server import playing
from cassino.server.room import Room
from cassino.server.shapes import cards_json, off_loop_if_crowded, result_json, rules_json
from cassino.server.table import Table

_rules_json = lru_cache(256)(rules_json)


def seat_names(table: Table, lang: str) -> tuple[str, ...]:
    return names_for(tuple((seat.name, seat.level) for seat in table.seats), lang)


@lru_cache(4096)
def names_for(seats: Sequence[tuple[str, str | None]], lang: str) -> tuple[str, ...]:
    """A name for each (name, level): nobody is left without one, and namesakes are numbered."""
    names = [
        name or (Phrase(f"level.{level}") if level else Phrase("server.player", number=number)).text(lang)
        for number, (name, level) in enumerate(seats, 1)
    ]
    return tuple(
        f"{name} {names[:number].count(name)}" if names.count(name) > 1 else name
        for number, name in enumerate(names, 1)
    )


def next_commitment(table: Table) -> str:
    return Shuffle(table.next_secret).commitment


def summary_json(table: Table, seat: int | None, lang: str) -> dict[str, Any]:
    terms, sides = table.terms, table.terms.sides
    device = None if seat is None else table.seats[seat].device
    return {
        "id": table.id,
        "version": table.version,
        "phase": table.phase,
        "seat": seat,
        "turn": table.turn,
        "seats": [
            {
                "kind": each.kind,
                "name": name,
                "level": each.level,
                "host": each.host,
                "local": each.token is not None and each.device == device,
                "ready": each.ready or each.stand_in or each.level is not None,
                "stand_in": each.stand_in,
            }
            for each, name in zip(table.seats, seat_names(table, lang), strict=True)
        ],
        "rules": _rules_json(terms.rules),
        "target": terms.target,
        "hands": terms.hands,
        "partnerships": terms.partnerships,
        "sides": sides,
        "side": None if seat is None else seat % len(sides),
        "totals": table.totals,
        "winners": table.scoreboard.winners,
        "hands_played": table.hands_played,
        "start": table.start,
        "hints": table.hints_allowed,
        "practice": table.practice,
        "undos": table.undos,
        "rematch": table.rematch,
        "created": table.created,
        "updated": table.updated,
    }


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
