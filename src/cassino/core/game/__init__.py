"""A game: its terms, its hands, its scoreboard and its record."""
