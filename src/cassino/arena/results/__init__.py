"""What the deals came to."""
