"""The referee and everything a game is made of. Standard library only."""
