"""Matches and round robins between bots, on mirrored deals and with honest intervals."""

from cassino.arena.players.player import Player
from cassino.arena.pool import Pool
from cassino.arena.results.bars import chart
from cassino.arena.results.deal import Forfeit, Timing
from cassino.arena.results.figures import Standing
from cassino.arena.results.statistics import Estimate
from cassino.arena.results.tournament import Match, Tournament
from cassino.arena.running.schedule import match, tournament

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
