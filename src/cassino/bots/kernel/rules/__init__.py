"""The referee again, on bit sets: dealing, the legal moves, playing one, and the count."""
