"""Samples to learn from, and the steps that fit a network to them. Only training compiles these."""
