"""Looking ahead: imagining the hidden cards, playing deals out, and solving the endgame."""
