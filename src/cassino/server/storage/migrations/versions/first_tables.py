"""Tables, their finished hands, and who is at them."""

from alembic import op
from sqlalchemy import Column, Double, Integer, String, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        Column("id", String(32), primary_key=True),
        Column("version", Integer, nullable=False),
        Column("phase", String(8), nullable=False),
        Column("updated", Double, nullable=False),
        Column("computer_due", Double, index=True),
        Column("document", Text, nullable=False),
    )
    op.create_table(
        "hands",
        Column("table_id", String(32), primary_key=True),
        Column("hand_index", Integer, primary_key=True),
        Column("last_version", Integer, nullable=False),
        Column("document", Text, nullable=False),
    )
    op.create_table(
        "presence",
        Column("table_id", String(32), primary_key=True),
        Column("device", Integer, primary_key=True),
        Column("node", String(32), primary_key=True),
        Column("until", Double, nullable=False),
    )
