"""Who plays, and how an outside bot is run."""
