"""The bounds on a request and an answer that hold on every transport."""

NAME_LENGTH = 40
LISTED_MOVES = 500
LONGEST_GAME = 1_000_000  # Points or hands.
