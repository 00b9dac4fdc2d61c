"""Playing the deals of a match, and keeping them."""
