"""The coach: table reading, hints, review, habits and puzzles."""
