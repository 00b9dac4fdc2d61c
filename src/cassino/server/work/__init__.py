"""Slow work, kept off the event loop and shared fairly among clients."""
