"""Keeping score for a game played with a real pack."""

from cassino.learn.scorekeeper.sheet import Sheet
from cassino.learn.scorekeeper.standing import ScoredSheet, standing_of

__all__ = ["ScoredSheet", "Sheet", "standing_of"]
