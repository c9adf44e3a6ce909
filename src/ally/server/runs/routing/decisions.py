"""Decision requests that wait for an answer, and which of them a message answers."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from ally.protocol.conversations import ConversationKind
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.inbox.entries import mark_entries_done
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.core.transaction import Transaction
from ally.server.runs.routing.tables import DecisionRecord, decisions


def decision_answered(
    tx: Transaction,
    conversation: ConversationRecord,
    refers_to_id: str | None,
    named: Sequence[str],
) -> DecisionRecord | None:
    """Find the decision request that a message answers.

    It is the one referred to, or else the thread's root, or else, outside a channel, the latest
    there. A message that names agents answers only one of theirs.
    """
    if refers_to_id:
        which = decisions.c.id == refers_to_id
    elif conversation.kind is ConversationKind.THREAD or len(conversation.member_ids) == 2:
        which = (decisions.c.id == conversation.root_id) | (
            decisions.c.source_id == conversation.id
        )
    else:
        return None
    if named:
        which &= decisions.c.agent_id.in_(named)
    return tx.find(DecisionRecord, select(decisions).where(which).order_by(decisions.c.seq.desc()))


def close_decisions(tx: Transaction, *which: ColumnElement[bool]) -> None:
    if closed := tx.scalars(decisions.delete().where(*which).returning(decisions.c.id)):
        mark_entries_done(tx, inbox_entries.c.message_id.in_(closed))
