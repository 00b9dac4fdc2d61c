"""Practice: puzzles with one clearly best move, the stream that picks them, and the counting drill."""
