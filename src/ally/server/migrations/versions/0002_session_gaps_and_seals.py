"""Sessions' gaps."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_session_gaps()


def _add_session_gaps() -> None:
    op.create_table(
        "session_gaps",
        sa.Column("session_id", sa.Text, nullable=False),
        sa.Column("after_seq", sa.BigInteger, nullable=False),
        sa.Column("through_seq", sa.BigInteger),
        sa.PrimaryKeyConstraint("session_id", "after_seq", name="pk_session_gaps"),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name="fk_session_gaps_session_id"),
    )
    # When a session was left is not on record, so it counts as left after the last that it saw.
    op.execute(
        """INSERT INTO session_gaps (session_id, after_seq)
           SELECT s.id, s.cursor FROM sessions s
           WHERE NOT s.current AND s.conversation_id IS NOT NULL AND s.origin <> 'job'"""
    )
    # One that was resumed, and has not run since, misses what the others were given meanwhile.
    op.execute(
        """INSERT INTO session_gaps (session_id, after_seq, through_seq)
           SELECT s.id, s.cursor, max(other.cursor) FROM sessions s
           JOIN sessions other
             ON other.agent_id = s.agent_id AND other.conversation_id = s.conversation_id
           WHERE s.current AND s.number IS NOT NULL AND s.engine_session_id IS NOT NULL
             AND other.number IS NOT NULL AND other.cursor > s.cursor
           GROUP BY s.id, s.cursor"""
    )
