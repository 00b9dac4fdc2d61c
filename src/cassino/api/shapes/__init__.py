"""What the answers are made of, by subject."""
