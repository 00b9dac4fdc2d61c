"""A tournament's games as one table, a row a move, in NumPy's `.npy` format."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from cassino.bots.baselines import goal_of
from cassino.core.errors import CassinoError
from cassino.core.game.record import Record
from cassino.core.rules.seating import FEWEST_PLAYERS
from cassino.envs.layout import layout_for
from cassino.envs.observation import observation_of
from cassino.i18n.text import printable

Games = Sequence[tuple[int, int, Path]]  # each one's deal, its number in the deal, and its record


def check_path(path: Path) -> None:
    if path.suffix.lower() != ".npy" or not path.parent.is_dir():
        raise CassinoError("arena_data", path=printable(str(path)))


def write(path: Path, games: Games) -> None:
    """Row by row, so that it takes no more memory for a million games than for one."""
    count, longest_name, longest_move, players = 0, 1, 1, FEWEST_PLAYERS
    for *_, file in games:
        record = Record.parse(file.read_bytes())
        moves = [str(play.move) for hand in record.hands for play in hand.history if not play.refused]
        count, players = count + len(moves), record.terms.players
        longest_name = max(longest_name, *map(len, record.names))
        longest_move = max([longest_move, *map(len, moves)])
    columns = [
        *((name, "<i4") for name in ("deal", "game", "hand", "seat")),
        ("bot", f"<U{longest_name}"),
        ("observation", "<f4", (layout_for(players).size,)),
        ("move", f"<U{longest_move}"),
        ("margin", "<f4"),
        ("won", "?"),
    ]
    table = np.lib.format.open_memmap(path, "w+", np.dtype(columns), (count,))
    for index, row in enumerate(row for game in games for row in _rows(*game)):
        table[index] = row
    table.flush()


def _rows(deal: int, game: int, file: Path) -> Iterator[tuple[Any, ...]]:
    """The margin of a hand that was forfeited is NaN."""
    record = Record.parse(file.read_bytes())
    boards, sides = record.scoreboards, len(record.terms.sides)
    for number, (hand, board) in enumerate(zip(record.hands, boards, strict=False), 1):
        points = hand.position.count().points if hand.position.is_over else [np.nan] * sides
        for index, play in enumerate(hand.history):
            if not play.refused:
                seat, side = play.seat, play.seat % sides
                seen = observation_of(board.view(hand.earlier(index), seat))
                margin = goal_of(record.terms.rules) * (points[side] * sides - sum(points)) / (sides - 1)
                won = boards[-1].winners == (side,)
                yield deal, game, number, seat, record.names[seat], seen, str(play.move), margin, won
