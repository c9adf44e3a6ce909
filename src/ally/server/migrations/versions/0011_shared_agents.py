"""An agent's instructions and maintainers, and a task's model and mode."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("agents", sa.Column("instructions", sa.Text, nullable=False, server_default=""))
    for table in ("agents", "runs"):
        nobody = sa.Column("maintainer_ids", sa.Text, nullable=False, server_default="[]")
        op.add_column(table, nobody)
    # Nothing says what an earlier session was given, so each counts as its owner's alone.
    private = sa.Column("private", sa.Boolean, nullable=False, server_default=sa.true())
    op.add_column("sessions", private)
    op.create_table(
        "task_models",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("agent_id", sa.Text),
        sa.Column("chosen_by", sa.Text, nullable=False),
        sa.Column("model", sa.Text),
        sa.Column("engine", sa.Text),
        sa.Column("mode", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_task_models"),
        sa.ForeignKeyConstraint(["id"], ["conversations.id"], name="fk_task_models_id"),
        sa.ForeignKeyConstraint(["agent_id"], ["agents.id"], name="fk_task_models_agent_id"),
    )
