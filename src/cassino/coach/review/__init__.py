"""Going over finished hands: verdicts, luck and habits."""
