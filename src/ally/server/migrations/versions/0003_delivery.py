"""Delivery: checks, submissions, and how far each task's changes have come."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _add_columns()
    _add_checks()
    _add_submissions()
    op.execute("UPDATE branches SET catch_up = true WHERE conflicts <> '[]'")
    _mark_superseded()
    _fill_delivery()


def _add_columns() -> None:
    op.add_column("tasks", sa.Column("delivery", sa.Text))
    op.add_column("chores", sa.Column("options", sa.Text, nullable=False, server_default="{}"))
    for name, empty in (("base_name", ""), ("not_committed", ""), ("left_out", "[]")):
        op.add_column("branches", sa.Column(name, sa.Text, nullable=False, server_default=empty))
    for name in ("has_check", "catch_up"):
        flag = sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("branches", flag)
    for name in ("base_tip", "superseded_by", "discarded", "refusal"):
        op.add_column("branches", sa.Column(name, sa.Text))


def _add_checks() -> None:
    op.create_table(
        "checks",
        sa.Column("task_id", sa.Text, nullable=False),
        sa.Column("repository", sa.Text, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
        sa.Column("log", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("task_id", "repository", name="pk_checks"),
        sa.ForeignKeyConstraint(["task_id"], ["tasks.id"], name="fk_checks_task_id"),
    )


def _add_submissions() -> None:
    op.create_table(
        "submissions",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("branch_id", sa.Text, nullable=False),
        sa.Column("agent_id", sa.Text, nullable=False),
        sa.Column("run_id", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("reviewer_id", sa.Text),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("commit_message", sa.Text, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("checked", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_submissions"),
        sa.ForeignKeyConstraint(["id"], ["tasks.id"], name="fk_submissions_id"),
        sa.ForeignKeyConstraint(["branch_id"], ["branches.id"], name="fk_submissions_branch_id"),
        sa.ForeignKeyConstraint(["agent_id"], ["members.id"], name="fk_submissions_agent_id"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_submissions_run_id"),
        sa.ForeignKeyConstraint(["reviewer_id"], ["members.id"], name="fk_submissions_reviewer_id"),
    )
    op.create_index("ix_submissions_run_id", "submissions", ["run_id"])


def _mark_superseded() -> None:
    """A branch is superseded by one of its task that started from it, and has gone further."""
    op.execute(
        """UPDATE branches SET superseded_by = (
             SELECT min(newer.id) FROM branches newer
             WHERE newer.task_id = branches.task_id AND newer.origin_id = branches.id
               AND newer.base = branches.head AND newer.head <> newer.base)"""
    )


def _fill_delivery() -> None:
    connection = op.get_bind()
    found = sa.text(
        """SELECT b.*, t.parent_id AS parent_task_id FROM branches b
           JOIN tasks t ON t.id = b.task_id
           WHERE b.superseded_by IS NULL ORDER BY t.depth"""
    )
    states: dict[str, set[str | None]] = defaultdict(set)
    for branch in connection.execute(found).all():
        states[branch.task_id].add(_state(branch, states[branch.parent_task_id]))
    fill = sa.text("UPDATE tasks SET delivery = :delivery WHERE id = :id")
    for task_id, own in states.items():
        for state in ("conflicts", "unmerged", "in_parent", "merged"):
            if state in own:
                connection.execute(fill, {"id": task_id, "delivery": state})
                break


def _state(branch: Any, parents: set[str | None]) -> str | None:
    if branch.conflicts != "[]":
        return "conflicts"
    if branch.changed_files and branch.head not in (None, branch.base, branch.merged):
        return "unmerged"
    if branch.merged is None:
        return None
    return "in_parent" if branch.parent_id and parents - {None} != {"merged"} else "merged"
