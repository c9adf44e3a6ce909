"""Which messages are a session's: its own, and those said while it was the current one."""

from sqlalchemy import ColumnElement, bindparam, exists, literal, or_, select

from ally.server.chat.messages.tables import messages
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.runs.sessions.tables import SessionRecord, session_gaps
from ally.server.runs.tables import AttemptRecord, attempts, runs

_FROM_OTHERS = Prepared(
    select(messages.c.id)
    .filter_by(conversation_id=bindparam("conversation_id"))
    .where(
        messages.c.seq > bindparam("cursor"),
        ~exists().where(runs.c.id == messages.c.run_id, runs.c.session_id == bindparam("session")),
    )
    .limit(bindparam("most"))
)
_LAST_TURN = Prepared(
    select(attempts)
    .filter_by(session_id=bindparam("session_id"), turn_started=True)
    .order_by(attempts.c.started_at.desc())
    .limit(1)
)


def has_missed_others(
    tx: Transaction, session: SessionRecord, conversation_id: str, known_ids: set[str]
) -> bool:
    """Whether anything but these and its own messages has been written since a session's turn."""
    since = {"conversation_id": conversation_id, "cursor": session.cursor, "session": session.id}
    return not known_ids.issuperset(tx.scalars(_FROM_OTHERS, **since, most=len(known_ids) + 1))


def written_in(session: SessionRecord) -> ColumnElement[bool]:
    """Filter `messages` to those that one of the session's runs wrote."""
    return exists().where(runs.c.id == messages.c.run_id, runs.c.session_id == session.id)


def said_to(session: SessionRecord) -> ColumnElement[bool]:
    """Filter a conversation's `messages` to those sent while this session was current.

    A late answer to what was asked in another session stays with that one.
    """
    answers_another = exists().where(
        runs.c.id == messages.c.run_id,
        runs.c.agent_id == session.agent_id,
        runs.c.conversation_id == session.conversation_id,
        runs.c.lineage == session.lineage,
        runs.c.job.is_(None),
        ~_was_current_at(session, runs.c.first_seq),
    )
    return _was_current_at(session, messages.c.seq) & ~answers_another


def open_gap(tx: Transaction, session_id: str, after_seq: int) -> None:
    """Keep from a session all that follows a message, until the gap is closed."""
    own = session_gaps.delete().filter_by(session_id=session_id)
    tx.execute(own.where(session_gaps.c.after_seq >= after_seq))
    tx.insert(session_gaps, {"session_id": session_id, "after_seq": after_seq, "through_seq": None})


def close_gap(tx: Transaction, session_id: str, through_seq: int) -> None:
    still_open = session_gaps.update().filter_by(session_id=session_id, through_seq=None)
    tx.execute(still_open.values(through_seq=through_seq))


def copy_gaps(tx: Transaction, source_id: str, session_id: str) -> None:
    """Give a new session the history of the one that it copies or stands in for."""
    spans = (session_gaps.c.after_seq, session_gaps.c.through_seq)
    copies = select(literal(session_id), *spans).where(session_gaps.c.session_id == source_id)
    tx.execute(session_gaps.insert().from_select(["session_id", *spans], copies))


def drop_gaps(tx: Transaction, session_id: str) -> None:
    tx.execute(session_gaps.delete().filter_by(session_id=session_id))


def _was_current_at(session: SessionRecord, seq: ColumnElement[int]) -> ColumnElement[bool]:
    in_gap = exists().where(
        session_gaps.c.session_id == session.id,
        session_gaps.c.after_seq < seq,
        or_(session_gaps.c.through_seq.is_(None), session_gaps.c.through_seq >= seq),
    )
    return (seq > session.floor) & ~in_gap


def last_turn_in(tx: Transaction, session: SessionRecord) -> AttemptRecord | None:
    """The latest attempt whose prompt reached a session."""
    return tx.find(AttemptRecord, _LAST_TURN, session_id=session.id)
