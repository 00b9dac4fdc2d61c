"""Advice to the seat that is to play, from its view alone: table reading, ideas and hints."""
