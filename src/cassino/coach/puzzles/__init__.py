"""Puzzles: positions from self-play, each with one clearly best move."""

from cassino.coach.puzzles.puzzle import GRADES, Puzzle, all_puzzles

__all__ = ["GRADES", "Puzzle", "all_puzzles"]
