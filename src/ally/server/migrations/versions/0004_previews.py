"""Previews, and their visits."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "projects", sa.Column("has_preview", sa.Boolean, nullable=False, server_default=sa.false())
    )
    _add_previews()
    _add_visits()


def _add_previews() -> None:
    references = {
        "workspace_id": "workspaces",
        "task_id": "conversations",
        "project_id": "projects",
        "machine_id": "machines",
        "starter_id": "members",
    }
    op.create_table(
        "previews",
        sa.Column("id", sa.Text, nullable=False),
        *(sa.Column(name, sa.Text, nullable=name == "task_id") for name in references),
        sa.Column("link_id", sa.Text),
        sa.Column("port", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("inner_port", sa.Integer),
        sa.Column("ending", sa.Text),
        sa.Column("log", sa.Text, nullable=False),
        sa.Column("unapproved", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_previews"),
        *(
            sa.ForeignKeyConstraint([name], [f"{table}.id"], name=f"fk_previews_{name}")
            for name, table in references.items()
        ),
    )
    op.create_index("ix_previews_task_id", "previews", ["task_id"])
    op.create_index("ix_previews_machine_id", "previews", ["machine_id"])


def _add_visits() -> None:
    op.create_table(
        "preview_visits",
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("preview_id", sa.Text, nullable=False),
        sa.Column("token_id", sa.Text, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("opened", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_preview_visits"),
        sa.ForeignKeyConstraint(
            ["preview_id"], ["previews.id"], name="fk_preview_visits_preview_id"
        ),
    )
    op.create_index("ix_preview_visits_preview_id", "preview_visits", ["preview_id"])
