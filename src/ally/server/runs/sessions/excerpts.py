"""Keeping a session's title and last result in step with the messages that they come from."""

from sqlalchemy import select

from ally.protocol.events import SessionEvent
from ally.server.agents.queries import access_agent
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.events.log import amend_events, append_event, only
from ally.server.core.transaction import Transaction
from ally.server.runs.sessions.current import load_session
from ally.server.runs.sessions.queries import show_sessions
from ally.server.runs.sessions.summary import reword_summary
from ally.server.runs.sessions.tables import SessionRecord, sessions, title_from
from ally.server.runs.tables import runs


def refresh_excerpts(tx: Transaction, before: MessageRecord, text: str) -> None:
    """Update the sessions that show a message whose text has just been edited or deleted."""
    for titled in tx.matching(SessionRecord, sessions, title_message_id=before.id):
        _announce(tx, tx.change(sessions, titled, title=title_from(text)), "title")
    if before.run_id is None:
        return
    replied = select(runs.c.session_id).filter_by(id=before.run_id, reply_id=before.id)
    if session_id := tx.scalar(replied):
        _announce(tx, load_session(tx, session_id), "last_result")
    waiting = select(sessions).filter_by(agent_id=before.author_id)
    for each in tx.all(SessionRecord, waiting.where(sessions.c.summary.is_not(None))):
        tx.change(sessions, each, summary=reword_summary(each.summary or "", before.text, text))


def _announce(tx: Transaction, session: SessionRecord, field: str) -> None:
    """Append the event for a session's changed field.

    Earlier events take the field too, so that a replay holds no text that has gone.
    """
    if session.number is None:  # It is in nobody's list.
        return
    [shown] = show_sessions(tx, [session])
    amend_events(tx, session.id, **{field: getattr(shown, field)})
    owner = only(access_agent(tx, session.agent_id).owner_id, within_id=shown.home_id)
    append_event(tx, SessionEvent(type="session.updated", data=shown), owner, subject_id=session.id)
