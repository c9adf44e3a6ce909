"""Indexes, and the columns that they need, for reading the first page of a long list."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

_KIND = {"sqlite": "json_extract(step, '$.kind')", "postgresql": "CAST(step AS json) ->> 'kind'"}
_FOLLOWERS = """
UPDATE participants SET
    last_reply_at = (SELECT last_message_at FROM conversations WHERE id = conversation_id),
    unread = (SELECT last_seq FROM conversations WHERE id = conversation_id) > coalesce(
        (SELECT seq FROM read_cursors AS own
         WHERE own.conversation_id = participants.conversation_id
           AND own.member_id = participants.member_id),
        0)
WHERE conversation_id IN (SELECT id FROM conversations WHERE kind = 'thread')
"""


def upgrade() -> None:
    op.add_column("steps", sa.Column("kind", sa.Text, nullable=False, server_default=""))
    op.execute(f"UPDATE steps SET kind = {_KIND[op.get_bind().dialect.name]}")
    op.drop_index("ix_steps_subagent_id", "steps")
    op.create_index(
        "ix_steps_in_order", "steps", ["subagent_id", "attempt_id", "number", "key", "kind"]
    )

    op.add_column("participants", sa.Column("last_reply_at", sa.BigInteger))
    op.add_column(
        "participants", sa.Column("unread", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute(_FOLLOWERS)
    op.drop_index("ix_participants_member_id", "participants")
    op.create_index(
        "ix_participants_latest", "participants", ["member_id", "last_reply_at", "conversation_id"]
    )
    op.create_index(
        "ix_participants_unread", "participants", ["member_id", "unread", "conversation_id"]
    )

    op.create_index(
        "ix_tasks_by_status",
        "tasks",
        ["home_id", "status", "updated_at", "stalled", "assignee_id", "number", "id"],
    )
    op.create_index("ix_tasks_home_id_delivery", "tasks", ["home_id", "delivery"])
    is_entry = sa.text("entry IS NOT NULL")
    op.create_index(
        "ix_messages_entries",
        "messages",
        ["kind", "created_at"],
        sqlite_where=is_entry,
        postgresql_where=is_entry,
    )
