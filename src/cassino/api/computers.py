"""What a computer plays when it is its turn. Whoever keeps the table decides when and where it thinks."""

import logging

from cassino import bots
from cassino.bots.set_deals import repeatable_bot
from cassino.core.cards.move import Move
from cassino.tables.refusal import Unavailable
from cassino.tables.table import Table

_UNCOMPILED = ("random", "greedy", "builder")

log = logging.getLogger("cassino.api")


def choose_move(table: Table, threads: int = 1) -> Move:
    """The move of the seat's own level, or else `Unavailable`. Nothing weaker ever plays in its name."""
    level, view = _level_to_move(table), table.view(table.hand_in_play().position.turn)
    try:
        bot = repeatable_bot(level) if table.practice else bots.create(level, threads=threads)
        move = bot.choose(view)
        view.check(move)
    except Exception:
        log.exception("The %s computer failed", level)
        raise Unavailable("computer_failed") from None
    return move


def must_warm_up(table: Table) -> bool:
    """Whether the move that is due has to wait for the kernel to be compiled."""
    return _level_to_move(table) not in _UNCOMPILED and not bots.is_warm()


def _level_to_move(table: Table) -> str:
    return table.seats[table.hand_in_play().position.turn].level or bots.DEFAULT_LEVEL
