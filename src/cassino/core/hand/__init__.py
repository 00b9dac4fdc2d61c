"""The deal, a position, a seat's view of it, and what led to it."""
