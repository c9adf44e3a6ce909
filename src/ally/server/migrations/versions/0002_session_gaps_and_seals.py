"""Sessions' gaps, what is deleted with a message, and tasks' seals."""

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
    _add_seals()
    _add_sealed_files()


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


def _add_seals() -> None:
    seals = op.create_table(
        "seals",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("setter_id", sa.Text, nullable=False),
        sa.Column("agent_owner_id", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_seals"),
        sa.ForeignKeyConstraint(["id"], ["tasks.id"], name="fk_seals_id"),
        sa.ForeignKeyConstraint(["setter_id"], ["members.id"], name="fk_seals_setter_id"),
        sa.ForeignKeyConstraint(["agent_owner_id"], ["members.id"], name="fk_seals_agent_owner_id"),
    )
    connection = op.get_bind()
    sealed = sa.text(
        """SELECT t.id, t.parent_id, assignee.owner_id FROM tasks t
           JOIN conversations c ON c.id = t.id
           LEFT JOIN members assignee ON assignee.id = t.assignee_id
           WHERE c.provider = 'sealed' ORDER BY t.depth"""
    )
    entries = sa.text(
        """SELECT principal_id, entry FROM messages
           WHERE conversation_id = :id AND entry IS NOT NULL AND principal_id IS NOT NULL
           ORDER BY seq"""
    )
    # The setter is whoever last chose its workdir, or else its parent's, or else who opened it.
    setters: dict[str, str] = {}
    for task in connection.execute(sealed).all():
        history = connection.execute(entries, {"id": task.id}).all()
        chose = [by for by, entry in history if json.loads(entry)["action"] == "provider_changed"]
        setter_id = chose[-1] if chose else setters.get(task.parent_id, history[0].principal_id)
        setters[task.id] = setter_id
        row = {"id": task.id, "setter_id": setter_id, "agent_owner_id": task.owner_id}
        connection.execute(seals.insert(), row)


def _add_sealed_files() -> None:
    op.create_table(
        "sealed_files",
        sa.Column("file_id", sa.Text, nullable=False),
        sa.Column("task_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("file_id", "task_id", name="pk_sealed_files"),
        sa.ForeignKeyConstraint(["file_id"], ["files.id"], name="fk_sealed_files_file_id"),
        sa.ForeignKeyConstraint(["task_id"], ["conversations.id"], name="fk_sealed_files_task_id"),
    )
    op.create_index("ix_sealed_files_task_id", "sealed_files", ["task_id"])
    connection = op.get_bind()
    sealed = sa.text(
        "SELECT id, parent_id, source_message_id, message_ids FROM tasks JOIN seals USING (id)"
    )
    hold = sa.text(
        """INSERT INTO sealed_files (file_id, task_id)
           SELECT DISTINCT a.file_id, t.id FROM attachments a
           JOIN messages m ON m.id = a.message_id
           JOIN tasks t ON t.id = :id
           WHERE t.id IN (m.conversation_id, m.task_id) OR m.id IN :linked OR m.id IN (
             SELECT w.message_id FROM wakes w JOIN runs r ON r.id = w.run_id
             WHERE r.task_id = :id)"""
    ).bindparams(sa.bindparam("linked", expanding=True))
    for task in connection.execute(sealed).all():
        linked = [*json.loads(task.message_ids), None if task.parent_id else task.source_message_id]
        connection.execute(hold, {"id": task.id, "linked": linked})
