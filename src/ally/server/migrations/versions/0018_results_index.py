"""An index of the messages that are a schedule's or a hook's."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    is_result = sa.text("schedule IS NOT NULL")
    op.create_index(
        "ix_messages_results",
        "messages",
        ["conversation_id", "seq"],
        sqlite_where=is_result,
        postgresql_where=is_result,
    )
