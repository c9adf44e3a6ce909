"""A token's limits, the token that uploaded a file, and the messages that an outsider led to."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("tokens", sa.Column("scope", sa.Text, nullable=False, server_default="full"))
    op.add_column("tokens", sa.Column("conversation_ids", sa.Text))
    op.add_column("tokens", sa.Column("expires_at", sa.BigInteger))
    op.add_column("files", sa.Column("token_id", sa.Text))
    led = sa.Column("outsider_led", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("messages", led)
