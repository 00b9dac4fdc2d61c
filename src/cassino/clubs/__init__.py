"""Clubs and their changes, as plain functions on values. No HTTP and no SQL."""
