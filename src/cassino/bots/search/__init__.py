"""Choosing a move by imagining deals and playing them out."""
