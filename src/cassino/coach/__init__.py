"""The coach: table reading, hints, review, habits, puzzles and lessons."""
