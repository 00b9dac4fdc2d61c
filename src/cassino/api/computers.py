"""What a computer plays when it is its turn. Whoever keeps the table decides when and where it thinks."""

import logging

from cassino import bots
from cassino.bots.steady import steady_bot
from cassino.core.cards.move import Move
from cassino.tables.table import Table

log = logging.getLogger("cassino.api")


def choose_move(table: Table, seconds: float | None = None, threads: int = 1) -> Move:
    turn = table.hand_in_play().position.turn
    level, view = table.seats[turn].level or bots.DEFAULT_LEVEL, table.view(turn)
    try:
        bot = steady_bot(level) if table.practice else bots.create(level, seconds=seconds, threads=threads)
        move = bot.choose(view)
        view.check(move)
    except Exception:
        log.exception("The %s computer failed, and plays its first legal move", level)
        return next(iter(view.legal_moves()))
    return move
