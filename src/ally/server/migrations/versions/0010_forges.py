"""Pull requests, what is read and written on their forges, and tasks that come from there."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("tasks", sa.Column("start", sa.Text))
    untrusted = sa.Column("untrusted", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("messages", untrusted)
    _create(
        "forges", {"id": "projects"}, _required("status"), sa.Column("opens_since", sa.BigInteger)
    )
    _create(
        "pulls",
        {"id": "branches", "task_id": "tasks", "project_id": "projects", "machine_id": "machines"},
        sa.Column("number", sa.Integer),
        sa.Column("push_fixes", sa.Boolean),
        *(sa.Column(name, sa.Text) for name in ("url", "state", "seen", "approved", "problem")),
        *map(_required, ("outdated", "rounds")),
    )
    _create(
        "imports",
        {"id": "tasks", "workspace_id": "workspaces", "agent_id": "agents"},
        _required("url"),
        sa.Column("is_issue", sa.Boolean, nullable=False),
        sa.UniqueConstraint("workspace_id", "url", name="uq_imports_workspace_id_url"),
    )
    _create("forge_steps", {"task_id": "tasks"}, _required("key"), key=("task_id", "key"))
    _create(
        "forge_texts",
        {"id": "messages", "task_id": "tasks", "owner_id": "members"},
        *map(_required, ("item_id", "digest")),
    )
    _create(
        "forge_replies",
        {"pull_id": "pulls", "run_id": "runs"},
        *map(_required, ("id", "agent", "text")),
        sa.Column("comment_id", sa.Text),
        sa.Column("due", sa.Boolean, nullable=False),
    )
    indexed = {"pulls": "machine_id", "forge_texts": "task_id", "forge_replies": "pull_id"}
    for table, column in indexed.items():
        op.create_index(f"ix_{table}_{column}", table, [column])


def _create(
    table: str, references: dict[str, str], *rest: Any, key: tuple[str, ...] = ("id",)
) -> None:
    op.create_table(
        table,
        *map(_required, references),
        *rest,
        sa.PrimaryKeyConstraint(*key, name=f"pk_{table}"),
        *(
            sa.ForeignKeyConstraint([name], [f"{other}.id"], name=f"fk_{table}_{name}")
            for name, other in references.items()
        ),
    )


def _required(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, nullable=False)
