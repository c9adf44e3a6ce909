"""Slack's app, a bridge's lasting refusals, which groups are shared, and what a card shows."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    texts = ("bot_token", "app_token", "api_url", "team_id", "team_name")
    op.create_table(
        "slack_apps",
        sa.Column("id", sa.Text, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
        sa.Column("bot_id", sa.Text, nullable=False),
        sa.Column("bot_user_id", sa.Text, nullable=False),
        sa.Column("bot_name", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_slack_apps"),
        sa.ForeignKeyConstraint(["id"], ["bridges.id"], name="fk_slack_apps_id"),
        sa.UniqueConstraint("bot_user_id", name="uq_slack_apps_bot_user_id"),
    )
    op.add_column("bridges", sa.Column("faults", sa.Text, nullable=False, server_default="{}"))
    op.add_column(
        "bridge_chats", sa.Column("shared", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column(
        "bridge_crossings", sa.Column("heads", sa.Text, nullable=False, server_default="")
    )
