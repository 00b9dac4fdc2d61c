"""The API over HTTP: the routes, and the guard in front of them."""
