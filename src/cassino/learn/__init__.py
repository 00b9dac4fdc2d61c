"""Lessons, the rules page, rulings and the scorekeeper. None of them needs a search."""
