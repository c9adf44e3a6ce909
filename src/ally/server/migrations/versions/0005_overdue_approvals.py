"""Approvals that can be answered after their run has stopped waiting."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    with op.batch_alter_table("approvals") as approvals:
        approvals.add_column(sa.Column("branch", sa.Text, nullable=False, server_default=""))
        for name in ("notice_id", "lapse", "late_yes"):
            approvals.add_column(sa.Column(name, sa.Text))
        approvals.create_foreign_key("fk_approvals_notice_id", "messages", ["notice_id"], ["id"])
