"""A table and its changes. Each change is a pure function, and nothing here knows of HTTP or SQL."""
