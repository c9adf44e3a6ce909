"""Token use by model and asker, prices, and budgets in money."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

COUNTS = ("input", "cached", "cache_write", "output")


def upgrade() -> None:
    op.add_column("agents", sa.Column("daily_cost_budget", sa.Double))
    op.add_column("tasks", sa.Column("cost_budget", sa.Double))
    op.create_table(
        "prices",
        sa.Column("workspace_id", sa.Text, nullable=False),
        sa.Column("model", sa.Text, nullable=False),
        *(sa.Column(name, sa.Double, nullable=False) for name in COUNTS),
        sa.PrimaryKeyConstraint("workspace_id", "model", name="pk_prices"),
        sa.ForeignKeyConstraint(["workspace_id"], ["workspaces.id"], name="fk_prices_workspace_id"),
    )
    earlier = sa.text(
        "SELECT usage.*, runs.task_id, runs.lineage FROM usage JOIN runs ON runs.id = usage.run_id"
    )
    rows = [dict(row) for row in op.get_bind().execute(earlier.columns(day=sa.Date)).mappings()]
    op.drop_table("usage")
    for row in rows:  # Nothing says which model it was.
        asker_id = json.loads(row.pop("lineage"))["originator_id"]
        row.update(model="unknown", cache_write=0, asker_id=asker_id)
    op.bulk_insert(_create_usage(), rows)


def _create_usage() -> sa.Table:
    owners = {
        "attempt_id": "attempts",
        "run_id": "runs",
        "agent_id": "agents",
        "asker_id": "members",
        "task_id": "conversations",
    }
    usage = op.create_table(
        "usage",
        *(sa.Column(name, sa.Text, nullable=name == "task_id") for name in owners),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("model", sa.Text, nullable=False),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in COUNTS),
        sa.Column("partial", sa.Boolean, nullable=False),
        sa.Column("list_usd", sa.Double),
        sa.PrimaryKeyConstraint("attempt_id", "day", "model", name="pk_usage"),
        *(
            sa.ForeignKeyConstraint([name], [f"{table}.id"], name=f"fk_usage_{name}")
            for name, table in owners.items()
        ),
    )
    for columns in (["run_id"], ["task_id"], ["agent_id", "day"], ["asker_id", "day"]):
        op.create_index(f"ix_usage_{'_'.join(columns)}", "usage", columns)
    return usage
