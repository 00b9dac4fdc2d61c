"""What a move is worth at first sight: the facts that a seat can see, and the network that weighs them."""
