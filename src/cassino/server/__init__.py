"""The web server. Its interface is the command line and the HTTP API; no name in here is public."""
