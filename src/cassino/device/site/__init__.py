"""Builds the static site. None of this is shipped in it."""
