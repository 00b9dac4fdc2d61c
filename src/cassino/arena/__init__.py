"""Matches and round robins between bots, on mirrored deals and with honest intervals."""

from cassino.arena.bars import chart
from cassino.arena.outcome import Forfeit, Timing
from cassino.arena.player import Player
from cassino.arena.pool import Pool
from cassino.arena.results import Match, Standing, Tournament
from cassino.arena.running import match, tournament
from cassino.arena.statistics import Estimate

__all__ = [
    "Estimate",
    "Forfeit",
    "Match",
    "Player",
    "Pool",
    "Standing",
    "Timing",
    "Tournament",
    "chart",
    "match",
    "tournament",
]
