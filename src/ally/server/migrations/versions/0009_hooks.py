"""Hooks, their deliveries, and the bodies of those."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    _add_hooks()
    _add_deliveries()
    op.create_table(
        "hook_bodies",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_hook_bodies"),
        sa.ForeignKeyConstraint(["id"], ["hook_deliveries.id"], name="fk_hook_bodies_id"),
    )


def _add_hooks() -> None:
    references = {
        "workspace_id": "workspaces",
        "agent_id": "agents",
        "conversation_id": "conversations",
        "home_id": "conversations",
        "creator_id": "members",
    }
    op.create_table(
        "hooks",
        sa.Column("id", sa.Text, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in references),
        sa.Column("lineage", sa.Text, nullable=False),
        sa.Column("brief", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("digest", sa.Text),
        sa.Column("opens_task", sa.Boolean, nullable=False),
        sa.Column("signature", sa.Text),
        sa.Column("signing_secret", sa.Text),
        sa.Column("filter", sa.Text, nullable=False),
        sa.Column("trusted", sa.Boolean, nullable=False),
        sa.Column("last_delivery_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_hooks"),
        sa.UniqueConstraint("digest", name="uq_hooks_digest"),
        *(
            sa.ForeignKeyConstraint([name], [f"{table}.id"], name=f"fk_hooks_{name}")
            for name, table in references.items()
        ),
    )
    op.create_index("ix_hooks_agent_id", "hooks", ["agent_id"])


def _add_deliveries() -> None:
    references = {"hook_id": "hooks", "run_id": "runs", "task_id": "conversations"}
    op.create_table(
        "hook_deliveries",
        sa.Column("id", sa.Text, nullable=False),
        *(sa.Column(name, sa.Text, nullable=name != "hook_id") for name in references),
        sa.Column("received_at", sa.BigInteger, nullable=False),
        sa.Column("key", sa.Text),
        sa.Column("event", sa.Text),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("quoted_size", sa.Integer, nullable=False),
        sa.Column("shortened", sa.Boolean, nullable=False),
        sa.Column("replay_of_id", sa.Text),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Column("explanation", sa.Text, nullable=False),
        sa.Column("replayable", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_hook_deliveries"),
        *(
            sa.ForeignKeyConstraint([name], [f"{table}.id"], name=f"fk_hook_deliveries_{name}")
            for name, table in references.items()
        ),
    )
    for columns in (["run_id"], ["hook_id", "id"], ["hook_id", "key"], ["hook_id", "outcome"]):
        op.create_index(f"ix_hook_deliveries_{'_'.join(columns)}", "hook_deliveries", columns)
