"""The check of a move, the legal moves, and the next position."""
