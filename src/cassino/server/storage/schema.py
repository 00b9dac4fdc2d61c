"""The database's tables, as the newest migration leaves them."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, MetaData, String, Table, Text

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

# One row holds all that a club's page shows but its results, so its cost does not grow with them.
clubs = Table(
    "clubs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("updated", Double, nullable=False),
    Column("is_public", Boolean, nullable=False, index=True),
    Column("due", Double, index=True),
    Column("document", Text, nullable=False),
)

# The tables whose results have yet to be counted.
club_games = Table(
    "club_games",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("club_id", String(32), nullable=False, index=True),
)

club_results = Table(
    "club_results",
    metadata,
    Column("club_id", String(32), primary_key=True),
    Column("id", String(32), primary_key=True),
    Column("number", Integer, nullable=False),
    Column("season", Integer, nullable=False),
    Column("members", Text, nullable=False),
    Column("document", Text, nullable=False),
    Index("ix_club_results_order", "club_id", "number", unique=True),
)

club_shelf = Table(
    "club_shelf",
    metadata,
    Column("club_id", String(32), primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("document", Text, nullable=False),
)
