"""Cassino, the fishing card game. The public API is this module, `bots`, `arena` and `envs`."""

from cassino.core.cards.move import Build, Move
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
from cassino.core.game.game import Game
from cassino.core.game.hand import Hand
from cassino.core.game.record import Record
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.history import Play
from cassino.core.hand.position import Position
from cassino.core.hand.view import View
from cassino.core.referee.selection import Options
from cassino.core.rules.awards import Tally
from cassino.core.rules.scoring import Score
from cassino.core.rules.switches import Rules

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
