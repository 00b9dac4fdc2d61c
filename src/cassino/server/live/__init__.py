"""The tables that a node has in hand: their rooms, who is present, and the computers at them."""
