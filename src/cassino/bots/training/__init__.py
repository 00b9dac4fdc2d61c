"""Making the networks' weights."""
