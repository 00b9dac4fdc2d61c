"""What `cassino admin` does to a database, which running nodes may be using."""
