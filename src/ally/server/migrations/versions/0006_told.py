"""What each attempt's session has been told of its task."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("attempts", sa.Column("told", sa.Text, nullable=False, server_default="[]"))
