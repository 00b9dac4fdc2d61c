"""Cassino, the fishing card game. The public API is this module, `bots`, `arena` and `envs`."""

from cassino.core.awards import Tally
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
from cassino.core.hand import Hand
from cassino.core.history import Play
from cassino.core.move import Build, Move
from cassino.core.position import Position
from cassino.core.record import Record
from cassino.core.rules import Rules
from cassino.core.scoreboard import Scoreboard
from cassino.core.scoring import Score
from cassino.core.selection import Options
from cassino.core.terms import Terms
from cassino.core.view import View

__all__ = [
    "AmbiguousMove",
    "Build",
    "CassinoError",
    "Game",
    "Hand",
    "IllegalMove",
    "InvalidPosition",
    "InvalidRecord",
    "InvalidRules",
    "Move",
    "Options",
    "PartnerRefusal",
    "Play",
    "Position",
    "Record",
    "Rules",
    "Score",
    "Scoreboard",
    "Tally",
    "Terms",
    "UnreadableMove",
    "View",
]
