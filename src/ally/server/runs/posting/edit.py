"""Editing and deleting a message. Neither wakes anybody."""

from sqlalchemy import select

from ally.protocol.conversations import ConversationKind
from ally.protocol.messages import Message, MessageChange, MessageKind
from ally.server.chat.conversations.access import check_writable, load_conversation
from ally.server.chat.inbox.entries import mark_entries_done
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.access import access_message, check_not_deleted, load_message
from ally.server.chat.messages.queries import get_message
from ally.server.chat.messages.store import check_text, erase_message, rewrite_message
from ally.server.chat.messages.tables import MessageRecord, approval_quotes
from ally.server.core.clashes import check_expected
from ally.server.core.errors import Forbidden, Invalid
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.runs.routing.plan import find_mentions
from ally.server.runs.sessions.excerpts import refresh_excerpts


def change_message(
    tx: Transaction, actor: Actor, message_id: str, change: MessageChange
) -> Message:
    """Edit a message, unless it is no longer as its editor saw it."""
    if change.expected:
        check_not_deleted(access_message(tx, actor, message_id))
        check_expected(change, get_message(tx, actor, message_id))
    return edit_message(tx, actor, message_id, change.text)


def edit_message(tx: Transaction, actor: Actor, message_id: str, text: str) -> Message:
    """Replace a message's text.

    The new text is judged as written now: by today's grants, not those of the first text.
    """
    message = access_message(tx, actor, message_id)
    if message.outsider or not _is_own(actor, message):
        raise Forbidden("author_only", "Only its author can edit a message.")
    check_writable(tx, actor, load_conversation(tx, message.conversation_id))
    check_not_deleted(message)
    _check_not_on_record(tx, message)
    if message.kind is MessageKind.OWNER_QUOTE:
        raise Invalid("quote_frozen", "A quote keeps its source's words. Delete it, or add a note.")
    check_text(tx, text, may_be_empty=bool(message.attachments))
    mention_ids = tuple(member.id for member in find_mentions(tx, text).members)
    shown = rewrite_message(tx, message, text, mention_ids)
    refresh_excerpts(tx, message, text)
    return shown


def delete_message(tx: Transaction, actor: Actor, message_id: str) -> None:
    """Delete a message, as its author or the owner of the agent that wrote it.

    This works in an archived channel too.
    """
    message = access_message(tx, actor, message_id)
    owner_id = access_member(tx, message.author_id).owner_id if message.author_id else None
    if not (_is_own(actor, message) or actor.member_id == owner_id):
        raise Forbidden("author_only", "Only its author can delete a message.")
    _check_not_on_record(tx, message)
    if actor.run_scope:
        check_writable(tx, actor, load_conversation(tx, message.conversation_id))
    _erase(tx, message)


def _erase(tx: Transaction, message: MessageRecord) -> None:
    """Remove a message's words, also from wherever Ally itself has copied them."""
    if message.deleted:
        return
    erase_message(tx, message)
    mark_entries_done(tx, inbox_entries.c.message_id == message.id)
    refresh_excerpts(tx, message, "")
    for quote_id in tx.scalars(select(approval_quotes.c.quote_id).filter_by(message_id=message.id)):
        _erase(tx, load_message(tx, quote_id))


def _is_own(actor: Actor, message: MessageRecord) -> bool:
    """Whether the actor wrote a message.

    What an agent said for one person is not its own while it works for another, or for an
    outsider.
    """
    if (message.author_id, message.principal_id) != (actor.member_id, actor.principal_id):
        return False
    return message.outsider_led or not actor.lineage.has_outsider


def _check_not_on_record(tx: Transaction, message: MessageRecord) -> None:
    if (
        message.entry
        or load_conversation(tx, message.conversation_id).kind is ConversationKind.TASK
    ):
        raise Invalid("task_record", "A task's record stays as it was written. Add a correction.")
