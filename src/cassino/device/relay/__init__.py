"""A table that one device keeps for others, which hear of it through relays. The page carries the letters."""
