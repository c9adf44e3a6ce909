"""Sessions' gaps, and what is deleted with a message."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_session_gaps()
    _trace_titles()
    _name_subjects_of_session_events()
    _add_approval_quotes()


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


def _trace_titles() -> None:
    """Find the message that each title was cut from, among those that began a session's run."""
    op.add_column("sessions", sa.Column("title_message_id", sa.Text))
    op.create_index("ix_sessions_title_message_id", "sessions", ["title_message_id"])
    connection = op.get_bind()
    openings = sa.text(
        """SELECT s.id, s.agent_id, s.title, m.id, m.text FROM sessions s
           JOIN runs r ON r.position = (SELECT min(position) FROM runs WHERE session_id = s.id)
             AND r.session_id = s.id
           JOIN messages m ON m.conversation_id = r.conversation_id AND m.seq = r.first_seq
           WHERE s.title <> '' ORDER BY s.created_at"""
    )
    # Forks and stand-ins have the title too, and no run that it came from.
    trace = sa.text(
        """UPDATE sessions SET title_message_id = :message_id
           WHERE agent_id = :agent_id AND title = :title AND (
             title_message_id IS NULL OR id = :session_id)"""
    )
    for session_id, agent_id, title, message_id, text in connection.execute(openings).all():
        line = " ".join(text.split())
        if title == (line if len(line) <= 60 else f"{line[:59]}…"):
            named = {"session_id": session_id, "agent_id": agent_id, "message_id": message_id}
            connection.execute(trace, {**named, "title": title})


def _name_subjects_of_session_events() -> None:
    """Each takes its session's present title too, since an earlier one cannot be traced."""
    connection = op.get_bind()
    titles = {
        row.id: row.title for row in connection.execute(sa.text("SELECT id, title FROM sessions"))
    }
    found = sa.text(
        """SELECT workspace_id, position, data FROM events
           WHERE type IN ('session.created', 'session.updated')"""
    )
    name = sa.text(
        """UPDATE events SET subject_id = :id, data = :data
           WHERE workspace_id = :workspace_id AND position = :position"""
    )
    for event in connection.execute(found).mappings().all():
        session = json.loads(event["data"])
        data = json.dumps(session | {"title": titles[session["id"]]}, ensure_ascii=False)
        connection.execute(name, {**event, "id": session["id"], "data": data})


def _add_approval_quotes() -> None:
    op.create_table(
        "approval_quotes",
        sa.Column("message_id", sa.Text, nullable=False),
        sa.Column("quote_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("message_id", "quote_id", name="pk_approval_quotes"),
        sa.ForeignKeyConstraint(
            ["message_id"], ["messages.id"], name="fk_approval_quotes_message_id"
        ),
        sa.ForeignKeyConstraint(["quote_id"], ["messages.id"], name="fk_approval_quotes_quote_id"),
    )
    # A mention and the quote of it both woke the run that was approved.
    op.execute(
        """INSERT INTO approval_quotes (message_id, quote_id)
           SELECT DISTINCT q.source_id, q.quote_id FROM quote_sources q
           JOIN wakes by_quote ON by_quote.message_id = q.quote_id
           JOIN wakes by_source
             ON by_source.message_id = q.source_id AND by_source.run_id = by_quote.run_id
           JOIN runs r ON r.id = by_quote.run_id
           WHERE r.approved"""
    )
