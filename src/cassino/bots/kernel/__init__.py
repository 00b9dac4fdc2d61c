"""The rules and the search, compiled by Numba: cards are bit sets, and nothing allocates."""
