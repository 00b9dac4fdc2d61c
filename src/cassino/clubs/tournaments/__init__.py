"""Round robins and Swiss tournaments, plain or duplicate."""
