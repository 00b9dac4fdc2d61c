"""The database's tables, as the newest migration leaves them."""

from sqlalchemy import Column, Double, Integer, MetaData, String, Table, Text

metadata = MetaData()

# One row holds all that a move changes, so a move costs the same however long the game is.
tables = Table(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("phase", String(8), nullable=False),
    Column("updated", Double, nullable=False),
    Column("computer_due", Double, index=True),
    Column("document", Text, nullable=False),
)

hands = Table(
    "hands",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("hand_index", Integer, primary_key=True),
    Column("last_version", Integer, nullable=False),
    Column("document", Text, nullable=False),
)

presence = Table(
    "presence",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("device", Integer, primary_key=True),
    Column("node", String(32), primary_key=True),
    Column("until", Double, nullable=False),
)
