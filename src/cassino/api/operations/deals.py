"""Set deals: the day's, or one that a friend has sent. And a hand for the computer to play itself."""

import datetime
from typing import NamedTuple

from pydantic import Field
from typing_extensions import TypedDict

from cassino import bots
from cassino.api import hand_links
from cassino.api.backend import Tables, Workers
from cassino.api.bodies import Body, Name, RulesBody, level_named
from cassino.api.practice import OpenedTable, open_practice
from cassino.api.registry import operation
from cassino.bots.set_deals import one_hand, played_by
from cassino.coach.points import final_margin
from cassino.core.game.hand import Hand
from cassino.core.game.record import Record
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand import shuffle
from cassino.core.hand.position import Position
from cassino.core.rules.switches import Rules
from cassino.tables import seating
from cassino.tables.names import names_for
from cassino.tables.refusal import Refusal

# It makes no chance slips, which would put luck back into the comparison.
DAILY_LEVEL = "strong"


def daily_deal(day: datetime.date) -> Position:
    """Seat 0 is the person's, and leads on every other day."""
    setup = shuffle.Setup(Rules(), 2, False, dealer=day.toordinal() % 2)
    return shuffle.deal(setup, f"cassino daily {day.isoformat()}")


class _Deal(NamedTuple):
    start: Position
    seat: int
    level: str
    sent: Hand | None = None


class SetDeal(Body):
    """The deal of a `date`; or that of a hand's `code`, played from a `seat` against a `level`."""

    date: datetime.date | None = None
    code: str | None = None
    seat: int = 0
    level: str = DAILY_LEVEL
    name: Name = ""

    def deal(self) -> _Deal:
        if self.date and self.code is None:
            return _Deal(daily_deal(self.date), 0, DAILY_LEVEL)
        if self.date or self.code is None:
            raise Refusal("bad_request.one_of", first="date", second="code")
        [sent] = hand_links.unpack(self.code).hands
        seating.require_seat(sent.start.players, self.seat)
        return _Deal(sent.start, self.seat, str(level_named(self.level)), sent)


class Exhibition(RulesBody):
    players: int = 2
    partnerships: bool | None = None
    seed: str = Field(max_length=128)


class PlayedHand(TypedDict):
    """`code` holds the hand, for `/api/replay/unpack`."""

    code: str


class Yardstick(PlayedHand):
    """The margins that `expert`, and whoever sent the deal, had with the seat's cards."""

    expert: float
    sender: float | None


@operation("POST", "/api/deals", status=201)
def open_deal(body: SetDeal, tables: Tables, workers: Workers) -> OpenedTable:
    """Play a set deal. The daily deal of a `date`, or the cards of a hand's `code`."""
    start, seat, level, _ = body.deal() if body.code is None else workers.run_apart(body.deal)
    return open_practice(tables, Hand(start), seat, level, body.name)


@operation("POST", "/api/deals/yardstick", heavy=True)
def yardstick(body: SetDeal, lang: str) -> Yardstick:
    """How `expert` does in your place."""
    start, seat, level, sent = body.deal()
    levels = [bots.LEVELS[-1] if each == seat else level for each in range(start.players)]
    hand = played_by(start, levels)
    return {
        "code": _packed(hand, levels, lang),
        "expert": final_margin(hand.position, seat),
        "sender": final_margin(sent.position, seat) if sent else None,
    }


@operation("POST", "/api/deals/exhibition", heavy=True)
def exhibition(body: Exhibition, lang: str) -> PlayedHand:
    """A hand with `expert` in every seat."""
    board = Scoreboard.blank(Terms(body.rules(), body.players, body.partnerships, hands=1))
    levels = [bots.LEVELS[-1]] * body.players
    start = shuffle.deal(board.setup, body.seed.encode(errors="replace").hex())
    return {"code": _packed(played_by(start, levels), levels, lang)}


def _packed(hand: Hand, levels: list[str], lang: str) -> str:
    names = names_for(tuple(("", level) for level in levels), lang)
    return hand_links.pack(Record(one_hand(hand.start), [hand], names), 1)
