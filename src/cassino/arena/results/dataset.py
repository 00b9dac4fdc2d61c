"""A tournament's games as one table, a row a move, as Parquet or in NumPy's `.npy` format."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cassino.bots.baselines import goal_of
from cassino.core.cards.move import Move
from cassino.core.errors import CassinoError
from cassino.core.extras import needs
from cassino.core.game.record import Record
from cassino.core.hand.view import View
from cassino.core.rules.seating import FEWEST_PLAYERS
from cassino.envs.actions import actions_of
from cassino.envs.layout import layout_for
from cassino.envs.observation import action_mask, observation_of
from cassino.envs.spelling import Spelling
from cassino.i18n.text import printable

Games = Sequence[tuple[int, int, Path]]  # each one's deal, its number in the deal, and its record

MOVES_LISTED = 500  # A crowded table can have billions.
_ROWS_AT_A_TIME = 4096


class _Row(NamedTuple):
    deal: int
    game: int
    hand: int
    seat: int
    bot: str
    view: View
    move: Move
    margin: float  # NaN in a hand that was forfeited
    won: bool
    opponent: str


def check_path(path: Path) -> None:
    if path.suffix.lower() not in (".parquet", ".npy") or not path.parent.is_dir():
        raise CassinoError("arena_data", path=printable(str(path)))
    if path.suffix.lower() == ".parquet":
        with needs("rl"):
            import pyarrow.parquet  # noqa: F401


def write(path: Path, games: Games) -> None:
    """A part at a time, so that it takes no more memory for a million games than for a hundred."""
    (_write_parquet if path.suffix.lower() == ".parquet" else _write_npy)(path, games)


def _write_parquet(path: Path, games: Games) -> None:
    import pyarrow as pa
    from pyarrow import parquet

    schema = pa.schema({
        **dict.fromkeys(("deal", "game", "hand", "seat"), pa.int32()),
        "bot": pa.string(),
        "move": pa.string(),
        "margin": pa.float32(),
        "won": pa.bool_(),
        "opponent": pa.string(),
        "observation": pa.list_(pa.float32()),
        "legal_moves": pa.list_(pa.string()),
        "actions": pa.list_(pa.int64()),
        "masks": pa.list_(pa.list_(pa.int8())),
    })  # fmt: skip
    rows = (_with_choices(row) for game in games for row in _rows(*game))
    with parquet.ParquetWriter(path, schema) as writer:
        while part := list(islice(rows, _ROWS_AT_A_TIME)):
            writer.write_table(pa.Table.from_pylist(part, schema))


def _with_choices(row: _Row) -> dict[str, Any]:
    moves = list(islice(row.view.legal_moves(), MOVES_LISTED))
    spelling, actions = Spelling(row.view), actions_of(row.move)
    masks: list[NDArray[np.int8]] = []
    for action in actions:
        if action not in spelling.offered:  # a build that counts on the partner, which no mask offers
            actions, masks = (), []
            break
        masks.append(action_mask(spelling.offered))
        spelling.add(action)
    return row._asdict() | {
        "move": str(row.move),
        "observation": observation_of(row.view),
        "legal_moves": [str(move) for move in dict.fromkeys([*moves, row.move])],
        "actions": actions,
        "masks": masks,
    }


def _write_npy(path: Path, games: Games) -> None:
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
        table[index] = *row[:5], observation_of(row.view), str(row.move), row.margin, row.won
    table.flush()


def _rows(deal: int, game: int, file: Path) -> Iterator[_Row]:
    record = Record.parse(file.read_bytes())
    boards, sides = record.scoreboards, len(record.terms.sides)
    for number, (hand, board) in enumerate(zip(record.hands, boards, strict=False), 1):
        points = hand.position.count().points if hand.position.is_over else [np.nan] * sides
        for index, play in enumerate(hand.history):
            if not play.refused:
                seat, side = play.seat, play.seat % sides
                view, bot = board.view(hand.earlier(index), seat), record.names[seat]
                opponent = next((name for name in record.names if name != bot), bot)
                margin = goal_of(record.terms.rules) * (points[side] * sides - sum(points)) / (sides - 1)
                won = boards[-1].winners == (side,)
                yield _Row(deal, game, number, seat, bot, view, play.move, margin, won, opponent)
