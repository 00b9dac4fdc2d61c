"""What other devices are sent of a table, and the copy that they make of it.

A sight has `public_json` for everyone, `shown_json` for those with seats, and `cards` for each of them alone.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from typing import Any

from cassino.core.errors import PartnerRefusal
from cassino.core.game.hand import Hand
from cassino.core.game.seen_hand import SeenHand, seen_json
from cassino.core.hand.position import Position
from cassino.core.hand.shuffle import Shuffle
from cassino.tables import documents
from cassino.tables.documents import TableRow
from cassino.tables.table import Seat, Table

Sight = Mapping[str, Any]

# A field that is not named here stays on the host's device.
PUBLIC_OF_TABLE = (
    *("id", "scoreboard", "created", "updated", "version", "phase", "start", "hints", "practice"),
    *("contributors", "hinted", "undos", "rematch", "previous", "pace", "play_version", "waiting_since"),
    *("timed_out", "stood_in", "handovers", "withdrawals", "remarks", "numbers"),
)
PUBLIC_OF_SEAT = (
    *("level", "token", "name", "device", "host", "ready", "stand_in"),
    *("resigning", "resigned", "sits_out"),
)


@dataclass(frozen=True)
class SeenTable(Table):
    """It has no secret, and so never deals."""

    commitments: tuple[str | None, str] = (None, "")
    own_seats: tuple[int, ...] = ()

    @property
    def commitment(self) -> str | None:
        return self.commitments[0]

    @property
    def next_commitment(self) -> str:
        return self.commitments[1]

    @property
    def turn(self) -> int | None:
        """This device does not move twice without hearing from the host."""
        turn = super().turn
        is_ahead = isinstance(self.hand, SeenHand) and self.hand.is_ahead
        return None if is_ahead and turn in self.own_seats else turn


def public_json(table: Table) -> dict[str, Any]:
    seats = tuple(Seat(**_some(seat, PUBLIC_OF_SEAT)) for seat in table.seats)
    links = ("",) if table.watch_links else ()
    public = Table(**_some(table, PUBLIC_OF_TABLE), seats=seats, invite="", next_secret="", watch_links=links)
    row = documents.table_row(public)
    return {
        "row": row._replace(document=json.loads(row.document)),
        "commitments": [table.commitment, table.next_commitment],
        "hand": table.hand and seen_json(table.hand),
    }


def shown_json(table: Table) -> dict[str, Any] | None:
    """The deal of a hand that has ended, which the game's record shows to every seat."""
    hand = table.hand
    if hand is None or hand.shuffle is None or table.phase == "playing":
        return None
    return {
        "hands": [" ".join(cards) for cards in hand.start.hands],
        "stock": " ".join(hand.start.stock),
        "shuffle": [hand.shuffle.secret, *hand.shuffle.randomness],
        "log": hand.log if hand.undos else None,
    }


def seen_table(sight: Sight) -> SeenTable:
    """A sight may come from anyone. One that makes no sense raises whatever it runs into."""
    row = TableRow(*sight["row"])
    table = documents.read_table(row._replace(document=json.dumps(row.document)))
    held = {int(seat): cards for seat, cards in sight.get("cards", {}).items()}
    commitment, next_commitment = sight["commitments"]
    own = {
        "hand": sight["hand"] and _hand(sight, table, held),
        "next_secret": "",
        "invite": sight.get("invite", ""),
        "watch_links": (sight["watch"],) if "watch" in sight else table.watch_links,
        "commitments": (commitment, next_commitment),
        "own_seats": tuple(held),
    }
    return SeenTable(**_some(table, tuple(field.name for field in fields(table))) | own)


def _hand(sight: Sight, table: Table, held: Mapping[int, list[str]]) -> Hand:
    seen, shown, rules = sight["hand"], sight.get("shown"), table.terms.rules
    if shown is None:
        return SeenHand(seen, rules, held)
    dealt = {"hands": [cards.split() for cards in shown["hands"]], "stock": shown["stock"].split()}
    start = Position.from_json(seen["opening"] | dealt, rules)
    secret, *randomness = shown["shuffle"]
    shuffle = Shuffle(secret, tuple(randomness))
    if shown["log"]:
        return Hand.replay(start, shown["log"], shuffle)
    hand = Hand(start, shuffle)
    for move in seen["moves"]:
        with suppress(PartnerRefusal):
            hand.play(move)
    return hand


def _some(item: Table | Seat, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(item, name) for name in names}
