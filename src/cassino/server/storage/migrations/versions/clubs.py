"""Clubs, their games in play, their results, and the seasons and tournaments that they have finished."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, String, Text

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "clubs",
        Column("id", String(32), primary_key=True),
        Column("version", Integer, nullable=False),
        Column("updated", Double, nullable=False),
        Column("is_public", Boolean, nullable=False, index=True),
        Column("due", Double, index=True),
        Column("document", Text, nullable=False),
    )
    op.create_table(
        "club_games",
        Column("table_id", String(32), primary_key=True),
        Column("club_id", String(32), nullable=False, index=True),
    )
    op.create_table(
        "club_results",
        Column("club_id", String(32), primary_key=True),
        Column("id", String(32), primary_key=True),
        Column("number", Integer, nullable=False),
        Column("season", Integer, nullable=False),
        Column("members", Text, nullable=False),
        Column("document", Text, nullable=False),
    )
    op.create_index("ix_club_results_order", "club_results", ["club_id", "number"], unique=True)
    op.create_table(
        "club_shelf",
        Column("club_id", String(32), primary_key=True),
        Column("kind", String(16), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("document", Text, nullable=False),
    )
