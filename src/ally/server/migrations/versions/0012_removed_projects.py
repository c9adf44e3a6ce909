"""Projects that their owners have removed."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "removed_projects",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("agent_ids", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_removed_projects"),
        sa.ForeignKeyConstraint(["id"], ["projects.id"], name="fk_removed_projects_id"),
    )
