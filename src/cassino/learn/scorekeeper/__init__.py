"""Keeping score for a game played with a real pack."""

from cassino.learn.scorekeeper.sheet import Sheet
from cassino.learn.scorekeeper.standing import Standing, standing_of

__all__ = ["Sheet", "Standing", "standing_of"]
