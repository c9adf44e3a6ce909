"""When each person last looked at Today, and an index of the runs that have ended since."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "today_visits",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("since", sa.BigInteger, nullable=False),
        sa.Column("seen_through", sa.BigInteger, nullable=False),
        sa.Column("looked_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_today_visits"),
        sa.ForeignKeyConstraint(["id"], ["members.id"], name="fk_today_visits_id"),
    )
    op.create_index("ix_runs_ended_at", "runs", ["ended_at"])
