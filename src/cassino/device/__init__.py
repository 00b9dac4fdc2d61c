"""The game with no server: the API inside a browser's worker, and the builder of the static site."""
