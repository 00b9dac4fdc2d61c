"""Text and its languages. It knows nothing of cards."""
