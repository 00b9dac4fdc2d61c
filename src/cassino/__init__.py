"""Cassino, the fishing card game. The public API is this module, `bots`, `arena` and `envs`."""

from cassino.core.errors import (
    AmbiguousMove,
    CassinoError,
    IllegalMove,
    InvalidPosition,
    InvalidRecord,
    InvalidRules,
    PartnerRefusal,
    UnreadableMove,
)
from cassino.core.game import Game
from cassino.core.history import Play
from cassino.core.move import Build, Move
from cassino.core.position import Position
from cassino.core.record import Record
from cassino.core.rules import Rules
from cassino.core.scoring import Score
from cassino.core.view import View

__all__ = [
    "AmbiguousMove",
    "Build",
    "CassinoError",
    "Game",
    "IllegalMove",
    "InvalidPosition",
    "InvalidRecord",
    "InvalidRules",
    "Move",
    "PartnerRefusal",
    "Play",
    "Position",
    "Record",
    "Rules",
    "Score",
    "UnreadableMove",
    "View",
]
