"""Cards, builds and moves, and how they are written."""
