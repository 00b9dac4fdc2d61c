"""Tables at rest: SQLite for one machine, PostgreSQL for several."""
